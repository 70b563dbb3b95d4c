"""The choices that go with an attack, each offered only where the rules allow it."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from combat.rules import Option, Pick, Tick, When
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.pool import (
    SIDES,
    TICKS,
    Reasons,
    kinds_of,
    known_reasons,
    open_ticks,
    short_of_a_lunge,
)

ATTACKING: When = [{"action": ["attack"]}]
PASSING = ("teammate", "hampered")
"""Ticks that are not carried over to the next turn."""

Known = Mapping[int, Reasons]
"""By foe."""


def attack_controls(fight: Fight, me: Fighter) -> list[Pick | Tick]:
    weapons = _by_range(me)
    known = {
        paces: {foe.id: known_reasons(fight, me, foe, paces) for foe in fight.foes(me, paces)}
        for paces in weapons
    }
    return [
        Pick("attack", "Kind of attack", list(_kinds(me)), when=ATTACKING),
        *_ticks(me, weapons, known),
        *_lunge(me, weapons.get(0, []), known.get(0, {})),
    ]


def pool_notes(fight: Fight, me: Fighter, foe: Fighter) -> dict[str, str]:
    """The dice by reason. One that holds for only some weapons names each, after a tab."""
    weapons = _by_range(me)
    names: dict[tuple[str, int], list[str]] = {}
    for paces, alike in weapons.items():
        for reason in known_reasons(fight, me, foe, paces).items():
            names.setdefault(reason, []).extend(alike)
    every = sum(map(len, weapons.values()))
    return {
        why if len(some) == every else "\t".join([why, *some]): f"{dice:+}"
        for (why, dice), some in names.items()
    }


def _by_range(me: Fighter) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for weapon in me.ready_weapons():
        names.setdefault(weapon.range, []).append(weapon.name)
    return names


def _kinds(me: Fighter) -> Iterator[Option]:
    weapons = me.ready_weapons()
    # A change of weapon that rules out his choice leaves him with the first.
    kinds = ("standard", "precision", "heavy") if me.sheet.shoots else SIDES
    for kind in kinds:
        if able := [weapon.name for weapon in weapons if kind in kinds_of(me, weapon)]:
            when: When = [{"weapon": [*able]}] if len(able) < len(weapons) else []
            yield Option(kind, kind.title(), f"d{SIDES[kind]}", when=when)


def _ticks(
    me: Fighter, weapons: Mapping[int, list[str]], known: Mapping[int, Known]
) -> Iterator[Tick]:
    """Each applies only against the foes for whom its die is not counted already."""
    for tick, (reason, dice) in TICKS.items():
        when: When = [
            {"weapon": [*names], "target": [*foes]}
            for paces, names in weapons.items()
            if (foes := [f for f, why in known[paces].items() if tick in open_ticks(me, why)])
        ]
        if when:
            yield Tick(tick, reason, f"{dice:+}", tick in PASSING, when=when, minor=True)


def _lunge(me: Fighter, weapons: list[str], known: Known) -> list[Tick]:
    """Offered for each target and set of ticks that leaves dice enough."""
    targets: dict[tuple[tuple[str, bool], ...], list[int]] = {}
    for foe, reasons in known.items():
        ticks = open_ticks(me, reasons)
        gains = [tick for tick in ticks if TICKS[tick][1] > 0]
        short = short_of_a_lunge(reasons)
        cases: list[tuple[int, list[tuple[str, bool]]]] = [(short, [])]
        if "poor_footing" in ticks:
            cases = [(short, [("poor_footing", False)]), (short + 1, [])]
        for needed, footing in cases:
            for ticked in combinations(gains, max(0, needed)):
                targets.setdefault((*footing, *((tick, True) for tick in ticked)), []).append(foe)
    when: When = [
        {"weapon": [*weapons], "target": [*foes], **{tick: [value] for tick, value in ticks}}
        for ticks, foes in targets.items()
    ]
    lunge = Tick("lunge", "Lunge", "Keep the highest die", once=True, when=when, cost="1 Stance")
    return [lunge] if when and me.stance else []
