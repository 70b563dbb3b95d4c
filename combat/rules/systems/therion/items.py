"""Weapons, armour, companions, charms, spells and remedies."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from combat.rules import BodilyItem, Catalogue, Item, StrictModel, about

AUTHORS_NOTES = "http://therionproject.blogspot.com/2010/07/first-draft-basic-character-stats.html"
AUTHORS_BEASTS = "http://therionproject.blogspot.com/2010/07/first-draft-beasts.html"

Amount = Annotated[int, Field(ge=0, le=999)]
Modifier = Annotated[int, Field(ge=-99, le=99)]
Rounds = Annotated[int, Field(ge=1, le=99)]
Stat = Literal["strength", "agility", "fortitude", "psyche"]
Bonus = Literal["Initiative", "Dodge", "Armour", "Mystic Armour", "Damage"]


class Poison(StrictModel):
    damage: Amount = Field(default=2, title="Damage each round")
    rounds: Rounds = Field(default=5, title="Rounds")
    effect: Literal["none", "paralysis", Stat] = Field(
        default="none",
        title="While it lasts",
        json_schema_extra=about(
            labels={
                "none": "Nothing more",
                "paralysis": "Paralysis",
                "strength": "Loss of Strength",
                "agility": "Loss of Agility",
                "fortitude": "Loss of Fortitude",
                "psyche": "Loss of Psyche",
            }
        ),
    )
    loss: Annotated[int, Field(ge=1, le=20)] = Field(
        default=1,
        title="Points of a stat lost",
        json_schema_extra=about(counts_if={"effect": list(get_args(Stat))}),
    )

    @cached_property
    def a_round_later(self) -> "Poison":
        return self.model_copy(update={"rounds": self.rounds - 1})


class Weapon(BodilyItem):
    kind: Literal["weapon"] = "weapon"
    damage: Amount = Field(default=1, title="Damage")
    ranged: bool = Field(default=False, title="Ranged or thrown")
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


class Companion(Boon):
    kind: Literal["companion"] = "companion"


class Charm(Boon):
    """An enchanted item, which works for as long as it is carried."""

    kind: Literal["charm"] = "charm"


class Spell(Item):
    kind: Literal["spell"] = "spell"
    does: Literal["harm", "heal", "bless", "curse"] = Field(
        default="harm",
        title="It",
        json_schema_extra=about(
            labels={
                "harm": "Deals magical damage to a foe",
                "heal": "Heals an ally",
                "bless": "Raises an ally’s figure",
                "curse": "Lowers a foe’s figure",
            }
        ),
    )
    amount: Amount = Field(default=1, title="By")
    figure: Bonus = Field(
        default="Armour",
        title="Figure raised or lowered",
        json_schema_extra=about(counts_if={"does": ["bless", "curse"]}),
    )
    rounds: Rounds | None = Field(
        default=None, title="For rounds", description="Leave empty for the whole fight."
    )

    @property
    def is_natural(self) -> bool:
        return True

    @property
    def modifier(self) -> int:
        return -self.amount if self.does == "curse" else self.amount


class Remedy(Item):
    """A healing item, used up in one turn."""

    kind: Literal["remedy"] = "remedy"
    heals: Amount = Field(default=4, title="Heals")


BARE_HANDS = Weapon(name="Bare hands", damage=1, natural=True)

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
            Weapon(name="Spear", damage=5, ranged=True),
            Armour(name="Leather", armour=2),
            Armour(name="Buff jacket", armour=3),
            Armour(name="Scale", armour=4),
            Armour(name="Maille", armour=6),
            Armour(name="Breastplate", armour=8),
            Armour(name="Full plate", armour=10),
        )
    ),
    *(
        item.listed("author", AUTHORS_BEASTS)
        for item in (
            Companion(name="Felid", initiative=1),
            Companion(name="Avian", initiative=1),
            Companion(name="Canid", armour=1),
            Companion(name="Reptilian", armour=2),
            Companion(name="Ungulate", dodge=10),
        )
    ),
    *(
        item.listed("house")
        for item in (
            Weapon(name="Envenomed knife", damage=2, skill="Knife", poison=Poison()),
            Charm(name="Warding amulet", mystic_armour=2),
            Spell(name="Witchfire", does="harm", amount=5),
            Spell(name="Knit flesh", does="heal", amount=3),
            Spell(name="Barkskin", does="bless", amount=2, figure="Armour", rounds=3),
            Spell(name="Rust", does="curse", amount=2, figure="Armour", rounds=3),
            Remedy(name="Healing draught", heals=5),
        )
    ),
)
