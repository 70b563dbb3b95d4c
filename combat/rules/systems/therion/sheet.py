"""A Therion character sheet."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, get_args

from pydantic import Field

from combat.rules import Counter, Explained, Name, about, first_of_each_name
from combat.rules import Sheet as BaseSheet
from combat.rules.systems.therion.items import (
    AUTHORS_NOTES,
    BARE_HANDS,
    CATALOGUE,
    Armour,
    Boon,
    Charm,
    Companion,
    Modifier,
    Weapon,
)
from combat.rules.systems.therion.magic import MANA, Power, Remedy, Spell
from combat.rules.systems.therion.poison import Stat

Score = Annotated[int, Field(ge=1, le=40, json_schema_extra=about("author", link=AUTHORS_NOTES))]
Gear = Annotated[
    Weapon | Armour | Companion | Charm | Spell | Remedy | Power,
    Field(discriminator="kind"),
    CATALOGUE.by_name(Weapon, Armour, Companion, Charm, Spell, Remedy, Power),
]

MODIFIERS = {1: -1, 2: 1, 3: 2, 4: 2, 5: 3}


def modifier_of(score: int) -> int:
    return MODIFIERS.get(score, (score + 1) // 2)


class Sheet(BaseSheet):
    innate = (BARE_HANDS,)

    strength: Score = Field(default=3, title="Strength")
    agility: Score = Field(default=3, title="Agility")
    fortitude: Score = Field(default=3, title="Fortitude")
    psyche: Score = Field(default=3, title="Psyche")
    skills: dict[Name, Annotated[int, Field(ge=0, le=99)]] = Field(
        default={},
        max_length=60,
        title="Skills",
        description="Points in Dodge, and in each weapon by its name.",
        examples=[{"Dodge": 1}],
    )
    weapon: Annotated[Weapon, CATALOGUE.by_name(Weapon)] = BARE_HANDS
    armour: Annotated[Armour | None, CATALOGUE.by_name(Armour)] = None
    companion: Annotated[Companion | None, CATALOGUE.by_name(Companion)] = None
    carried: tuple[Gear, ...] = Field(default=(), max_length=60)
    hit_points: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        default=None,
        title="Hit points",
        description="In place of 10 + the Fortitude modifier.",
        json_schema_extra=about("author", link=AUTHORS_NOTES, rare=True),
    )
    base_chance: Annotated[int, Field(ge=0, le=200)] = Field(
        default=30, title="Base chance to hit (%)", json_schema_extra=about("source", rare=True)
    )
    modifiers: dict[Stat, Modifier] = Field(
        default={},
        title="Modifiers",
        description="In place of those that the scores give.",
        json_schema_extra=about("author", link=AUTHORS_NOTES, rare=True),
    )

    def modifier(self, stat: Stat) -> int:
        return self.modifiers.get(stat, modifier_of(getattr(self, stat)))

    def weakened(self, losses: Mapping[Stat, int]) -> "Sheet":
        """The sheet with points of its stats lost to poison."""
        key = frozenset(losses.items())
        if key not in self._weakenings:
            self._weakenings[key] = self._weakened(losses)
        return self._weakenings[key]

    @cached_property
    def _weakenings(self) -> dict[frozenset[tuple[Stat, int]], "Sheet"]:
        """Kept, since a poisoned fighter asks after every change and a new sheet is slow."""
        return {}

    def _weakened(self, losses: Mapping[Stat, int]) -> "Sheet":
        scores = {stat: max(1, getattr(self, stat) - lost) for stat, lost in losses.items()}
        modifiers = self.modifiers | {
            stat: max(
                -99, self.modifier(stat) - modifier_of(getattr(self, stat)) + modifier_of(score)
            )
            for stat, score in scores.items()
        }
        return self.changed(**scores, modifiers=modifiers)

    def chance(self, weapon: Weapon) -> Explained:
        return self._chance(self.skill(weapon.skill_used), ranged=weapon.ranged)

    def best_chance(self, paces: int) -> Explained:
        points = max(self.skill(weapon.skill_used) for weapon in self.weapons.values())
        return self._chance(points, ranged=paces > 0)

    def _chance(self, points: int, *, ranged: bool) -> Explained:
        stat: Stat = "agility" if ranged else "strength"
        aptitude = {stat.title(): 5 * self.modifier(stat)}
        return self.total("Chance to hit", base=self.base_chance, **aptitude, skill=10 * points)

    def damage(self, weapon: Weapon) -> Explained:
        strength = self.modifier("strength") if weapon.adds_strength else 0
        return self.total(
            "Damage", weapon=weapon.damage, Strength=strength, **self.bonuses("damage")
        )

    def skill(self, name: str) -> int:
        return self._skills.get(name.casefold(), 0)

    def bonuses(self, figure: str) -> dict[str, int]:
        """What his companion and charms add to a figure, as terms."""
        return {
            term: sum(getattr(boon, figure) for boon in boons)
            for term, boons in self._boons.items()
        }

    @cached_property
    def _skills(self) -> dict[str, int]:
        return self.by_skill(self.skills)

    @cached_property
    def _boons(self) -> dict[str, list[Boon]]:
        charms: list[Boon] = [item for item in self.carried if isinstance(item, Charm)]
        return {"companion": [self.companion] if self.companion else [], "charms": charms}

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return first_of_each_name(Weapon, (self.weapon, *self.carried, self.own(BARE_HANDS)))

    @cached_property
    def remedies(self) -> list[str]:
        """The name of each dose that he carries."""
        return [item.name for item in self.carried if item.kind == "remedy"]

    @cached_property
    def mana(self) -> tuple[Counter, ...]:
        """Only if he has something that costs it."""
        costs = (p.counter.casefold() for p in self.powers.values() if p.cost == "counter")
        if MANA.casefold() not in costs:
            return ()
        return (Counter(name=MANA, most=2 * self.psyche, returns="rest"),)

    @cached_property
    def linked(self) -> "Sheet":
        """With his beast's modifiers added to his own, and its hit points pooled with his."""
        if not (self.companion and self.companion.scores):
            return self
        beasts = {stat: modifier_of(score) for stat, score in self.companion.scores}
        modifiers = {stat: min(99, self.modifier(stat) + beasts[stat]) for stat in get_args(Stat)}
        hit_points = min(9999, self.full_health + 10 + beasts["fortitude"])
        return self.changed(modifiers=modifiers, hit_points=hit_points)

    @cached_property
    def attacks(self) -> dict[str, tuple[Explained, Explained]]:
        """The chance and the damage of each weapon."""
        return {name: (self.chance(w), self.damage(w)) for name, w in self.weapons.items()}

    @cached_property
    def full_health(self) -> Explained:
        if self.hit_points:
            return self.total("Hit points", sheet=self.hit_points)
        # However low a modifier the sheet is given, he starts with 1.
        return self.total("Hit points", base=10, Fortitude=max(-9, self.modifier("fortitude")))

    @cached_property
    def initiative(self) -> Explained:
        return self.total(
            "Initiative", Psyche=5 * self.modifier("psyche"), **self.bonuses("initiative")
        )

    @cached_property
    def dodge(self) -> Explained:
        agility, skill = 5 * self.modifier("agility"), 5 * self.skill("Dodge")
        return self.total("Dodge", Agility=agility, Dodge_skill=skill, **self.bonuses("dodge"))

    @cached_property
    def protection(self) -> Explained:
        worn = self.armour.armour if self.armour else 0
        return self.total("Armour", worn=worn, **self.bonuses("armour"))

    @cached_property
    def mystic_armour(self) -> Explained:
        psyche = self.modifier("psyche")
        return self.total("Mystic Armour", Psyche=psyche, **self.bonuses("mystic_armour"))
