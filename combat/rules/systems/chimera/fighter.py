"""A Chimera fighter: his wounds, and what follows from them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

from combat.rules import Appearance, Explained, Figures, Harm, about
from combat.rules import Fight as BaseFight
from combat.rules import Fighter as BaseFighter
from combat.rules import Table as BaseTable
from combat.rules.systems.chimera.house_rules import House
from combat.rules.systems.chimera.sheet import Ability, Sheet, WeaponProfile

MOST_WOUNDS = 99
WORST_SEVERITY = 999
MOVEMENT_FOR_A_STEP = 6
EDGE_LEFT = 0.9
"""Of the harm that he does, for each point of his wound penalty."""

Consciousness = Literal[
    "up", "felled", "stunned", "woken", "unconscious", "dying", "doomed", "dead"
]
CONDITIONS: dict[Consciousness, tuple[str, str]] = {
    "up": ("", "Not knocked out"),
    "felled": ("knocked out", "Knocked out, with the save still to roll"),
    "stunned": ("stunned", "Knocked out until the fight ends"),
    "woken": ("come round", "Awake, but out of this fight"),
    "unconscious": ("unconscious", "Unconscious until treated or rested"),
    "dying": ("dying", "Dying, with one Heal roll to come"),
    "doomed": ("beyond help", "Dying, and the Heal roll has failed"),
    "dead": ("dead", "Dead"),
}
"""Each in a word, and in full."""
SETTLED: dict[Consciousness, Consciousness] = {
    "felled": "unconscious",
    "stunned": "woken",
    "doomed": "dead",
}
"""What each comes to when the GM ends a fight early. The dying still have their Heal roll."""


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class State:
    wounds: Annotated[
        list[Annotated[int, Field(ge=1, le=WORST_SEVERITY)]],
        Field(max_length=MOST_WOUNDS, title="Wounds", description="The severity of each."),
    ] = field(default_factory=list)
    # Stored and not worked out, since he may wake with the very wounds that knocked him out.
    condition: Annotated[
        Consciousness,
        Field(
            title="Condition",
            json_schema_extra=about(labels={key: full for key, (_, full) in CONDITIONS.items()}),
        ),
    ] = "up"
    tried: Annotated[
        list[Annotated[int, Field(ge=1, le=MOST_WOUNDS)]],
        Field(
            max_length=MOST_WOUNDS,
            title="Wounds treated today",
            description="By their place on the track, the first being 1.",
            json_schema_extra=about(rare=True),
        ),
    ] = field(default_factory=list)
    weapon: Annotated[
        str, Field(max_length=60, title="Weapon in hand", json_schema_extra=about(unasked=True))
    ] = ""


def in_words(severity: int) -> str:
    return "light" if severity <= 2 else "serious" if severity <= 4 else "grave"


class Fighter(BaseFighter[Sheet, State, House]):
    def assess(self) -> None:
        state, sheet = self.state, self.sheet
        self.penalty = sum(state.wounds)
        self.down = state.condition != "up"
        self.dead = state.condition == "dead"
        self.bearable = sheet.limit - 1 if self.house.knock_out == "reaches" else int(sheet.limit)
        self.felled = state.condition == "felled"
        self.weapon = sheet.profiles.get(state.weapon) or sheet.profiles[sheet.weapon.name]
        self.slung = sheet.shielding if self.house.both_hands and self.weapon.two_handed else 0
        """What his shield would add to his damage resistance, had he a hand for it."""
        self.resistance = max(1, sheet.resistance - self.slung - self.penalty)
        """For tactics to go by. A blow adds up the terms, and his effects with them."""

    def _wounded(self, label: str, full: int, *, least: int, slung: int = 0) -> dict[str, int]:
        """The terms of a figure that wounds lower, though never below `least`."""
        left = full - slung - self.penalty + self.modifier(label)
        return {
            "sheet": full,
            "no hand for the shield": -slung,
            "wounds": -self.penalty,
            "minimum": max(0, least - left),
        }

    @property
    def resistance_terms(self) -> dict[str, int]:
        return self._wounded("Damage resistance", self.sheet.resistance, least=1, slung=self.slung)

    @property
    def bare_resistance_terms(self) -> dict[str, int]:
        return self._wounded("Damage resistance", self.sheet.bare_resistance, least=1)

    @property
    def movement(self) -> Explained:
        return self.total("Movement", **self._wounded("Movement", self.sheet.movement, least=0))

    @property
    def can_flee(self) -> bool:
        return self.movement > 0

    @property
    def needs_tending(self) -> bool:
        return self.state.condition in ("dying", "doomed")

    @property
    def bedridden(self) -> bool:
        return self.penalty >= self.sheet.movement and not self.dead

    def usable_weapons(self) -> list[WeaponProfile]:
        return [weapon for weapon in self.sheet.profiles.values() if self.can_use(weapon.name)]

    def target_number(self, ability: Ability) -> int:
        return self.house.target_numbers[ability.grade]

    def needs(self, ability: Ability) -> int:
        """The lowest face of the d20 on which an action of his succeeds."""
        bonus = self.modifier(ability.label) if self.effects else 0
        return self.target_number(ability) - ability.rank + self.penalty - bonus

    def is_too_much(self, wounds: Sequence[int]) -> bool:
        """Whether these wounds knock him out, by their number or by the worst of them."""
        return max([len(wounds), *wounds]) > self.bearable

    def likeness(self) -> Hashable:
        # An effect may end, and so lift his damage resistance off its floor.
        weakened = self.penalty + self.slung if self.effects else self.resistance
        wounds = self.state.wounds
        return len(wounds), weakened, self.is_too_much([*wounds, 1]), not self.range, self.effects

    @property
    def vigour(self) -> float:
        """Each wound lowers his resistance to the next, and uses up some of his limit."""
        if not self.penalty:
            return 1
        softened = self.resistance / max(1, self.sheet.resistance - self.slung)
        return max(0.05, softened**0.7 * (1 - len(self.state.wounds) / (self.bearable + 1)))

    @property
    def edge(self) -> float:
        return EDGE_LEFT**self.penalty

    def treatable(self) -> list[int]:
        """The places on his track of the wounds that Heal may still be tried on today."""
        if self.state.condition in ("felled", "dying", "doomed", "dead"):
            return []
        return [n for n in range(1, len(self.state.wounds) + 1) if n not in self.state.tried]

    def most_pressing(self, places: Sequence[int], wounds: Sequence[int] = ()) -> int:
        """A wound that would knock him out again; else the lightest, which is soonest closed."""
        wounds = wounds or self.state.wounds
        return min(places, key=lambda n: (wounds[n - 1] <= self.bearable, wounds[n - 1]))

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def pace(self) -> int:
        movement = max(0, self.sheet.movement - self.penalty + self.modifier("Movement"))
        if (self.effects or self.sheet.pace is not None) and (pace := self.set_pace) is not None:
            return pace if movement or self.rides else 0
        return ceil(movement / MOVEMENT_FOR_A_STEP)

    def appearance(self) -> Appearance:
        if self.down:
            words, harm = CONDITIONS[self.state.condition][0], Harm.GRAVE
        elif self.penalty:
            words, harm = ("hurt", Harm.LIGHT) if self.penalty < 4 else ("badly hurt", Harm.SERIOUS)
        else:
            words, harm = "unhurt", Harm.NONE
        return Appearance(words, harm, self.weapon.name, ["bedridden"] if self.bedridden else [])

    def figures(self) -> Figures:
        sheet, state = self.sheet, self.state
        each_wound = {f"wound {n}": -severity for n, severity in enumerate(state.wounds, 1)}
        notes = [CONDITIONS[state.condition][1]] if self.down and not self.dead else []
        if state.tried and not self.dead:
            notes.append(f"Treated today: {', '.join(f'wound {n}' for n in sorted(state.tried))}")
        return Figures(
            totals=[
                self.total("Damage resistance", **self.resistance_terms),
                self.total("Wound penalty", **each_wound),
                self.movement,
                self.total("Wound limit", sheet=sheet.limit),
                *self._roll_figures(self.weapon.ability, "Target number"),
            ],
            track=tuple(state.wounds),
            notes=notes,
            more=[
                *self._roll_figures(sheet.healing, "Heal target"),
                self.total("Save target", CON=self.target_number(sheet.save)),
            ],
        )

    def _roll_figures(self, ability: Ability, target: str) -> list[Explained]:
        return [
            self.total(ability.label, skill=ability.rank, wounds=-self.penalty),
            self.total(target, **{ability.attribute: self.target_number(ability)}),
        ]

    def equip(self, sheet: Sheet) -> None:
        super().equip(sheet)
        self.state.weapon = ""

    def lasting_harm(self) -> int:
        return self.penalty

    def lasting(self) -> tuple[Sheet, State]:
        state = self.state
        condition = SETTLED.get(state.condition, state.condition)
        kept = State(
            list(state.wounds), "up" if condition == "woken" else condition, list(state.tried)
        )
        return self.sheet.wielding(self.sheet.weapons[self.weapon.name]), kept


Fight = BaseFight[Fighter, House]
Table = BaseTable[Fighter, House]
