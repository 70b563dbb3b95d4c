"""Skilled play: against simple play, scripted exploits and a search, and how fast it is.

`python -m tests.benchmarks.wits [SYSTEM ...]`. Its few figures were set with each system's sample
party and no field, so every field is new to it, as are most of the bestiary's sheets.
"""

import sys
from collections import Counter
from time import process_time

from combat.rules.field.ready_fields import ready_fields
from combat.rules.forecast.estimates import share
from combat.rules.registry import SYSTEMS
from tests.benchmarks.bench import say
from tests.benchmarks.matches import EXPLOITS, OWN_EXPLOITS, played, score, setup_of
from tests.benchmarks.search import searching

FIGHTS, TRIAL, FINALISTS, SEARCHES = 400, 60, 2, 40
CHOICES = "action", "weapon", "spell", "move", "attack", "lunge", "heavy_hit", "blows", "further"


def band_of(system):
    """Four from across the bestiary, less its bosses."""
    plain = [foe.sheet for foe in system.samples.bestiary if not foe.sheet.get("boss")]
    return [{"sheet": plain[len(plain) * eighths // 8]} for eighths in (1, 3, 5, 7)]


def on(key):
    ready = ready_fields()[key]
    return ready.field.model_dump(mode="json"), *ready.starts[:2]


def arenas(system):
    party, band = system.samples.sides()["Party"], band_of(system)
    return {
        "the sample party": (party, None),
        "four of the bestiary": (band, None),
        "two of each, in the tavern": (party[1::2] + band[::2], on("tavern")),
    }


def from_both_ends(system, side, field, fights, policy=None, seed=1, house=None):
    """The score of a policy against skilled play, or with none, of skilled play against simple."""
    scores = []
    for end in (0, 1):
        wits = ["skilled", "skilled" if policy else "simple"][:: -1 if end else 1]
        setup = setup_of(system, side, wits, field, house=house)
        scores.append(score(played(system, setup, fights // 2, policy, end, seed + end), end))
    return sum(scores) / 2


def worded(part, fights):
    return f"{part:.0%} ±{100 * share(part * fights, fights).margin:.0f}"


def best_exploit(system, side, field):
    """The finalists play again with other dice, or the luckiest of so many would look too good."""
    exploits = EXPLOITS | OWN_EXPLOITS.get(system.key, {})
    trials = {name: from_both_ends(system, side, field, TRIAL, p) for name, p in exploits.items()}
    finalists = sorted(trials, key=trials.get)[-FINALISTS:]
    return max((from_both_ends(system, side, field, FIGHTS, exploits[n], 3), n) for n in finalists)


def speeds(system, side):
    for wits in ("simple", "skilled"):
        setup, began = setup_of(system, side, (wits, wits)), process_time()
        tally = played(system, setup, 1000)
        rounds = sum(length * count for length, count in tally.rounds.items())
        yield rounds / (process_time() - began), tally.fights / (process_time() - began)


def used(system):
    """What the sample party chooses, against each of the bestiary."""
    counts = Counter()

    def watch(table, question):
        answer = question.by_wits(table.mind)
        chosen = {name: value for name, value in vars(answer).items() if name in CHOICES and value}
        counts.update(name if name == "further" else f"{name} {v}" for name, v in chosen.items())
        return answer

    party = system.samples.sides()["Party"]
    for foe in system.samples.bestiary:
        played(system, setup_of(system, party, foes=[{"sheet": foe.sheet, "count": 3}]), 12, watch)
    played(system, setup_of(system, party), 50, watch)
    return counts


def measure_presets(system):
    """Each is a game of its own, played in turns and all at once."""
    party = system.samples.sides()["Party"]
    for name, house in system.presets.items():
        for order in ("sides", "simultaneous"):
            rules = house | {"order": order}
            won = from_both_ends(system, party + party[:1], None, FIGHTS, house=rules)
            say(f"{name}, {order}: against simple", worded(won, FIGHTS), "65% or more")


def measure(system):
    if system.key == "own":
        measure_presets(system)
        return
    for name, (side, field) in arenas(system).items():
        won = from_both_ends(system, side, field, FIGHTS)
        say(f"{system.key}, {name}: against simple", worded(won, FIGHTS), "65% or more")
        won, exploit = best_exploit(system, side, field)
        say("  the best exploit", f"{worded(won, FIGHTS)}, {exploit}", "58% or less")
    won = from_both_ends(system, band_of(system), None, SEARCHES, searching())
    say("  a search, with four of the bestiary", worded(won, SEARCHES), "58% or less")
    (simple, _), (skilled, fights) = speeds(system, system.samples.sides()["Party"])
    figures = f"{skilled:,.0f} and {simple:,.0f} ({skilled / simple:.2f}x); {fights:,.0f} fights"
    say("  rounds a second, skilled and simple", figures, "0.45x")
    print("  chosen:", ", ".join(f"{what} ({n})" for what, n in sorted(used(system).items())))


if __name__ == "__main__":
    for key in sys.argv[1:] or SYSTEMS:
        measure(SYSTEMS[key])
