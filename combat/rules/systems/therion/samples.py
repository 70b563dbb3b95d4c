"""A ready party and bestiary. The wild beasts are the author's, and the rest are house."""

from typing import Any

from combat.rules import Sample, Samples
from combat.rules.systems.therion.items import BEASTS, Beast
from combat.rules.systems.therion.sheet import modifier_of


def _sheet(scores: tuple[int, int, int, int], **rest: Any) -> dict[str, Any]:
    return dict(zip(("strength", "agility", "fortitude", "psyche"), scores, strict=True)) | rest


def _natural(name: str, damage: int, **rest: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, "natural": True, **rest}


def _wild(name: str, beast: Beast) -> Sample:
    dodge_skill = beast.dodge // 5 - modifier_of(beast.scores[1])
    sheet = _sheet(
        beast.scores,
        skills={"Dodge": dodge_skill},
        weapon=_natural("Tooth and claw", 5),
        armour={"name": f"{name} hide", "armour": beast.armour, "natural": True},
        base_chance=50,
    )
    return Sample(f"Wild {name.lower()}", "One of the author’s beasts, with nobody linked.", sheet)


PARTY = (
    Sample(
        "Mira",
        "A road warden with a grey hound.",
        _sheet(
            (3, 3, 3, 3),
            skills={"Longsword": 3, "Dodge": 1},
            weapon="Longsword",
            armour="Buff jacket",
            companion="Canid",
            carried=["Healing draught"],
        ),
    ),
    Sample(
        "Brannoch",
        "A woodcutter, slow to anger and slow to dodge.",
        _sheet((4, 2, 4, 2), skills={"Axe": 2}, weapon="Axe", armour="Leather"),
    ),
    Sample(
        "Ysolde",
        "A hunter whose hawk sees trouble first.",
        _sheet(
            (3, 5, 3, 3),
            skills={"Bow": 3, "Shortsword": 1, "Dodge": 1},
            weapon="Bow",
            armour="Leather",
            companion="Avian",
            carried=["Shortsword"],
        ),
    ),
    Sample(
        "Tamsin",
        "A hedge witch.",
        _sheet(
            (2, 3, 3, 5),
            skills={"Knife": 1, "Dodge": 1},
            weapon="Knife",
            carried=["Witchfire", "Knit flesh", "Barkskin"],
        ),
        emblem="caster",
    ),
)

BESTIARY = (
    Sample(
        "Footpad",
        "Wants your purse, and no trouble.",
        _sheet((2, 2, 1, 1), skills={"Knife": 1}, weapon="Knife"),
        "cautious",
    ),
    Sample(
        "Wolf",
        "Quick, and never alone.",
        _sheet((2, 4, 2, 1), skills={"Bite": 2}, weapon=_natural("Bite", 4), hit_points=8),
    ),
    Sample(
        "Bandit",
        "A deserter who kept his sword.",
        _sheet((2, 2, 2, 2), skills={"Longsword": 1}, weapon="Longsword", armour="Leather"),
    ),
    Sample(
        "Marsh adder",
        "The bite is slight. The venom is not.",
        _sheet(
            (2, 5, 1, 1),
            skills={"Fangs": 3},
            weapon=_natural("Fangs", 4, poison={"damage": 3, "rounds": 5}),
            hit_points=5,
        ),
        "aggressive",
    ),
    Sample(
        "Bandit chief",
        "Better armed than his men, and he knows it.",
        _sheet((4, 3, 4, 3), skills={"Axe": 3, "Dodge": 2}, weapon="Axe", armour="Scale"),
    ),
    Sample(
        "Barrow wight",
        "Armour is no help against its touch, which freezes the limbs.",
        _sheet(
            (3, 3, 6, 7),
            skills={"Cold touch": 4},
            weapon=_natural(
                "Cold touch",
                6,
                magical=True,
                poison={"damage": 0, "rounds": 2, "effect": "paralysis"},
            ),
            armour="Scale",
            hit_points=30,
        ),
        "aggressive",
    ),
    *(_wild(*beast) for beast in BEASTS.items()),
)

SAMPLES = Samples("The Greenway", PARTY, BESTIARY, "Toll at the ford", {"Bandit": 6})
