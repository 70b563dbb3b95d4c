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
from combat.rules.powers.stunts import Stunt, power_of, stunts_of
from combat.rules.powers.tactics import can_use
from combat.rules.powers.using import use
from combat.rules.powers.wording import what_it_does
from combat.rules.prompts.controls import Option

MOST_WITH_STUNTS = 24
"""In a larger sealed round, each of a crowd would list every foe anew for each stunt."""


def _note(power: Power) -> str:
    return power.note if isinstance(power, Stunt) else what_it_does(power)


class UsePowers(Action):
    """A system subclasses it for the powers that are `listed_under` an action of its own."""

    def powers(self, me: AnyFighter) -> Mapping[str, Power]:
        """By the value of its `means`."""
        listed = self.key, self.means
        return {name: p for name, p in me.sheet.powers.items() if p.listed_under == listed}

    def chosen(self, me: AnyFighter, choice: Any) -> Power | None:
        return self.powers(me).get(getattr(choice, self.means) if self.means else "")

    def choices(self, me: AnyFighter) -> Mapping[str, str]:
        return {means: _note(power) for means, power in self.powers(me).items()}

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
        power = power_of(me, self.label)
        return {"": power} if power and power.when == "action" and not power.listed_under else {}

    def option(self, me: AnyFighter) -> Option:
        power = self.powers(me)[""]
        if isinstance(power, Stunt):
            return Option(self.key, self.label, power.note, once=True, minor=power.minor)
        return replace(
            super().option(me),
            note=what_it_does(power),
            cost=power.what_is_left(me),
            once=power.cost != "free" or power.does != "harm",
        )


def stunts_open_to(fight: AnyFight, me: AnyFighter) -> list[UsePower]:
    """One of a crowd that declares all at once has only those that need no target."""
    is_crowd = len(fight.fighters) > MOST_WITH_STUNTS and me.system.is_simultaneous(me.house)
    has_all = not is_crowd or me.character or me.player or me.sheet.boss
    return [
        UsePower(name)
        for name, stunt in stunts_of(me.system).items()
        if name not in me.sheet.powers and (has_all or not stunt.takes_target)
    ]
