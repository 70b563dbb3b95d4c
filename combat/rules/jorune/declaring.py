"""The one sealed question of a round."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.common import COMMON_ACTIONS
from combat.rules.controls import Allowed, Control, Number, Option, Pick, When
from combat.rules.jorune.arsenal import Form
from combat.rules.jorune.charts import STANCES
from combat.rules.jorune.contest import MOST_HEAVY, Declaration
from combat.rules.jorune.fighter import Fight, Fighter
from combat.rules.jorune.items import HELD
from combat.rules.jorune.odds import DECLARE, exchange_chances
from combat.rules.jorune.reach import Facing, moves
from combat.rules.jorune.tactics import can_play_for_time, declare, unarmed
from combat.rules.questions import Chances, Question

ATTACKING: Allowed = ["attack", "recover"]
MOVES = {
    "strike": ("Strike", ""),
    "close_1": ("Close to range 1", "In place of a hit"),
    "close_0": ("Close to range 0", "In place of a hit"),
    "withdraw": ("Withdraw to your reach", "In place of a hit"),
    "step_back": ("Step back to range 1 and strike", "Needs no roll"),
}

Openings = dict[str, dict[str, list[int]]]
"""By weapon and then by move, the foes against whom it is open to him."""


@dataclass
class Declare(Question[Declaration]):
    key = DECLARE
    title = "Declare your round"
    verb = "Declare"
    answer = Declaration
    sealed = True
    fighter: Fighter

    def controls(self, fight: Fight) -> Sequence[Control]:
        me, foes = self.fighter, fight.foes(self.fighter)
        alike: dict[Facing, list[int]] = defaultdict(list)
        for foe in foes:
            alike[Facing.of(me, foe)].append(foe.id)
        openings = {name: _openings(me, form, alike) for name, form in me.arsenal.forms.items()}
        reached = {name: set().union(*by_move.values()) for name, by_move in openings.items()}
        targets = sorted(set().union(*reached.values()))
        on_a_foe: When = [{"action": ATTACKING, "target": [*targets]}]
        notes = {foe: _range_note(me, facing) for facing, ids in alike.items() for foe in ids}
        options = [Option(foe, note=notes[foe], fighter=foe) for foe in targets]
        controls: list[Control] = [
            Pick("action", "Action", _actions(me, attacks=bool(targets), faced=bool(foes))),
            Pick("target", "Target", options, when=[{"action": ATTACKING}]),
            Pick("weapon", "Weapon", _weapons(me, reached), minor=True),
        ]
        if me.house.reach:
            at_ease = not any(option.note for option in options)
            ways = _moves(openings, at_ease=at_ease)
            controls.append(Pick("move", "Range", ways, when=on_a_foe, minor=at_ease))
        if not me.sheet.creature:
            controls.append(Pick("stance", "Stance", _stances(me), minor=True))
        if me.house.heavy_hitting:
            note = "Off ATT and DEF, on to damage"
            controls.append(Number("heavy_hit", "Heavy hit", 0, MOST_HEAVY, note, when=on_a_foe))
        return controls

    def tactic(self, fight: Fight) -> Declaration:
        return declare(fight, self.fighter, sees_numbers=True)

    def advice(self, fight: Fight) -> Declaration:
        return declare(fight, self.fighter, sees_numbers=False)

    def chances(self, fight: Fight, answer: Declaration) -> Sequence[Chances]:
        return exchange_chances(fight, self.fighter, answer)


def _openings(me: Fighter, form: Form, alike: dict[Facing, list[int]]) -> dict[str, list[int]]:
    by_move: dict[str, list[int]] = defaultdict(list)
    for facing, foes in alike.items():
        for move in moves(me, form, facing):
            by_move[move] += foes
    return by_move


def _actions(me: Fighter, *, attacks: bool, faced: bool) -> list[Option]:
    fallen, options = me.arsenal.recoverable, []
    if attacks:
        # With a weapon on the ground, last round's attack is no guide to this round.
        options.append(Option("attack", "Attack", once=bool(fallen)))
    if fallen:
        note = "Unarmed this round, at −5 ATT and DEF"
        options.append(Option("recover", f"Pick up the {fallen.name}", note))
    if faced and any(can_play_for_time(me, form) for form in me.arsenal.forms.values()):
        options.append(Option("play_for_time", "Play for time", "No attack; double weapon DEF"))
    return [*options, *COMMON_ACTIONS]


def _range_note(me: Fighter, foe: Facing) -> str:
    """Said only where the range does not suit the weapon in his hand."""
    reach, distance = me.arsenal.held.reach, foe.range_for(me.arsenal.held)
    if not me.house.reach or distance == reach:
        return ""
    return f"Range {distance}: {'too close' if distance < reach else 'out of reach'}"


def _weapons(me: Fighter, reached: dict[str, set[int]]) -> list[Option]:
    def option(form: Form) -> Option:
        bare = me.arsenal.recoverable and form in unarmed(me)
        actions: Allowed = ATTACKING if bare else ["attack"]
        when: When = [{"action": actions, "target": sorted(reached[form.name])}]
        if can_play_for_time(me, form):
            when.append({"action": ["play_for_time"]})
        damage = f", damage {form.damage:+}" * form.wounds
        note = f"ATT {form.attack:+}, DEF {form.defence:+}{damage}"
        stopgap = me.arsenal.armed and form.weapon.grip not in HELD
        return Option(form.name, form.name, note, when=when, once=stopgap)

    return [option(form) for form in me.arsenal.forms.values()]


def _moves(openings: Openings, *, at_ease: bool) -> list[Option]:
    options = []
    for move, (label, note) in MOVES.items():
        when: When = [
            {"weapon": [weapon], "target": sorted(by_move[move])}
            for weapon, by_move in openings.items()
            if move in by_move
        ]
        if when:
            # While the control is folded away, an old move must not be repeated unseen.
            options.append(Option(move, label, note, when=when, once=at_ease))
    return options


def _stances(me: Fighter) -> list[Option]:
    forms = me.arsenal.forms.values()
    return [
        Option(stance, label, when=[{"weapon": [*weapons]}])
        for stance, label in STANCES.items()
        if (weapons := [form.name for form in forms if stance in form.stances])
    ]
