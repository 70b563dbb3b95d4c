"""The choices that go with an attack, each offered only where the rules allow it."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from combat.rules import Option, Pick, Tick, When
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.pool import (
    SIDES,
    TICKS,
    Reasons,
    can_make,
    known_reasons,
    open_ticks,
    short_of_a_lunge,
)

ATTACKING: When = [{"action": ["attack"]}]
PASSING = ("teammate", "hampered")
"""Ticks that are not carried over to the next turn."""


def attack_controls(fight: Fight, me: Fighter) -> list[Pick | Tick]:
    known = {foe.id: known_reasons(fight, me, foe) for foe in fight.foes(me)}
    # Each is a one-off, so that the default is whatever he has in hand by then.
    weapons = [Option(name, name, once=True) for name in me.sheet.weapons]
    return [
        Pick("weapon", "Weapon", weapons, when=ATTACKING, minor=True),
        Pick("attack", "Kind of attack", list(_kinds(me)), when=ATTACKING),
        *_ticks(me, known),
        *_lunge(me, known),
    ]


def _kinds(me: Fighter) -> Iterator[Option]:
    for kind, sides in SIDES.items():
        if able := [name for name, weapon in me.sheet.weapons.items() if can_make(weapon, kind)]:
            when: When = [{"weapon": [*able]}] if kind == "heavy" else []
            yield Option(kind, kind.title(), f"d{sides}", when=when)


def _ticks(me: Fighter, known: Mapping[int, Reasons]) -> Iterator[Tick]:
    """Each applies only against the foes for whom its die is not counted already."""
    for tick, (reason, dice) in TICKS.items():
        if foes := [foe for foe, reasons in known.items() if tick in open_ticks(me, reasons)]:
            when: When = [{"target": [*foes]}]
            yield Tick(tick, reason, f"{dice:+}", tick in PASSING, when=when, minor=True)


def _lunge(me: Fighter, known: Mapping[int, Reasons]) -> list[Tick]:
    """Offered for each target and set of ticks that leaves dice enough."""
    targets: dict[tuple[tuple[str, bool], ...], list[int]] = {}
    for foe, reasons in known.items():
        gains = [tick for tick in open_ticks(me, reasons) if TICKS[tick][1] > 0]
        short = short_of_a_lunge(reasons)
        for needed, footing in ((short, [("poor_footing", False)]), (short + 1, [])):
            for ticked in combinations(gains, max(0, needed)):
                targets.setdefault((*footing, *((tick, True) for tick in ticked)), []).append(foe)
    when: When = [
        {"target": [*foes], **{tick: [value] for tick, value in ticks}}
        for ticks, foes in targets.items()
    ]
    note = "Spend 1 Stance to keep the highest die"
    return [Tick("lunge", "Lunge", note, once=True, when=when)] if when and me.stance else []
