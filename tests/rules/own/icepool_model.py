"""One attack in icepool, written from the manual and sharing no code with ours."""

from fractions import Fraction

import icepool
from icepool import d

DICE = {
    "d20": d(20),
    "d100": d(100),
    "2d6": 2 @ d(6),
    "3d6kh2": d(6).highest(3, 2),
    "d8+d4": d(8) + d(4),
}
DAMAGE = {"d6+2": (d(6), 2), "2d4-3": (2 @ d(4), -3), "3": (icepool.Die([0]), 3)}


def kept(die, edge):
    return die.highest(2) if edge > 0 else die.lowest(2) if edge < 0 else die


def pool_result(house, size, needed, edge):
    face = d(int(house["dice"][1:])).map(
        lambda n: icepool.Vector((int(n >= house["success_from"]), -int(n == 1)))
    )
    throw = (size @ face).map(tuple)

    def read(successes, minus_ones):
        if not successes:
            return "fumble" if 0 < house["fumbles"] <= -minus_ones else "miss"
        if successes < needed:
            return "miss"
        return "critical" if 0 < house["criticals"] <= successes - needed else "hit"

    return icepool.map(
        max if edge > 0 else min, throw, throw if edge else (999, 0), star=False
    ).map(read, star=True)


def result(house, figure, defence, edge):
    kind = house["attack"]
    if kind == "sure":
        return icepool.Die(["hit"])
    if house["advantage"] == "step":
        figure, edge = figure + edge * house["step"], 0
    if kind == "pool":
        return pool_result(house, figure, defence, edge)
    die = DICE[house["dice"]]
    best_first = sorted(die.outcomes(), reverse=kind != "under")

    def read(roll, theirs):
        if roll in best_first[: house["criticals"]]:
            return "critical"
        if roll in best_first[::-1][: house["fumbles"]]:
            return "fumble"
        lands = {
            "against": roll + figure >= defence,
            "under": roll <= figure - defence,
            "opposed": roll + figure > theirs + defence,
        }
        return "hit" if lands[kind] else "miss"

    mine = kept(die, -edge if kind == "under" else edge)
    return icepool.map(read, mine, die if kind == "opposed" else 0)


def outcomes(house, figure, defence, edge, damage, armour):
    dice, added = DAMAGE[damage]
    critical = {
        "dice": dice + dice + added,
        "double": (dice + added) * 2,
        "most": icepool.Die([dice.max_outcome() + added]),
        "hits": dice + added,
    }

    def dealt(die):
        return die.map(lambda n: f"hit:{max(0, n - armour * house['armour'])}")

    follows = {"hit": dealt(dice + added), "critical": dealt(critical[house["critical"]])}
    whole = result(house, figure, defence, edge).map(lambda key: follows.get(key, key))
    return {key: Fraction(ways, whole.denominator()) for key, ways in whole.items() if ways}
