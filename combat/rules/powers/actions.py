"""Using a power as one's action."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from combat.rules.core.actions import Action
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.powers.attacks import PowerUsed
from combat.rules.powers.power import ACTION, Power
from combat.rules.powers.reach import aims
from combat.rules.powers.tactics import can_use
from combat.rules.powers.using import use
from combat.rules.powers.wording import what_it_does
from combat.rules.prompts.controls import Option


class UsePowers(Action):
    """A system subclasses it for the powers that are `listed_under` an action of its own."""

    def powers(self, me: AnyFighter) -> Mapping[str, Power]:
        """By the value of its `means`."""
        listed = self.key, self.means
        return {name: p for name, p in me.sheet.powers.items() if p.listed_under == listed}

    def chosen(self, me: AnyFighter, choice: Any) -> Power | None:
        return self.powers(me).get(getattr(choice, self.means) if self.means else "")

    def choices(self, me: AnyFighter) -> Mapping[str, str]:
        return {means: what_it_does(power) for means, power in self.powers(me).items()}

    def cost(self, me: AnyFighter, means: str) -> str:
        return self.powers(me)[means].what_is_left(me)

    def targets(self, fight: AnyFight, me: AnyFighter, means: str) -> Sequence[AnyFighter] | None:
        power = self.powers(me)[means]
        open_to = aims(fight, me, power) if can_use(fight, me, power) else []
        return None if open_to and not power.takes_target else open_to

    def range(self, me: AnyFighter, means: str) -> int:
        power = self.powers(me).get(means)
        return power.range if power else 0

    def attack(self, fight: AnyFight, me: AnyFighter, choice: Any) -> PowerUsed | None:
        power = self.chosen(me, choice)
        if power is None or not power.is_hostile or choice.target not in fight.fighters:
            return None
        return PowerUsed(me, fight.fighters[choice.target], power, choice.target)

    def perform(self, table: AnyTable, me: AnyFighter, choice: Any) -> None:
        """In a simultaneous round it is `play_powers` that does it, after the blows."""
        if (power := self.chosen(me, choice)) and not me.system.is_simultaneous(me.house):
            use(table, me, power, table.fight.fighters[choice.target] if power.takes_target else me)


class UsePower(UsePowers):
    """One power, with a button to itself."""

    def __init__(self, name: str) -> None:
        self.key, self.label = ACTION + name, name

    def powers(self, me: AnyFighter) -> Mapping[str, Power]:
        power = me.sheet.powers.get(self.label)
        return {"": power} if power and power.when == "action" and not power.listed_under else {}

    def option(self, me: AnyFighter) -> Option:
        power = self.powers(me)[""]
        return replace(
            super().option(me),
            note=what_it_does(power),
            cost=power.what_is_left(me),
            once=power.cost != "free" or power.does != "harm",
        )
