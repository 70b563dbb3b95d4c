"""The foes of the Greenway. The wild beasts are the author's, and the rest are house."""

from dataclasses import replace
from typing import Any

from combat.rules import Sample, beast, foe, power
from combat.rules.systems.therion.items import BEASTS, Beast
from combat.rules.systems.therion.sheet import modifier_of

Scores = tuple[int, int, int, int]


def scored(scores: Scores, **rest: Any) -> dict[str, Any]:
    return dict(zip(("strength", "agility", "fortitude", "psyche"), scores, strict=True)) | rest


def _armed(scores: Scores, weapon: str, skill: int, dodge: int = 0, **rest: Any) -> dict[str, Any]:
    skills = {weapon: skill} | ({"Dodge": dodge} if dodge else {})
    return scored(scores, weapon=weapon, skills=skills, **rest)


def _natural(name: str, damage: int, **rest: Any) -> dict[str, Any]:
    return {"name": name, "damage": damage, "natural": True, **rest}


def _creature(
    scores: Scores, weapon: dict[str, Any], skill: int, hit_points: int, **rest: Any
) -> dict[str, Any]:
    skills = {weapon["name"]: skill}
    return scored(scores, weapon=weapon, skills=skills, hit_points=hit_points, **rest)


def _hide(name: str, armour: int) -> dict[str, Any]:
    return {"name": name, "armour": armour, "natural": True}


def _wild(name: str, kind: Beast, emblem: str, pace: int, notes: str) -> Sample:
    sheet = scored(
        kind.scores,
        skills={"Dodge": kind.dodge // 5 - modifier_of(kind.scores[1])},
        weapon=_natural("Tooth and claw", 5),
        armour=_hide(f"{name} hide", kind.armour),
        base_chance=50,
        pace=pace,
    )
    wild = beast(f"Wild {name.lower()}", emblem, notes, sheet)
    return replace(wild, origin="author")


COLD_TOUCH = _natural(
    "Cold touch", 6, magical=True, poison={"damage": 0, "rounds": 2, "effect": "paralysis"}
)

# fmt: off
COMMON = (
    foe("Footpad", "rogue", "Wants your purse, and no trouble.",
        _armed((2, 2, 1, 1), "Knife", 1), "cautious"),
    beast("Wolf", "wolf", "Quick, and never alone.",
          _creature((2, 4, 2, 1), _natural("Bite", 4), 2, 8, pace=4)),
    foe("Bandit", "rogue", "A deserter who kept his sword.",
        _armed((2, 2, 2, 2), "Longsword", 1, armour="Leather")),
    foe("Poacher", "archer", "Would rather shoot from the trees than be seen.",
        _armed((2, 4, 2, 2), "Bow", 2, carried=["Knife"]), "cautious"),
    foe("Hawk warden", "archer", "A fine shot, and linked to the bird that finds her marks.",
        _armed((2, 4, 2, 3), "Bow", 2, armour="Leather", companion="Avian",
               carried=["Shortsword"])),
    foe("Bandit chief", "chief", "Better armed than his men, and he knows it.",
        _armed((4, 3, 4, 3), "Axe", 3, 2, armour="Scale")),
    foe("Hedge sorcerer", "caster", "Rusts your armour, and has Mana for two great blasts.",
        _armed((1, 3, 2, 5), "Knife", 1, carried=["Powerblast", "Rust"]), "cautious"),
    foe("Grove tender", "healer", "Snares intruders in brambles, and heals her own side.",
        _armed((2, 3, 3, 5), "Knife", 1, carried=["Bramble snare", "Advanced Healing"]),
        "cautious"),
    beast("Marsh adder", "serpent", "The bite is slight. The venom is not.",
          _creature((2, 5, 1, 1), _natural("Fangs", 4, poison={"damage": 3, "rounds": 5}), 3, 5,
                    pace=1), "aggressive"),
    foe("Bog lantern", "ghost", "A drifting light that blinds, and burns through any armour.",
        _creature((1, 8, 1, 5), _natural("Pale flame", 6, magical=True), 3, 5, pace=3,
                  carried=["Marsh light"])),
    foe("Barrow wight", "undead", "Armour is no help against its touch, which freezes the limbs.",
        _creature((3, 3, 6, 7), COLD_TOUCH, 4, 30, armour="Scale"), "aggressive"),
)

WILD = tuple(
    _wild(name, BEASTS[name], emblem, pace, notes)
    for name, emblem, pace, notes in (
        ("Felid", "cat", 4, "A hunting cat that nobody has linked."),
        ("Canid", "wolf", 4, "A hound without a master, and hard to hit."),
        ("Avian", "bird", 6, "A bird of prey. Most blows meet only air."),
        ("Ungulate", "horse", 4, "Hoofed, strong and nimble."),
        ("Reptilian", "lizard", 2, "Scaled and hardy, and poor at dodging."),
        ("Ursid", "bear", 3, "The strongest of the beasts that can be linked."),
        ("Draco", "dragon", 4, "A small dragon, with the thickest hide of the eight."),
        ("Gryph", "bird", 6, "Half eagle and half cat, and as quick as either."),
    )
)

BOSSES = (
    foe("Bear lord", "chief", "Linked to a bear. He has its roar, and its paw follows his axe.",
        _armed((5, 3, 5, 3), "Axe", 3, armour="Scale", companion="Ursid", hit_points=16, carried=[
            "Beast’s roar", power("Bear’s paw", when="further", harm=7, lands="attack")]),
        "aggressive", retinue={"Bandit": 2, "Poacher": 1}),
    foe("Mire hag", "caster", "Brings hail and blasts, and the bog gives her back once.",
        _creature((5, 4, 5, 12), _natural("Iron nails", 8), 6, 40, armour=_hide("Caked mud", 4),
                  carried=["Hailstorm", "Powerblast",
                           power("Out of the mire", when="fall", heal=20, uses=1)]),
        "aggressive", retinue={"Bog lantern": 1}),
    foe("Elder draco", "dragon", "Too old to link. It breathes fire, and lashes with its tail.",
        _creature((7, 3, 8, 5), _natural("Great jaws", 9), 5, 52, pace=4,
                  armour=_hide("Old scales", 4), carried=[
            power("Fiery breath", harm=9, whom="place_foes", range=20, check="Agility",
                  recharge=4),
            power("Lashing tail", when="further", harm=6, condition="Prone", lands="attack",
                  recharge=2)]),
        "aggressive", retinue={"Wild reptilian": 2}, wits="simple"),
)
# fmt: on

BESTIARY = (*COMMON, *WILD, *BOSSES)
