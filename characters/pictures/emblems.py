"""The emblems in static/img/emblems.svg, and the face of someone with or without a portrait."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from characters.pictures.models import picture_url

# fmt: off
Emblem = Literal[
    "sword", "axe", "spear", "club", "archer", "shield", "knight", "chief", "rider",
    "caster", "healer", "rogue", "stranger", "goblin", "giant", "brute", "demon", "undead",
    "ghost", "golem", "wolf", "bear", "cat", "boar", "horse", "rat", "bird", "serpent",
    "lizard", "dragon", "hydra", "spider", "insect", "tentacle", "ooze", "plant",
]
# fmt: on
EmblemChoice = Literal["", Emblem]
"""With none chosen, one is guessed."""
EMBLEMS: tuple[Emblem, ...] = get_args(Emblem)

# What someone is comes before what he does: a goblin archer is a goblin.
_KINDS: dict[Emblem, str] = {
    "undead": "skeleton zombie ghoul wight lich mummy vampire corpse revenant draugr",
    "ghost": "wraith spectre specter phantom spirit shade banshee shadow myrddraal",
    "demon": "devil fiend imp",
    "golem": "construct automaton statue robot elemental gargoyle",
    "hydra": "",
    "dragon": "drake wyrm wyvern",
    "brute": "minotaur trolloc bull ox beastman satyr",
    "wolf": "wolves hound dog darkhound jackal fox warg werewolf hyena",
    "bear": "bronth owlbear",
    "cat": "lion lioness tiger panther leopard lynx chimera manticore",
    "boar": "pig hog sow",
    "horse": "pony steed stallion mare mule unicorn",
    "rat": "mouse weasel",
    "bird": "eagle hawk raven crow owl falcon vulture griffin harpy roc",
    "serpent": "snake adder viper cobra python worm eel",
    "lizard": "crocodile basilisk salamander ridgeback",
    "spider": "scorpion crab",
    "insect": "ant beetle wasp bee swarm locust centipede cleash",
    "tentacle": "kraken octopus squid fish shark",
    "ooze": "slime jelly blob pudding",
    "plant": "tree treant vine fungus dryad",
    "giant": "ogre troll cyclops titan ettin",
    "chief": "chieftain king queen captain lord lady warlord prince princess boss",
    "goblin": "hobgoblin kobold orc gremlin bugbear",
    "caster": "wizard witch mage sorcerer sorceress warlock shaman necromancer druid",
    "healer": "priest priestess cleric monk nun physician",
    "rider": "horseman cavalry lancer outrider",
    "knight": "paladin champion whitecloak",
    "rogue": "thief cutpurse footpad assassin bandit spy",
    "archer": "bowman crossbowman hunter ranger",
    "spear": "spearman pikeman",
    "shield": "guard guardsman sentry",
}
_WEAPONS: dict[Emblem, str] = {
    "archer": r"bow|sling",
    "axe": r"axe|\bax\b|hatchet|halberd",
    "spear": r"spear|pike|lance|pole\b|polearm|javelin|trident|glaive",
    "sword": r"sword|sab(re|er)|rapier|scimitar|blade|cutlass|katana",
    "rogue": r"knife|dagger|dirk",
    "caster": r"wand",
    "club": r"club|cudgel|mace|maul|hammer|flail|staff|star",
    "serpent": r"fang",
    "boar": r"tusk",
    "cat": r"claw",
    "wolf": r"bite|jaws",
    "bird": r"beak|talon",
    "insect": r"sting",
    "tentacle": r"tentacle",
    "brute": r"horn",
}
_NAMED = {word: emblem for emblem, words in _KINDS.items() for word in (emblem, *words.split())}
_RANKS = {emblem: rank for rank, emblem in enumerate(_KINDS)}
_HELD = re.compile("|".join(f"(?P<{emblem}>{words})" for emblem, words in _WEAPONS.items()))


@dataclass(frozen=True)
class Face:
    emblem: str
    portrait: str
    """Its address, or empty."""

    @staticmethod
    def of(name: str, holds: str, emblem: str = "", portrait: str | None = None) -> "Face":
        """With no emblem chosen, the name and the weapon in hand suggest one."""
        return Face(emblem or guessed(name, holds), picture_url(portrait))


def guessed(name: str, holds: str) -> str:
    words = re.findall(r"\w+", name.casefold())
    if named := [_NAMED[word] for word in words if word in _NAMED]:
        return min(named, key=_RANKS.__getitem__)
    held = _HELD.search(holds.casefold())
    return (held and held.lastgroup) or "stranger"
