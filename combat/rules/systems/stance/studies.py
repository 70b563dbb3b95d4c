"""The two things that the author leaves to playtesting."""

from combat.rules import Results, Study
from combat.rules.systems.stance.bestiary import SOLDIER

_DRAGS = 0.1
"""The share of duels left undecided."""
_SOLDIER = {"armour": SOLDIER}
_AGAINST_A_SHIELD = Study.duel(_SOLDIER, _SOLDIER | {"shield": "Shield"})


def _one_die(results: Results) -> str:
    two, one = results["Two dice"].wins, results["One die, kept"].wins
    verdict = "Yes" if one.gap < 0 else "No, it is better" if one.gap else "Not clearly"
    return (
        f"{verdict}: the challenger wins {one.value:.0%} of his duels with one die, and "
        f"{two.value:.0%} with two."
    )


def _worth_of_stance(results: Results) -> str:
    least, usual, most = (results[label].wins.value for label in "135")
    return (
        f"About {25 * (most - least):.0f} points of the chance to win: the challenger wins "
        f"{least:.0%} with Stance 1, {usual:.0%} with 3 and {most:.0%} with 5."
    )


def _stance_for_all(results: Results) -> str:
    least, usual, most = (results[label] for label in "135")
    verdict = "Stance 3 drags" if usual.undecided.value > _DRAGS else "Stance 3 works"
    return (
        f"{verdict}: {1 - usual.undecided.value:.0%} of duels are decided, and they take "
        f"{usual.rounds.value:.1f} rounds, against {least.rounds.value:.1f} with Stance 1 and "
        f"{most.rounds.value:.1f} with 5."
    )


STUDIES = (
    Study(
        "one-die",
        "Is one die really worse than two?",
        "Two like soldiers duel. Then the rival takes up a shield, which leaves the challenger one "
        "die: it rolls higher than the lower of two, but never a double.",
        "comparison",
        {
            "Two dice": {"sides": Study.duel(_SOLDIER, _SOLDIER)},
            "One die, kept": {"sides": _AGAINST_A_SHIELD},
            "Lowest of three, by the house rule": {
                "sides": _AGAINST_A_SHIELD,
                "house_rules": {"small_pool": "keep_lowest"},
            },
        },
        answer=_one_die,
    ),
    Study(
        "starting-stance",
        "What is each point of starting Stance worth?",
        "A soldier with Stance from 1 to 5 duels one with Stance 3, who is otherwise the same.",
        "curve",
        {str(n): {"sides": Study.duel(_SOLDIER | {"stance": n}, _SOLDIER)} for n in range(1, 6)},
        axis="The challenger’s Stance",
        answer=_worth_of_stance,
    ),
    Study(
        "stance-for-all",
        "How much Stance should everyone start with?",
        "Two like soldiers duel, both with Stance from 1 to 5.",
        "curve",
        {
            str(n): {"sides": Study.duel(sheet, sheet)}
            for n in range(1, 6)
            for sheet in [_SOLDIER | {"stance": n}]
        },
        axis="Stance of both",
        answer=_stance_for_all,
    ),
)
