"""The two things that the author leaves to playtesting."""

from combat.rules import Study
from combat.rules.systems.stance.bestiary import SOLDIER

_SOLDIER = {"armour": SOLDIER}
_AGAINST_A_SHIELD = Study.duel(_SOLDIER, _SOLDIER | {"shield": "Shield"})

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
    ),
    Study(
        "starting-stance",
        "What is each point of starting Stance worth?",
        "A soldier with Stance from 1 to 5 duels one with Stance 3, who is otherwise the same.",
        "curve",
        {str(n): {"sides": Study.duel(_SOLDIER | {"stance": n}, _SOLDIER)} for n in range(1, 6)},
        axis="The challenger’s Stance",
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
    ),
)
