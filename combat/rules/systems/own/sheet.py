"""The sheet. Each kind of attack has figures of its own, so trying another loses none."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from combat.rules import (
    BodilyItem,
    Catalogue,
    Measures,
    Scale,
    WrittenDice,
    dice_text,
    written_dice,
)
from combat.rules import Power as BasePower
from combat.rules import Sheet as BaseSheet
from combat.rules.systems.own.house_rules import CHECKS, FURTHER, House

Figure = Annotated[int, Field(ge=-99, le=999, json_schema_extra={"remarked": True})]
Damage = Annotated[str, Field(max_length=40), dice_text(300)]
FIGURES = {
    "against": ("bonus", "defence"),
    "under": ("skill", "dodge"),
    "opposed": ("fighting", "parry"),
    "pool": ("pool", "needed"),
}
"""By the kind of attack, the fields that he attacks and defends with."""


class Weapon(BodilyItem):
    kind: Literal["weapon"] = "weapon"
    damage: Damage = Field("", title="Damage", description="Empty for its owner’s own.")
    bonus: Annotated[int, Field(ge=-99, le=99)] = Field(0, title="To hit")
    range: Annotated[int, Field(ge=0, le=999)] = Field(0, title="Range in paces")


class Power(BasePower):
    measures = Measures(
        Scale("{} damage"),
        Scale("{} hit point(s)"),
        FURTHER,
        house_names_checks=True,
        agility=FURTHER[1],
        improvised=2,
    )


OWN = Weapon(name="Own attack", natural=True)
_ARMS = {"Dagger": "d4", "Club": "d6", "Spear": "d6", "Sword": "d8", "Great axe": "d12"}
CATALOGUE = Catalogue(
    OWN.listed("house"),
    *(Weapon(name=name, damage=dice).listed("house") for name, dice in _ARMS.items()),
    Weapon(name="Sling", damage="d4", range=30).listed("house"),
    Weapon(name="Bow", damage="d6", range=80).listed("house"),
    Power(name="Mend", does="heal", whom="ally", heal=6, cost="uses", uses=2).listed("house"),
    Power(name="Spark", harm=5, range=30, lands="attack").listed("house"),
)
Gear = Annotated[Weapon | Power, Field(discriminator="kind"), CATALOGUE.by_name(Weapon, Power)]


class Sheet(BaseSheet):
    innate = (OWN,)

    hit_points: Annotated[int, Field(ge=1, le=9999)] = Field(
        8, title="Hit points", json_schema_extra={"dice_in": "hit_dice"}
    )
    hit_dice: Annotated[str, Field(max_length=40), dice_text(2000)] = Field("", title="Hit dice")
    bonus: Figure = Field(2, title="Bonus against a defence")
    defence: Figure = Field(11, title="Defence against a bonus")
    skill: Figure = Field(50, title="Skill to roll under")
    dodge: Figure = Field(0, title="Taken from a foe’s skill")
    fighting: Figure = Field(1, title="Opposed attack")
    parry: Figure = Field(0, title="Opposed defence")
    pool: Annotated[int, Field(ge=0, le=30)] = Field(3, title="Dice in the pool")
    needed: Annotated[int, Field(ge=1, le=30)] = Field(1, title="Successes that a foe needs")
    damage: Damage = Field("d4", title="Damage", description="Of his own attack: 1d6+2.")
    damage_bonus: Figure = Field(0, title="Damage bonus", description="Added to any attack’s.")
    armour: Annotated[int, Field(ge=0, le=999)] = Field(0, title="Taken from damage")
    initiative: Figure = Field(0, title="Figure for the order")
    check_1: Figure = Field(0, title="First figure")
    check_2: Figure = Field(0, title="Second figure")
    check_3: Figure = Field(0, title="Third figure")
    check_4: Figure = Field(0, title="Fourth figure")
    check_5: Figure = Field(0, title="Fifth figure")
    check_6: Figure = Field(0, title="Sixth figure")
    weapon: Annotated[Weapon, CATALOGUE.by_name(Weapon)] = Field(OWN, title="Weapon")
    carried: tuple[Gear, ...] = Field((), max_length=40, title="Carried")

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        """The one in hand first. One who has a weapon is not offered his bare hands."""
        carried = [item for item in self.carried if isinstance(item, Weapon)]
        return {weapon.name: weapon for weapon in (self.weapon, *carried, self.weapon)}

    @cached_property
    def damages(self) -> dict[str, WrittenDice]:
        return {name: written_dice(w.damage or self.damage) for name, w in self.weapons.items()}

    @cached_property
    def preferences(self) -> dict[str, list[Weapon]]:
        """By the weapon in hand: that one, and then the heaviest."""
        heaviest = sorted(self.weapons.values(), key=lambda w: -self.damages[w.name].middle)
        return {
            name: [held, *(other for other in heaviest if other is not held)]
            for name, held in self.weapons.items()
        }


def sheet_notes(house: House) -> dict[str, dict[str, Any]]:
    """The figures in play go by the GM's names, and the rest are kept out of sight."""
    names = {field: name for name, field in house.checks.items()}
    pair = house.attack_name, house.defence_name
    names |= dict(zip(FIGURES.get(house.attack, ()), pair, strict=False))
    names["hit_points"] = house.hit_points_name
    if house.armour:
        names["armour"] = house.armour_name
    if house.order not in ("sides", "simultaneous"):
        names["initiative"] = house.initiative_name
    optional = [*CHECKS, "armour", "initiative", *(f for own in FIGURES.values() for f in own)]
    idle: dict[str, dict[str, Any]] = {field: {"unasked": True} for field in optional}
    return idle | {field: {"title": name} for field, name in names.items()}
