"""One fighter's turn: what he may do, and doing it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from combat.rules.core.common_events import common_actions, take_common_action
from combat.rules.prompts.controls import Allowed, Control, Option, Pick, Tick, When
from combat.rules.prompts.questions import Chances, Question, Risk
from combat.rules.systems.stance.blow import declare, strike
from combat.rules.systems.stance.events import CallsOff, Retreats, Steadies
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.odds import blow_chances
from combat.rules.systems.stance.pool import (
    BASE,
    SIDES,
    TICKS,
    Reasons,
    known_reasons,
    open_ticks,
    pool_size,
)
from combat.rules.systems.stance.risk import Onslaught
from combat.rules.systems.stance.tactics import Action, choose_action, plain_attack

ATTACKING: When = [{"action": ["attack"]}]
PASSING = ("teammate", "hampered")
"""Ticks that are not carried over to the next turn."""


@dataclass
class TakeTurn(Question[Action]):
    key = "turn"
    title = "Your turn"
    answer = Action
    fighter: Fighter

    def controls(self, fight: Fight) -> Sequence[Control]:
        me = self.fighter
        known = {foe.id: known_reasons(fight, me, foe) for foe in fight.foes(me)}
        price = ", and be hampered" * (me.state.retreat == "hampers")
        retreat = Option("retreat", "Retreat", f"Recover all Stance{price}", once=True)
        actions = [Option("attack", "Attack")] * bool(known) + [retreat] * me.can_retreat
        targets = [
            Option(foe, fighter=foe, notes={why: f"{dice:+}" for why, dice in reasons.items()})
            for foe, reasons in known.items()
        ]
        # Each is a one-off, so that the default is whatever he has in hand by then.
        weapons = [Option(name, name, once=True) for name in me.sheet.weapons]
        return [
            Pick("action", "Action", [*actions, *common_actions(me)]),
            Pick("target", "Target", targets, when=ATTACKING, look="pool"),
            Pick("weapon", "Weapon", weapons, when=ATTACKING, minor=True),
            Pick("attack", "Kind of attack", _kinds(me), when=ATTACKING),
            *_ticks(me, known),
            *_lunge(me, known),
        ]

    def tactic(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter)

    def advice(self, fight: Fight) -> Action:
        """A player's Stance and turn are his own to spend."""
        foe = fight.choose_foe(self.fighter)
        return plain_attack(self.fighter, foe) if foe else self.tactic(fight)

    def chances(self, fight: Fight, answer: Action) -> Sequence[Chances]:
        me, blows = self.fighter, []
        if answer.action == "attack":
            placed = "with each side placing the blow and spending Stance sensibly"
            foe = fight.fighters[answer.target]
            blows.append(blow_chances(fight, me, foe, answer, assumed=placed))
        return [*blows, *self._onslaught.chances(fight, answer)]

    def risk(self, fight: Fight, answer: Action) -> Risk | None:
        return self._onslaught.risk(fight, answer)

    @cached_property
    def _onslaught(self) -> Onslaught:
        return Onslaught(self.fighter)


def _kinds(me: Fighter) -> list[Option]:
    heavy: Allowed = [name for name, weapon in me.sheet.weapons.items() if weapon.heavy]
    return [
        Option(kind, kind.title(), f"d{sides}", when=[{"weapon": heavy}] * (kind == "heavy"))
        for kind, sides in SIDES.items()
        if heavy or kind != "heavy"
    ]


def _ticks(me: Fighter, known: Mapping[int, Reasons]) -> Iterator[Tick]:
    """Each applies only against the foes for whom its die is not counted already."""
    for tick, (reason, dice) in TICKS.items():
        if foes := [foe for foe, reasons in known.items() if tick in open_ticks(me, reasons)]:
            when: When = [{"target": [*foes]}]
            yield Tick(tick, reason, f"{dice:+}", tick in PASSING, when=when, minor=True)


def _lunge(me: Fighter, known: Mapping[int, Reasons]) -> list[Tick]:
    """Offered for each target and set of ticks that leaves two dice or more."""
    targets: dict[tuple[tuple[str, bool], ...], Allowed] = {}
    for foe, reasons in known.items():
        gains = [tick for tick in open_ticks(me, reasons) if TICKS[tick][1] > 0]
        short = BASE - pool_size(reasons)
        for needed, footing in ((short, [("poor_footing", False)]), (short + 1, [])):
            for ticked in combinations(gains, max(0, needed)):
                targets.setdefault((*footing, *((tick, True) for tick in ticked)), []).append(foe)
    when: When = [
        {"target": foes, **{tick: [value] for tick, value in ticks}}
        for ticks, foes in targets.items()
    ]
    note = "Spend 1 Stance to keep the highest die"
    return [Tick("lunge", "Lunge", note, once=True, when=when)] if when and me.stance else []


def take_turn(table: Table, fighter: Fighter) -> None:
    while not _act(table, fighter):
        if not fighter.active or table.fight.seems_decided:
            return


def _act(table: Table, fighter: Fighter) -> bool:
    """Whether he did as he chose. The GM may step in once an attack is declared."""
    choice = table.ask(TakeTurn(fighter))
    if fighter.state.hampered:
        table.tell(Steadies(fighter.id))
    if take_common_action(table, fighter, choice.action, choice.target):
        return True
    if choice.action == "retreat":
        table.tell(Retreats(fighter.id, fighter.state.retreat == "hampers"))
        return True
    fight = table.fight
    foe = fight.fighters[choice.target]
    attack = table.tell(declare(fight, fighter, foe, choice))
    if fighter.active and fight.can_target(fighter, foe) and fighter.weapon.name == attack.weapon:
        strike(table, fighter, foe, attack)
        return True
    table.tell(CallsOff(fighter.id, attack.lunge))
    return False
