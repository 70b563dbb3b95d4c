"""The one sealed question of a round."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from combat.rules import (
    Action,
    Control,
    Lots,
    Mind,
    Number,
    Option,
    Pick,
    RoundOdds,
    SealedChoice,
    When,
)
from combat.rules.systems.jorune.actions import MakeAttack, PlayForTime, Recover
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.charts import STANCES
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.items import HELD
from combat.rules.systems.jorune.lineup import Lineup
from combat.rules.systems.jorune.prospects import Blows, Prospects, expected
from combat.rules.systems.jorune.reach import FoeReach, moves
from combat.rules.systems.jorune.round_state import (
    ATTACKING,
    DECLARE,
    MOST_HEAVY,
    Declaration,
    can_play_for_time,
)
from combat.rules.systems.jorune.skill import skilled_declaration
from combat.rules.systems.jorune.tactics import declare, unarmed

MOVES = {
    "strike": ("Strike", ""),
    "close_1": ("Close to range 1", "In place of a hit"),
    "close_0": ("Close to range 0", "In place of a hit"),
    "withdraw": ("Withdraw to your reach", "In place of a hit"),
    "step_back": ("Step back to range 1 and strike", "Needs no roll"),
}

Openings = dict[str, dict[str, set[int]]]
"""By weapon and then by move, the foes against whom it is open to him."""


@dataclass
class Declare(SealedChoice[Declaration]):
    key = DECLARE
    title = "Declare your round"
    verb = "Declare"
    answer = Declaration
    own_actions = MakeAttack(), Recover(), PlayForTime()
    fighter: Fighter
    lineup: Lineup

    def own_controls(self, fight: Fight, offered: Sequence[Action]) -> Sequence[Control]:
        me, profiles = self.fighter, self.fighter.arsenal.profiles
        ranges = {0, *(profile.range for profile in profiles.values())}
        alike = {paces: self.lineup.by_reach(me, paces) for paces in ranges}
        openings = {name: _openings(me, own, alike[own.range]) for name, own in profiles.items()}
        reached = {name: set().union(*by_move.values()) for name, by_move in openings.items()}
        targets: set[int] = set().union(*reached.values())
        by_note: dict[str, set[int]] = defaultdict(set)
        for foe_reach, foes in alike[0].items():
            if within_reach := foes & targets:
                by_note[_range_note(me, foe_reach)] |= within_reach
        if only_shot_at := targets.difference(*alike[0].values()):
            by_note[""] |= only_shot_at
        on_a_foe: When = [{"action": [*ATTACKING] if targets else []}]
        target = Pick("target", "Target", self._targets(fight, by_note), when=on_a_foe)
        controls: list[Control] = [
            self.with_power_targets(fight, target),
            Pick("weapon", "Weapon", _weapons(me, reached, targets), minor=True),
        ]
        if me.house.reach:
            at_ease = not any(by_note)
            ways = _moves(openings, targets, at_ease=at_ease)
            controls.append(Pick("move", "Range", ways, when=on_a_foe, minor=at_ease))
        if not me.sheet.creature:
            controls.append(Pick("stance", "Stance", _stances(me), minor=True))
        if me.house.heavy_hitting:
            note = "Off ATT and DEF, on to damage"
            melee: list[str | int] = [name for name, own in profiles.items() if not own.range]
            blows = on_a_foe if len(ranges) == 1 else [on_a_foe[0] | {"weapon": melee}]
            controls.append(Number("heavy_hit", "Heavy hit", 0, MOST_HEAVY, note, when=blows))
        return controls

    def _targets(self, fight: Fight, by_note: dict[str, set[int]]) -> list[Option]:
        """While he picks up a weapon, he can strike only those who are at hand."""
        me, options = self.fighter, self.lineup.targets(by_note)
        if not me.arsenal.recoverable:
            return options
        attacking: When = [{"action": ["attack"]}]
        return [
            one if fight.reaches(me, fight.fighters[one.fighter]) else replace(one, when=attacking)
            for one in options
        ]

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Declaration:
        return declare(fight, self.fighter, sees_numbers=sees_numbers)

    def best_attack(self, mind: Mind, usual: Declaration, foe: Any, weapon: str) -> Declaration:
        return skilled_declaration(mind, self.fighter, usual, foe)

    def expected(self, fight: Fight, answer: Declaration) -> dict[int, Declaration]:
        return expected(fight, self, answer)

    def rehearse(self, fight: Fight, declared: Mapping[int, Declaration], lots: Lots) -> RoundOdds:
        return Prospects(fight, self, declared, lots, self._blows)

    @cached_property
    def _blows(self) -> Blows:
        return Blows(self.lineup.fight)


def _openings(
    me: Fighter, profile: WeaponProfile, alike: dict[FoeReach, set[int]]
) -> dict[str, set[int]]:
    by_move: dict[str, set[int]] = defaultdict(set)
    for foe_reach, foes in alike.items():
        for move in moves(me, profile, foe_reach):
            by_move[move] |= foes
    return by_move


def _against(foes: Set[int], targets: set[int]) -> dict[str, list[str | int]]:
    """The condition that his target is one of these. It lists nobody if any will do."""
    return {} if foes and foes == targets else {"target": [*sorted(foes)]}


def _range_note(me: Fighter, foe: FoeReach) -> str:
    """Said only where the range does not suit the weapon in his hand."""
    reach, distance = me.arsenal.held.reach, foe.range_for(me.arsenal.held)
    if not me.house.reach or me.range or distance == reach:
        return ""
    return f"Range {distance}: {'too close' if distance < reach else 'out of reach'}"


def _weapons(me: Fighter, reached: dict[str, set[int]], targets: set[int]) -> list[Option]:
    def option(profile: WeaponProfile) -> Option:
        bare = me.arsenal.recoverable and profile in unarmed(me)
        actions = ATTACKING if bare else ["attack"]
        when: When = [{"action": [*actions], **_against(reached[profile.name], targets)}]
        if can_play_for_time(me, profile):
            when.append({"action": ["play_for_time"]})
        stopgap = me.arsenal.armed and profile.weapon.grip not in HELD
        return Option(profile.name, profile.name, _figures(me, profile), when=when, once=stopgap)

    return [option(profile) for profile in me.arsenal.profiles.values()]


def _figures(me: Fighter, profile: WeaponProfile) -> str:
    figures = [f"ATT {profile.attack:+}", f"DEF {profile.defence:+}"]
    if profile.wounds:
        figures.append(f"damage {profile.damage:+}")
    if profile.range:
        figures.append(f"{profile.range} paces")
    if profile.weapon.grip in HELD and profile.hand != me.sheet.handed:
        figures.append("in the other hand")
    return ", ".join(figures)


def _moves(openings: Openings, targets: set[int], *, at_ease: bool) -> list[Option]:
    options = []
    for move, (label, note) in MOVES.items():
        alike: dict[frozenset[int], list[str | int]] = defaultdict(list)
        for weapon, by_move in openings.items():
            if move in by_move:
                alike[frozenset(by_move[move])].append(weapon)
        when = [{"weapon": weapons, **_against(foes, targets)} for foes, weapons in alike.items()]
        if when:
            # While the control is folded away, an old move must not be repeated unseen.
            options.append(Option(move, label, note, when=when, once=at_ease))
    return options


def _stances(me: Fighter) -> list[Option]:
    profiles = me.arsenal.profiles.values()
    return [
        Option(stance, label, when=[{"weapon": [*weapons]}])
        for stance, label in STANCES.items()
        if (weapons := [profile.name for profile in profiles if stance in profile.stances])
    ]
