"""A fighter: his hit points, and the figures that this game has him use."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import ConfigDict, Field, with_config

from combat.rules import Appearance, Explained, Figures, Gauge, Harm, about, summed
from combat.rules import Fight as BaseFight
from combat.rules import Fighter as BaseFighter
from combat.rules import Table as BaseTable
from combat.rules.systems.own.house_rules import House
from combat.rules.systems.own.sheet import FIGURES, Sheet, Weapon

MOST = 99_999
_RARE = Field(json_schema_extra=about(rare=True))


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class State:
    lost: Annotated[int, Field(ge=0, le=MOST, title="Damage taken")] = 0
    rolled: Annotated[int | None, Field(ge=1, le=MOST, title="Hit dice came to"), _RARE] = None
    spared: Annotated[bool, Field(title="Only knocked out"), _RARE] = False
    weapon: Annotated[str, Field(max_length=60, json_schema_extra=about(unasked=True))] = ""


class Fighter(BaseFighter[Sheet, State, House]):
    def assess(self) -> None:
        self.full = self.state.rolled or self.sheet.hit_points
        self.hit_points = self.full - self.state.lost
        self.down = self.hit_points <= 0
        self.dead = self.dies_at(self.hit_points) and not self.state.spared
        self.weapon = self.sheet.weapons.get(self.state.weapon, self.sheet.weapon)

    def dies_at(self, hit_points: int) -> bool:
        zero = self.house.zero
        return zero != "out" and hit_points <= (0 if zero == "dead" else -self.full)

    @property
    def range(self) -> int:
        return self.weapon.range

    def attack_terms(self, weapon: Weapon | None) -> dict[str, int]:
        figure = getattr(self.sheet, FIGURES[self.house.attack][0])
        return {self.house.attack_name: figure, "weapon": weapon.bonus if weapon else 0}

    def defence_terms(self) -> dict[str, int]:
        return {self.house.defence_name: getattr(self.sheet, FIGURES[self.house.attack][1])}

    @property
    def is_badly_hurt(self) -> bool:
        return self.state.lost >= self.hit_points

    def appearance(self) -> Appearance:
        holds = "" if self.sheet.is_innate(self.weapon) else self.weapon.name
        if self.down:
            return Appearance("dead" if self.dead else "out", Harm.GRAVE, holds)
        if self.is_badly_hurt:
            return Appearance("badly hurt", Harm.SERIOUS, holds)
        words, harm = ("hurt", Harm.LIGHT) if self.state.lost else ("unhurt", Harm.NONE)
        return Appearance(words, harm, holds)

    def gauges(self) -> list[Gauge]:
        return [Gauge(self.house.hit_points_name, self.hit_points, self.full)]

    def figures(self) -> Figures:
        house, sheet, totals = self.house, self.sheet, []
        if house.attack in FIGURES:
            totals.append(self._named(house.attack_name, "Attack", self.attack_terms(self.weapon)))
            totals.append(self._named(house.defence_name, "Defence", self.defence_terms()))
        if house.armour:
            totals.append(self._named(house.armour_name, "Armour", {"sheet": sheet.armour}))
        more = sheet.damage_bonus + self.modifier("Damage")
        damage = f"Damage {self.weapon.damage or sheet.damage or 0}{f'{more:+}' if more else ''}"
        totals = totals or [self.total(house.hit_points_name, full=self.full)]
        return Figures(totals, self.gauges(), notes=[damage])

    def _named(self, name: str, label: str, terms: dict[str, int]) -> Explained:
        return summed(name, self.id, {"sheet": self.total(label, **terms)})

    def equip(self, sheet: Sheet) -> None:
        super().equip(sheet)
        self.state.weapon = ""

    def lasting_harm(self) -> int:
        return self.state.lost

    def lasting(self) -> tuple[Sheet, State]:
        return self.sheet.wielding(self.weapon), replace(self.state, weapon="")


Fight = BaseFight[Fighter, House]
Table = BaseTable[Fighter, House]
