"""Weapons, armour, companions and charms, and the catalogue of these and of magic."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from combat.rules import BodilyItem, Catalogue, Item, StrictModel, about
from combat.rules.systems.therion.magic import AUTHORS_MAGIC, Power, Remedy, Spell
from combat.rules.systems.therion.poison import Amount, Poison
from combat.rules.systems.therion.ready_powers import POWERS

AUTHORS_NOTES = "http://therionproject.blogspot.com/2010/07/first-draft-basic-character-stats.html"
AUTHORS_BEASTS = "http://therionproject.blogspot.com/2010/07/first-draft-beasts.html"

Score = Annotated[int, Field(ge=1, le=40)]
Modifier = Annotated[int, Field(ge=-99, le=99)]


class Weapon(BodilyItem):
    kind: Literal["weapon"] = "weapon"
    damage: Amount = Field(default=1, title="Damage")
    ranged: bool = Field(default=False, title="Ranged or thrown")
    range: Annotated[int, Field(ge=1, le=999)] = Field(
        default=60,
        title="Range in paces",
        json_schema_extra=about("house", counts_if={"ranged": [True]}),
    )
    adds_strength: bool = Field(default=True, title="Strength adds to damage")
    magical: bool = Field(
        default=False, title="Magical", description="Meets Mystic Armour in place of Armour."
    )
    skill: str = Field(
        default="",
        max_length=60,
        title="Skill",
        description="If it is not the weapon’s own name.",
        json_schema_extra=about(rare=True),
    )
    poison: Poison | None = Field(default=None, title="Poison")

    @property
    def paces(self) -> int:
        return self.range if self.ranged else 0


class Armour(BodilyItem):
    kind: Literal["armour"] = "armour"
    armour: Amount = Field(default=0, title="Armour")


class Boon(Item):
    """Gives lasting bonuses."""

    initiative: Modifier = Field(default=0, title="Initiative")
    dodge: Modifier = Field(default=0, title="Dodge (%)")
    armour: Modifier = Field(default=0, title="Armour")
    mystic_armour: Modifier = Field(default=0, title="Mystic Armour")
    damage: Modifier = Field(default=0, title="Damage")


class Scores(StrictModel):
    strength: Score = Field(default=3, title="Strength")
    agility: Score = Field(default=3, title="Agility")
    fortitude: Score = Field(default=3, title="Fortitude")
    psyche: Score = Field(default=3, title="Psyche")


class Companion(Boon):
    kind: Literal["companion"] = "companion"
    scores: Scores | None = Field(
        default=None,
        title="Scores",
        description="With linked beasts, its modifiers and hit points add to its owner’s.",
        json_schema_extra=about("author", link=AUTHORS_BEASTS),
    )


class Charm(Boon):
    """An enchanted item, which works for as long as it is carried."""

    kind: Literal["charm"] = "charm"


BARE_HANDS = Weapon(name="Bare hands", damage=1, natural=True)


class Beast(NamedTuple):
    """As the author lists it. Its own Armour and Dodge count only when it fights alone."""

    scores: tuple[int, int, int, int]
    armour: int
    dodge: int
    bond: dict[str, int]


BEASTS = {
    "Felid": Beast((3, 4, 2, 3), 2, 25, {"initiative": 1}),
    "Canid": Beast((3, 3, 3, 3), 2, 40, {"armour": 1}),
    "Avian": Beast((2, 5, 2, 3), 2, 60, {"initiative": 1}),
    "Ungulate": Beast((4, 4, 2, 2), 3, 40, {"dodge": 10}),
    "Reptilian": Beast((3, 2, 5, 2), 3, 20, {"armour": 2}),
    "Ursid": Beast((5, 2, 4, 2), 3, 20, {}),
    "Draco": Beast((4, 3, 4, 4), 4, 25, {}),
    "Gryph": Beast((3, 4, 3, 4), 2, 40, {}),
}


def _companion(name: str, beast: Beast) -> Companion:
    scores = dict(zip(Scores.model_fields, beast.scores, strict=True))
    return Companion.model_validate({"name": name, "scores": scores, **beast.bond})


CATALOGUE = Catalogue(
    BARE_HANDS.listed("source"),
    Weapon(name="Shortsword", damage=6).listed("source"),
    *(
        item.listed("author", AUTHORS_NOTES)
        for item in (
            Weapon(name="Knife", damage=2),
            Weapon(name="Longsword", damage=6),
            Weapon(name="Axe", damage=8),
            Weapon(name="Bow", damage=4, ranged=True),
            Weapon(name="Spear", damage=5, ranged=True, range=20),
            Armour(name="Leather", armour=2),
            Armour(name="Buff jacket", armour=3),
            Armour(name="Scale", armour=4),
            Armour(name="Maille", armour=6),
            Armour(name="Breastplate", armour=8),
            Armour(name="Full plate", armour=10),
        )
    ),
    *(_companion(*beast).listed("author", AUTHORS_BEASTS) for beast in BEASTS.items()),
    *(
        item.listed("author", AUTHORS_MAGIC)
        for item in (
            Spell(name="Simple Healing", does="heal", amount=3, mana=1),
            Spell(name="Advanced Healing", does="heal", amount=7, mana=3),
            Spell(name="Basic Blast", does="harm", amount=4, mana=2),
            Spell(name="Powerblast", does="harm", amount=10, mana=4),
            Spell(name="Dispel Magic", does="dispel", mana=4),
        )
    ),
    *(
        item.listed("house")
        for item in (
            Weapon(name="Envenomed knife", damage=2, skill="Knife", poison=Poison()),
            Charm(name="Warding amulet", mystic_armour=2),
            Spell(name="Cure Affliction", does="cure", mana=2),
            Spell(name="Witchfire", does="harm", amount=5, mana=2),
            Spell(name="Knit flesh", does="heal", amount=3, mana=1),
            Spell(name="Barkskin", does="bless", amount=2, figure="Armour", rounds=3, mana=1),
            Spell(name="Rust", does="curse", amount=2, figure="Armour", rounds=3, mana=1),
            Remedy(name="Healing draught", heals=5),
        )
    ),
    *(Power(**fields).listed("house") for fields in POWERS),
)
