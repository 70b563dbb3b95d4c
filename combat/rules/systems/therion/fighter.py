"""A Therion fighter: his hurts, and what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Annotated

from pydantic import ConfigDict, Field, with_config

from combat.rules import (
    Appearance,
    Counter,
    Explained,
    Figures,
    Gauge,
    Harm,
    Name,
    about,
    counted,
)
from combat.rules import Fight as BaseFight
from combat.rules import Fighter as BaseFighter
from combat.rules import Table as BaseTable
from combat.rules.systems.therion.house_rules import House
from combat.rules.systems.therion.poison import Poison, Stat
from combat.rules.systems.therion.sheet import Sheet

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
    paralysis: Annotated[
        int | None,
        Field(
            ge=0,
            le=99,
            title="Turns of paralysis left",
            description="Leave empty for as many as its poison has rounds.",
            json_schema_extra=about(rare=True),
        ),
    ] = None
    weapon: Annotated[
        str, Field(max_length=60, title="Weapon in hand", json_schema_extra=about(unasked=True))
    ] = ""
    used: Annotated[
        list[Name],
        Field(max_length=60, title="Remedies used up", json_schema_extra=about(unasked=True)),
    ] = field(default_factory=list)


def _whole(sheet: Sheet, house: House) -> Sheet:
    return sheet.linked if house.linked_beasts else sheet


class Fighter(BaseFighter[Sheet, State, House]):
    def assess(self) -> None:
        state, sheet = self.state, _whole(self.sheet, self.house)
        self.whole = sheet
        """His sheet, with what a linked beast adds."""
        self.hit_points = sheet.full_health - state.lost
        self.down = self.hit_points <= 0
        self.dead = self.hit_points <= -sheet.fortitude
        self.bleeding = self.down and not self.dead and state.bleeds_from is not None
        self.weapon = sheet.weapons.get(state.weapon, sheet.weapon)
        self.paralysis = state.paralysis or 0
        """How many turns he has yet to lose."""
        self.stats = sheet
        """The same, less what poison has taken."""
        if state.doses:
            self._suffer_poison()
        self.paralysed = self.paralysis > 0

    def _suffer_poison(self) -> None:
        losses: dict[Stat, int] = {}
        for dose in self.state.doses:
            if dose.effect == "paralysis":
                if self.state.paralysis is None:
                    self.paralysis = max(self.paralysis, dose.rounds)
            elif dose.effect != "none":
                losses[dose.effect] = losses.get(dose.effect, 0) + dose.loss
        if losses:
            self.stats = self.whole.weakened(losses)

    @property
    def can_be_helped(self) -> bool:
        """Whether another can come to treat, heal or dose him."""
        return self.presence in ("present", "yielded") and not (self.hidden or self.dead)

    @property
    def range(self) -> int:
        return self.weapon.paces

    @property
    def may_attack(self) -> bool:
        return not self.paralysed and super().may_attack

    @property
    def can_flee(self) -> bool:
        return not self.paralysed

    def armour_terms(self, *, magical: bool) -> tuple[str, dict[str, int]]:
        """The label and terms of his Armour or Mystic Armour, which stop at 0."""
        full = self.stats.mystic_armour if magical else self.stats.protection
        label = full.working.label
        left = full + self.modifier(label) if self.effects else full
        return label, {"sheet": full, "minimum": -int(left)} if left < 0 else {"sheet": full}

    def _armour(self, *, magical: bool) -> Explained:
        label, terms = self.armour_terms(magical=magical)
        return self.total(label, **terms)

    def natural_counters(self) -> Sequence[Counter]:
        return self.sheet.mana

    @property
    def is_badly_hurt(self) -> bool:
        return self.state.lost >= self.hit_points

    def appearance(self) -> Appearance:
        shows = {"poisoned": bool(self.state.doses), "paralysed": self.paralysed}
        signs = [sign for sign, shown in shows.items() if shown]
        return Appearance(*self._health(), self.weapon.name, [] if self.dead else signs)

    def _health(self) -> tuple[str, Harm]:
        if self.down:
            fate = "dead" if self.dead else "dying" if self.bleeding else "unconscious"
            return fate, Harm.GRAVE
        if not self.state.lost:
            return "unhurt", Harm.NONE
        return ("badly hurt", Harm.SERIOUS) if self.is_badly_hurt else ("hurt", Harm.LIGHT)

    @property
    def vigour(self) -> float:
        left = self.hit_points
        if self.state.doses:
            left -= sum(dose.damage * dose.rounds for dose in self.state.doses) // 2
        return max(1, left) / self.whole.full_health

    @property
    def edge(self) -> float:
        return 0.6 if self.paralysed else 1

    def gauges(self) -> list[Gauge]:
        return [Gauge("Hit points", self.hit_points, int(self.whole.full_health))]

    def figures(self) -> Figures:
        stats = self.stats
        chance, damage = stats.attacks[self.weapon.name]
        ward = [self._armour(magical=True)] if self.house.mystic_armour else []
        notes = [
            f"Poison: {dose.damage} a round, {counted(dose.rounds, 'round')} left"
            for dose in self.state.doses
        ]
        if self.paralysed:
            notes.append(f"Paralysed for {counted(self.paralysis, 'turn')}")
        if self.down and not self.dead:
            notes.append(f"Dies at −{self.sheet.fortitude}")
        return Figures(
            totals=[*map(self._own, (chance, damage, stats.dodge)), self._armour(magical=False)],
            gauges=self.gauges(),
            notes=notes,
            more=[self._own(stats.initiative), *ward, self._own(self.whole.full_health)],
        )

    def _own(self, figure: Explained) -> Explained:
        return self.total(figure.working.label, sheet=figure)

    def equip(self, sheet: Sheet) -> None:
        self._share_wounds(sheet, self.house)
        super().equip(sheet)
        self.state.weapon, self.state.used = "", []

    def adopt(self, house: House) -> None:
        self._share_wounds(self.sheet, house)
        super().adopt(house)

    def _share_wounds(self, sheet: Sheet, house: House) -> None:
        """A beast brings or takes its share of them, so that it neither fells nor wakes him."""
        was, full = self.whole.full_health, _whole(sheet, house).full_health
        if full - sheet.full_health != was - self.sheet.full_health:
            left = self.hit_points if self.down else ceil(self.hit_points * full / was)
            self.state.lost = min(full - left, MOST_LOST)

    def lasting_harm(self) -> int:
        return self.state.lost

    def lasting(self) -> tuple[Sheet, State]:
        return self.sheet.without(*self.state.used).wielding(self.weapon), State(self.state.lost)


Fight = BaseFight[Fighter, House]
Table = BaseTable[Fighter, House]
