"""A Wheel of Time fighter: his Health, his weapon and what the GM has marked on him."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated

from pydantic import ConfigDict, Field, with_config

from combat.rules import Appearance, Figures, Gauge, Harm, about
from combat.rules import Fight as BaseFight
from combat.rules import Fighter as BaseFighter
from combat.rules import Table as BaseTable
from combat.rules.systems.wheel.house_rules import House
from combat.rules.systems.wheel.sheet import MOST_HEALTH, Sheet


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class State:
    lost: Annotated[int, Field(ge=0, le=MOST_HEALTH, title="Health lost")] = 0
    helpless: Annotated[
        bool, Field(title="Helpless", description="Cannot act, and has a defence total of 0.")
    ] = False
    unaware: Annotated[
        bool,
        Field(
            title="Unaware",
            description="Has a defence total of 0, until a round in which he is attacked ends.",
        ),
    ] = False
    cornered: Annotated[bool, Field(title="Cornered", description="Cannot flee.")] = False
    first_penalty: Annotated[
        int | None,
        Field(
            ge=0,
            le=99,
            title="May act first, at a penalty of",
            description="Taken off each attack total. Leave empty to forbid acting first.",
        ),
    ] = None
    weapon: Annotated[
        str, Field(max_length=60, title="Weapon in hand", json_schema_extra=about(unasked=True))
    ] = ""
    attackers: Annotated[
        tuple[int, ...],
        Field(max_length=999, title="Attacked last round by", json_schema_extra=about(rare=True)),
    ] = ()
    has_shot: Annotated[
        bool, Field(title="Has shot in this fight", json_schema_extra=about(rare=True))
    ] = False


class Fighter(BaseFighter[Sheet, State, House]):
    def assess(self) -> None:
        state, sheet, house = self.state, self.sheet, self.house
        self.full_health = house.health(sheet.health)
        self.health = max(0, self.full_health - state.lost)
        self.down = not self.health
        worn, self.arms = sheet.armour, sheet.arms
        self.armour = house.armour(worn.armour) if worn else 0
        self.arm = self.arms.get(state.weapon) or self.arms[sheet.held.name]
        self.defenceless = state.helpless or state.unaware

    @property
    def may_attack(self) -> bool:
        return not self.state.helpless and super().may_attack

    @property
    def can_flee(self) -> bool:
        return not self.state.cornered

    @property
    def may_act_first(self) -> bool:
        return self.state.first_penalty is not None

    @property
    def may_shoot(self) -> bool:
        """As far as his foes can tell, who know nothing of what becomes of him once he hides."""
        if self.hidden:
            return self.state.has_shot
        return self.active and bool(self.state.has_shot or self.arm.range or self.sheet.has_missile)

    @property
    def pace(self) -> int:
        return 0 if self.state.helpless else super().pace

    @property
    def range(self) -> int:
        return self.arm.range or 0

    def appearance(self) -> Appearance:
        marks = ("helpless", "unaware", "cornered")
        signs = [mark for mark in marks if getattr(self.state, mark)]
        return Appearance(*self._condition(), self.arm.name, [] if self.down else signs)

    def _condition(self) -> tuple[str, Harm]:
        if self.down:
            return "out", Harm.GRAVE
        if self.state.lost >= self.health:
            return "badly hurt", Harm.SERIOUS
        return ("hurt", Harm.LIGHT) if self.state.lost else ("unhurt", Harm.NONE)

    @property
    def vigour(self) -> float:
        return self.health / self.full_health

    def gauges(self) -> list[Gauge]:
        return [Gauge("Health", self.health, self.full_health)]

    def figures(self) -> Figures:
        arm, penalty = self.arm, self.state.first_penalty
        damage = "Damage multiplier" if self.house.damage == "multiplier" else "Damage"
        notes = [f"Range: {arm.range} paces"] if arm.range else []
        if penalty is not None:
            notes.append(f"May act first, at −{penalty}")
        return Figures(
            totals=[
                self.total("Points", skill=arm.points),
                self.total("Attack", weapon=arm.attack),
                self.total("Defence", weapon=arm.defence),
                self.total("Armour", worn=self.armour),
            ],
            gauges=self.gauges(),
            notes=notes,
            more=[self.total(damage, weapon=arm.damage)],
        )

    def equip(self, sheet: Sheet) -> None:
        self._keep_share_of(self.house.health(sheet.health))
        self.state.weapon = ""
        super().equip(sheet)

    def adopt(self, house: House) -> None:
        self._keep_share_of(house.health(self.sheet.health))
        super().adopt(house)

    def _keep_share_of(self, full_health: int) -> None:
        """Rounded up, so that a change to his full Health never drops him."""
        if full_health != self.full_health:
            self.state.lost = full_health - ceil(self.health * full_health / self.full_health)

    def lasting_harm(self) -> int:
        return self.state.lost

    def lasting(self) -> tuple[Sheet, State]:
        weapon = self.sheet.weapons[self.arm.name]
        return self.sheet.wielding(weapon), State(self.state.lost)


Fight = BaseFight[Fighter, House]
Table = BaseTable[Fighter, House]
