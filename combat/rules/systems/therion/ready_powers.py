"""The catalogue's powers that no spell's shorter form can say. All are house."""

from typing import Any

from combat.rules import power
from combat.rules.systems.therion.magic import MANA


def _spell(name: str, mana: int, **fields: Any) -> dict[str, Any]:
    return power(name, counter=MANA, price=mana, **fields)


# fmt: off
POWERS = (
    _spell("Hailstorm", 5, harm=6, meets="mystic_armour", whom="place_foes", range=40,
           check="Agility"),
    _spell("Bramble snare", 2, condition="Held", range=30, check="Strength"),
    _spell("Marsh light", 3, condition="Blinded", whom="foes", range=30, check="Psyche"),
    _spell("Healing rain", 4, heal=3, whom="place_allies", range=20),
    power("Beast’s roar", when="round", condition="Frightened", whom="place_foes",
          check="Psyche", uses=1),
    power("Pounce", when="hit", condition="Prone", check="Strength", recharge=3),
)
# fmt: on
