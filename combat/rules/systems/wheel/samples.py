"""A ready party, and its first encounter. All of these figures are house."""

from typing import Any

from combat.rules import Sample, Samples
from combat.rules.systems.wheel.bestiary import BESTIARY


def _sheet(weapon: object, armour: str | None, health: int = 100, **rest: Any) -> dict[str, Any]:
    return {"weapon": weapon, "armour": armour, "health": health, **rest}


PARTY = (
    Sample(
        "Jain",
        "A wanderer with a sabre, who has met Trollocs before.",
        _sheet("Sabre", "Leather", skills={"Blades": 40, "Unarmed Combat": 12}),
    ),
    Sample(
        "Kerene",
        "A Borderland soldier, steady behind her long sword.",
        _sheet("Long Sword", "Mail", skills={"Blades": 30, "Knives": 15}, carried=["Knife"]),
        emblem="knight",
    ),
    Sample(
        "Dannic",
        "A smith’s son. The axe was made for timber.",
        _sheet("Axe", "Mail", skills={"Axes": 27, "Unarmed Combat": 18}),
    ),
    Sample(
        "Elwy",
        "A shepherd, with a longbow for wolves and a staff for the rest.",
        _sheet("Bow", "Leather", skills={"Bow": 30, "Polearms": 24}, carried=["Quarterstaff"]),
    ),
)

SAMPLES = Samples("The Blightborder", PARTY, BESTIARY, "Trollocs in the keep", {"Trolloc": 6})
