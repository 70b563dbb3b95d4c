"""Each boss and his retinue against the sample party, under a new campaign's house rules."""

from statistics import median

from combat.rules.forecast.simulate import play
from combat.rules.queries.answers import asked
from combat.rules.registry import SYSTEMS


def bosses_of(system):
    return [foe for foe in system.samples.bestiary if foe.retinue]


def against_party(system, foes, fights, party_wits):
    """The share of fights that the foes win, and the median of the rounds.

    They have their own wits, as in a campaign.
    """
    sides = system.samples.sides(foes)
    own = [foe.wits or "simple" for foe in system.samples.bestiary if foe.name in foes]
    sides["Party"] = [hero | {"wits": party_wits} for hero in sides["Party"]]
    sides["Foes"] = [foe | {"wits": w} for foe, w in zip(sides["Foes"], own, strict=True)]
    house = system.presets.get("Standard", {})
    setup = asked({"system": system.key, "house_rules": house, "sides": sides}).setup
    tally = play(type(system), setup, 1, fights, range(0, fights, setup.chunk))
    return tally.wins[1] / fights, median(tally.rounds.elements())


if __name__ == "__main__":
    print("Target: the boss wins 25% to 75%, in 4 rounds or more")
    print(f"{'':66}simple party     skilled party")
    for system in SYSTEMS.values():
        for boss in bosses_of(system):
            foes = {boss.name: 1, **boss.retinue}
            retinue = ", ".join(f"{name} ×{count}" for name, count in boss.retinue.items())
            results = [against_party(system, foes, 200, wits) for wits in ("simple", "skilled")]
            figures = "   ".join(f"{wins:4.0%} {rounds:2.0f} rounds" for wins, rounds in results)
            print(f"{system.key:8}{boss.name:18}{retinue:40}{figures}", flush=True)
