"""A fighter's Stance and wounds, and how they show."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

from combat.rules import Appearance, Figures, Gauge, Harm, Name, Part, about
from combat.rules import Fight as BaseFight
from combat.rules import Fighter as BaseFighter
from combat.rules import Table as BaseTable
from combat.rules.systems.stance.body import HUMAN, MOST_LOCATIONS, body_state_of
from combat.rules.systems.stance.house_rules import House
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.sheet import MOST_STANCE, Sheet
from combat.rules.systems.stance.tiers import LOOKS, NUMERALS, WORST

HARMS = (Harm.NONE, Harm.LIGHT, Harm.LIGHT, Harm.SERIOUS, Harm.GRAVE, Harm.GRAVE)
STANCE_IN_TIERS = 1.2
"""What a point spares him, for he spends it where it counts."""
RETREATS = {"free": "Is open to him", "hampers": "Leaves him hampered", "barred": "Is barred"}


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class State:
    stance: Annotated[
        int | None,
        Field(ge=0, le=MOST_STANCE, title="Stance left", description="Leave empty for all of it."),
    ] = None
    wounds: Annotated[
        dict[Name, Annotated[int, Field(ge=0, le=WORST)]],
        Field(
            max_length=MOST_LOCATIONS,
            title="Wounds",
            description="The tier on each location, from 1 to 5.",
            examples=[{location.key: 0 for location in HUMAN}],
        ),
    ] = field(default_factory=dict)
    hampered: Annotated[
        bool,
        Field(
            title="Hampered", description="Attackers gain a die against him until his next turn."
        ),
    ] = False
    steadies_in: Annotated[
        int,
        Field(
            ge=0,
            title="Hampered until his turn in round",
            json_schema_extra=about(unasked=True),
        ),
    ] = 0
    retreat: Annotated[
        Literal["free", "hampers", "barred"],
        Field(
            title="Retreat",
            description="Where it is barred he is cornered, and cannot flee either.",
            json_schema_extra=about("source", labels=RETREATS),
        ),
    ] = "free"
    retreated: Annotated[
        bool,
        Field(
            title="Has retreated",
            description="Gives no teammate a die until he attacks again.",
            json_schema_extra=about(rare=True),
        ),
    ] = False
    unloaded: Annotated[
        bool,
        Field(
            title="Must reload",
            description="He has shot a heavy missile weapon.",
            json_schema_extra=about(rare=True),
        ),
    ] = False
    succumbed: Annotated[
        bool, Field(title="Died of his wounds", json_schema_extra=about(rare=True))
    ] = False
    weapon: Annotated[
        str, Field(max_length=60, title="Weapon in hand", json_schema_extra=about(unasked=True))
    ] = ""


class Fighter(BaseFighter[Sheet, State, House]):
    def assess(self) -> None:
        state, sheet = self.state, self.sheet
        body, wounds = sheet.body, state.wounds
        body_state = body_state_of(body, tuple([wounds.get(key, 0) for key in body.names]))
        self.body_state = body_state
        self.dead = body_state.dead or state.succumbed
        self.down = body_state.out or self.dead
        self.full_stance = sheet.stance
        self.stance = self.full_stance if state.stance is None else state.stance
        self.weapon = sheet.weapons.get(state.weapon, sheet.weapon)
        self.shielded = (
            sheet.shield is not None
            and body_state.can_hold_shield
            and not (self.house.both_hands and self.weapon.two_handed)
        )

    def lacks_a_hand_for(self, weapon: Weapon) -> bool:
        return self.house.both_hands and weapon.two_handed and self.body_state.one_handed

    def can_wield(self, weapon: Weapon) -> bool:
        """Though he may have to reload it first."""
        return self.can_use(weapon.name) and not (weapon.range and self.lacks_a_hand_for(weapon))

    def must_reload(self, weapon: Weapon) -> bool:
        return self.state.unloaded and weapon.needs_reloading

    def ready_weapons(self) -> list[Weapon]:
        weapons = self.sheet.weapons.values()
        return [each for each in weapons if self.can_wield(each) and not self.must_reload(each)]

    @property
    def range(self) -> int:
        weapon = self.weapon
        return weapon.range if weapon.range and self.can_wield(weapon) else 0

    @property
    def pace(self) -> int:
        pace, body_state = super().pace, self.body_state
        if not body_state.limps or self.rides:
            return pace
        return 0 if body_state.lame else (pace + 1) // 2

    @property
    def can_retreat(self) -> bool:
        """It is a falling back, so one who is held, prone or lame cannot."""
        return self.stance < self.full_stance and self.state.retreat != "barred" and self.pace > 0

    @property
    def can_flee(self) -> bool:
        return self.state.retreat != "barred" and not self.body_state.lame

    @property
    def worth_of_stance(self) -> float:
        """Of one point, as vigour."""
        return STANCE_IN_TIERS / (self.sheet.body.wound_limit + STANCE_IN_TIERS * self.full_stance)

    @property
    def vigour(self) -> float:
        body_state = self.body_state
        spare = max(0.5, body_state.body.wound_limit - body_state.total - body_state.injured)
        return (spare / STANCE_IN_TIERS + self.stance) * self.worth_of_stance

    @property
    def edge(self) -> float:
        return 0.85 if self.body_state.arm_injured else 1

    def likeness(self) -> Hashable:
        return self.body_state, self.stance, self.state.hampered, self.weapon, self.effects

    def wounds(self) -> dict[str, int]:
        return dict(self.body_state.wounds)

    def appearance(self) -> Appearance:
        body = self.sheet.body
        parts = [
            Part(key, body.names[key], HARMS[tier], self.look_of(key), bool(body.armour[key]))
            for key, tier in self.body_state.tiers.items()
        ]
        signs = ["hampered"] if self.state.hampered else []
        if self.body_state.arm_injured:
            signs.append("fighting arm injured")
        if self.must_reload(self.weapon):
            signs.append("must reload")
        return Appearance(*self._health(), self._holds(), [] if self.down else signs, parts)

    def look_of(self, location: str) -> str:
        body_state = self.body_state
        if location in body_state.lost:
            return "lost"
        return "disabled" if location in body_state.disabled else LOOKS[body_state.tiers[location]]

    def _health(self) -> tuple[str, Harm]:
        if self.down:
            return "dead" if self.dead else "out of the fight", Harm.GRAVE
        worst = self.body_state.worst
        return LOOKS[worst] or "unhurt", min(HARMS[worst], Harm.SERIOUS)

    def _holds(self) -> str:
        body, held = self.sheet.body, self.weapon.name
        taken = [*self.body_state.disabled, *(body.arms[1:2] if self.shielded else ())]
        if self.house.both_hands and self.weapon.two_handed and not self.body_state.one_handed:
            return f"{held} (both hands)"
        if arms := [arm for arm in body.arms if arm not in taken]:
            held += f" ({body.names[arms[0]].lower()})"
        return (
            f"{held} and {self.sheet.shield.name}" if self.sheet.shield and self.shielded else held
        )

    def gauges(self) -> list[Gauge]:
        limit = self.sheet.body.wound_limit
        return [
            Gauge("Wounds to spare", max(0, limit - self.body_state.total), limit),
            Gauge("Stance", self.stance, max(self.stance, self.full_stance)),
        ]

    def figures(self) -> Figures:
        body, wounds = self.sheet.body, self.wounds()
        tiers = {body.names[key]: tier for key, tier in wounds.items()}
        notes = [f"{name}: tier {NUMERALS[tier]}" for name, tier in tiers.items()]
        if self.state.retreat != "free":
            notes.append(f"Retreat {RETREATS[self.state.retreat].lower()}")
        return Figures(
            totals=[
                self.total("Stance", full=self.full_stance, spent=self.stance - self.full_stance),
                self.total("Wound tiers", **tiers),
            ],
            gauges=self.gauges(),
            notes=notes,
        )

    def stray_wounds(self) -> list[str]:
        names = self.sheet.body.names
        return [key for key, tier in self.state.wounds.items() if tier and key not in names]

    def equip(self, sheet: Sheet) -> None:
        self.state.weapon = ""
        super().equip(sheet)

    def lasting_harm(self) -> int:
        return self.body_state.total

    def lasting(self) -> tuple[Sheet, State]:
        state = State(wounds=self.wounds(), succumbed=self.state.succumbed)
        return self.sheet.wielding(self.weapon), state


Fight = BaseFight[Fighter, House]
Table = BaseTable[Fighter, House]
