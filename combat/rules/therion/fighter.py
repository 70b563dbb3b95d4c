"""A Therion fighter: his hurts, and what follows from them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, Field, with_config

from combat.rules import fight, fighter
from combat.rules.common import counted
from combat.rules.display import Appearance, Figures, Gauge, Harm
from combat.rules.sheets import Name, about, without
from combat.rules.tables import table
from combat.rules.therion.house_rules import House
from combat.rules.therion.items import BARE_HANDS, Poison, Remedy, Stat
from combat.rules.therion.sheet import Sheet

MOST_DOSES = 50
MOST_LOST = 99_999


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class State:
    lost: Annotated[int, Field(ge=0, le=MOST_LOST, title="Hit points lost")] = 0
    bleeds_from: Annotated[
        int | None,
        Field(
            ge=0,
            le=MOST_LOST,
            title="Bleeding from round",
            description="At 0 hit points or less. Leave empty once he has been treated.",
        ),
    ] = None
    doses: Annotated[list[Poison], Field(max_length=MOST_DOSES, title="Poison")] = field(
        default_factory=list
    )
    weapon: Annotated[
        str, Field(max_length=60, title="Weapon in hand", json_schema_extra=about(rare=True))
    ] = ""
    used: Annotated[
        list[Name],
        Field(max_length=60, title="Remedies used up", json_schema_extra=about(rare=True)),
    ] = field(default_factory=list)


class Fighter(fighter.Fighter[Sheet, State, House]):
    def assess(self) -> None:
        state, sheet = self.state, self.sheet
        self.hit_points = sheet.full_health - state.lost
        self.down = self.hit_points <= 0
        self.dead = self.hit_points <= -sheet.fortitude
        self.bleeding = self.down and not self.dead and state.bleeds_from is not None
        self.weapon = sheet.weapons.get(state.weapon, sheet.weapon)
        self.paralysed = False
        self.stats = sheet
        """His sheet, less what poison has taken."""
        if state.doses:
            self._suffer_poison()

    def _suffer_poison(self) -> None:
        losses: dict[Stat, int] = {}
        for dose in self.state.doses:
            if dose.effect == "paralysis":
                self.paralysed = True
            elif dose.effect != "none":
                losses[dose.effect] = losses.get(dose.effect, 0) + dose.loss
        if losses:
            self.stats = self.sheet.weakened(losses)

    def remedies(self) -> dict[str, Remedy]:
        left = Counter(remedy.name for remedy in self.sheet.remedies) - Counter(self.state.used)
        return {remedy.name: remedy for remedy in self.sheet.remedies if left[remedy.name]}

    def appearance(self) -> Appearance:
        signs = ["poisoned"] * bool(self.state.doses) + ["paralysed"] * self.paralysed
        return Appearance(*self._health(), self.weapon.name, [] if self.dead else signs)

    def _health(self) -> tuple[str, Harm]:
        if self.down:
            fate = "dead" if self.dead else "dying" if self.bleeding else "unconscious"
            return fate, Harm.GRAVE
        if not self.state.lost:
            return "unhurt", Harm.NONE
        if self.state.lost < self.hit_points:
            return "hurt", Harm.LIGHT
        return "badly hurt", Harm.SERIOUS

    def gauges(self) -> list[Gauge]:
        return [Gauge("Hit points", self.hit_points, int(self.sheet.full_health))]

    def figures(self) -> Figures:
        stats = self.stats
        chance, damage = stats.attacks[self.weapon.name]
        totals = [chance, damage, stats.dodge, stats.protection]
        more = [stats.initiative, *[stats.mystic_armour] * self.house.mystic_armour]
        notes = [
            f"Poison: {dose.damage} a round, {counted(dose.rounds, 'round')} left"
            for dose in self.state.doses
        ]
        if self.down and not self.dead:
            notes.append(f"Dies at −{self.sheet.fortitude}")
        return Figures(
            totals=[self.total(total.working.label, sheet=total) for total in totals],
            gauges=self.gauges(),
            notes=notes,
            more=[self.total(t.working.label, sheet=t) for t in [*more, self.sheet.full_health]],
        )

    def lasting_harm(self) -> int:
        return self.state.lost

    def lasting(self) -> tuple[Sheet, State]:
        sheet = self.sheet.changed(carried=without(self.sheet.carried, *self.state.used))
        return sheet.wielding(self.weapon, BARE_HANDS), State(self.state.lost)


Fight = fight.Fight[Fighter, House]
Table = table.Table[Fighter, House]
