"""Healing powers between fights."""

from typing import Any

from pydantic import Field

from combat.rules.core.deeds import Choices, Deed
from combat.rules.core.errors import FieldError
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.powers.power import Power
from combat.rules.powers.reach import aims
from combat.rules.powers.tactics import can_use
from combat.rules.powers.using import use


def is_helpful(power: Power) -> bool:
    return power.when == "action" and power.does in ("heal", "end") and not power.is_hostile


def _on_offer(fight: AnyFight, patient: AnyFighter) -> dict[str, tuple[AnyFighter, Power]]:
    return {
        f"{me.id}:{power.name}": (me, power)
        for me in fight.with_powers
        for power in filter(is_helpful, me.sheet.powers.values())
        if me.active and can_use(fight, me, power) and patient in aims(fight, me, power)
        if power.does == "heal" or patient.effects or power.would_end(patient)
    }


class HelpByPower(Deed):
    """One of the party uses a power on him, and pays for it as in a fight."""

    key = "power"
    label = "Use a power"
    in_fight = False

    power: str = Field(default="", max_length=90, title="Power")

    @classmethod
    def choices(cls, fight: AnyFight, fighter: Any) -> Choices:
        offered = {}
        for key, (me, power) in _on_offer(fight, fighter).items():
            cost = power.what_is_left(me) if power.cost not in ("uses", "recharge") else ""
            offered[key] = f"{me.name}: {power.name}{cost and f' ({cost})'}"
        return {"power": offered or {"": "Nothing that the party has would help"}}

    def happen(self, table: AnyTable, fighter: Any) -> None:
        if (chosen := _on_offer(table.fight, fighter).get(self.power)) is None:
            raise FieldError("power", "Nobody in the party can use that on him now.")
        use(table, *chosen, fighter)
