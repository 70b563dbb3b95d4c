"""The conditions that every campaign starts with, in one system's sums. All are house rules."""

from collections.abc import Sequence
from typing import Any

from combat.rules.conditions.condition import Condition, Modifier

MOUNTED_PACE = 4


def stock_conditions(
    *,
    attack: tuple[str, int] | None = None,
    defence: tuple[str, int] | None = None,
    strength: str = "",
    agility: str = "",
    nerve: str = "",
    burn: int = 0,
    mend: int = 0,
    own: Sequence[Condition] = (),
) -> tuple[Condition, ...]:
    """`attack` and `defence` are each a sum, and what one step to his disadvantage adds to it.

    `strength`, `agility` and `nerve` name checks. What the system has none for ends by time.
    `burn` and `mend` are what Burning and Regenerating do in a round, by the system's measures.
    Each of its `own` is added, or takes the place of the one of that name.
    """

    def worse(attacks: int, defends: int = 0) -> tuple[Modifier, ...]:
        steps = (attack, attacks), (defence, defends)
        return tuple(Modifier(to=sum_[0], by=sum_[1] * n) for sum_, n in steps if sum_ and n)

    def until(check: str) -> dict[str, Any]:
        return {"check": check} if check else {"rounds": 2}

    stock = (
        Condition(name="Prone", modifiers=worse(1, 1), forbids="moving", rounds=1),
        Condition(
            name="Held",
            modifiers=worse(1, 1),
            forbids="moving",
            ends_with_source=True,
            **until(strength),
        ),
        Condition(name="Stunned", modifiers=worse(0, 1), forbids="acting", rounds=1),
        Condition(name="Blinded", modifiers=worse(2, 1), rounds=2),
        Condition(name="Frightened", modifiers=worse(1), ends_with_source=True, **until(nerve)),
        Condition(name="Terrified", forbids="attacking", ends_with_source=True, **until(nerve)),
        Condition(name="Burning", harm=burn, **until(agility)),
        Condition(name="Surprised", modifiers=worse(0, 1), forbids="acting", rounds=1),
        Condition(name="Helpless", modifiers=worse(0, 3), forbids="acting"),
        Condition(name="Mounted", pace=MOUNTED_PACE),
        Condition(name="Inspired", modifiers=worse(-1), rounds=3),
        Condition(name="Regenerating", heal=mend),
        Condition(name="Exhausted", modifiers=worse(1), lasts="rest"),
    )
    return tuple({condition.name: condition for condition in (*stock, *own)}.values())
