"""Therion's switches."""

from pydantic import Field

from combat.rules import HouseRules, about
from combat.rules.systems.therion.items import AUTHORS_BEASTS
from combat.rules.systems.therion.magic import AUTHORS_MAGIC


class House(HouseRules):
    mystic_armour: bool = Field(
        default=True,
        title="Mystic Armour",
        description="Mystic Armour lessens magical damage. Without it, nothing does.",
        json_schema_extra=about("source"),
    )
    mystic_chance: bool = Field(
        default=False,
        title="Mystic Armour turns spells aside",
        description=(
            "Each point gives a 5% chance that a foe’s spell fails, and takes nothing off its "
            "damage. Magical weapons still meet it as armour."
        ),
        json_schema_extra=about("author", link=AUTHORS_MAGIC),
    )
    linked_beasts: bool = Field(
        default=False,
        title="Linked beasts",
        description=(
            "A companion’s modifiers add to its owner’s, and its hit points pool with his. "
            "Without it, he has only the bonus from their bond."
        ),
        json_schema_extra=about("author", link=AUTHORS_BEASTS),
    )
    damage_carries: bool = Field(
        default=False,
        title="Damage carries below 0",
        description=(
            "The felling blow takes its victim below 0 hit points, so common weapons kill nearly "
            "everyone they fell. Without it, that blow stops at 0 and he starts to bleed."
        ),
        json_schema_extra=about("house"),
    )

    @property
    def wards_by_chance(self) -> bool:
        return self.mystic_armour and self.mystic_chance
