"""For odds: the ways that the lots of a sealed round can fall, where they change who gets where."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

from combat.rules.core.actions import Action
from combat.rules.core.fight import AnyFight
from combat.rules.field.moving import Lots, SealedMoves, after_moves
from combat.rules.odds.exact import ExactTable

MOST_RIVALS = 4
"""Every order of so many is tried. Of more, each comes first once and last once."""
MOST_MOVERS = 16
"""Of more, only one order and its reverse are tried."""


class Draws(NamedTuple):
    orders: list[tuple[Lots, Fraction]]
    """One for each different result, with its chance."""
    is_sample: bool = False


def draws(fight: AnyFight, choices: Mapping[int, Any], actions: Mapping[str, Action]) -> Draws:
    moves = SealedMoves(ExactTable(fight, {}), actions)
    declared = {fight.fighters[id_]: choice for id_, choice in choices.items()}
    everyone = tuple(sorted(f.id for f in moves.involved(declared))) if fight.field else ()
    if len(everyone) < 2:
        return Draws([((), Fraction(1))])
    results: dict[Lots, tuple[Any, ...]] = {}

    def result(lots: Lots) -> tuple[Any, ...]:
        if lots not in results:
            moved, left = after_moves(fight, choices, actions, sealed=True, lots=lots)
            ends = ((moved.fighters[id_], left[id_]) for id_ in everyone)
            results[lots] = tuple((f.place, f.surprise, to.action, to.target) for f, to in ends)
        return results[lots]

    aims = {id_: choices[id_].target or choices[id_].toward for id_ in everyone}
    rivals = everyone
    if len(everyone) > MOST_RIVALS:
        # Any two who are in each other's way change places in the order when it is reversed.
        # Of two who go for each other, a third who goes for one of them may decide who is first.
        pairs = tuple(id_ for id_ in everyone if aims.get(aims[id_]) == id_)
        forward = (*pairs, *(id_ for id_ in everyone if id_ not in pairs))
        backward = (*reversed(pairs), *reversed(forward[len(pairs) :]))
        if result(forward) == result(backward) == result(everyone[::-1]):
            return Draws([(forward, Fraction(1))])
        if len(everyone) > MOST_MOVERS:
            return Draws([(forward, Fraction(1, 2)), (backward, Fraction(1, 2))], is_sample=True)
        fates = zip(*map(result, _turned(everyone)), strict=True)
        swayed = {id_ for id_, own in zip(everyone, fates, strict=True) if len(set(own)) > 1}
        # One who ends up alike in any order may still decide the fate of whoever goes for him.
        swayed |= {aims[id_] for id_ in swayed} & aims.keys()
        rivals = tuple(sorted(swayed)) if len(swayed) > 1 else everyone
    rest = tuple(id_ for id_ in everyone if id_ not in rivals)
    orders = list(permutations(rivals)) if len(rivals) <= MOST_RIVALS else _turned(rivals)
    counts = Counter(result(order + rest) for order in orders)
    examples = {result(order + rest): order + rest for order in orders}
    chances = [(examples[each], Fraction(count, len(orders))) for each, count in counts.items()]
    return Draws(chances, is_sample=len(rivals) > MOST_RIVALS)


def _turned(order: Lots) -> list[Lots]:
    turns = [order[cut:] + order[:cut] for cut in range(len(order))]
    return turns + [turn[::-1] for turn in turns]
