"""The foes of the Broken Marches. All of these figures are house."""

from typing import Any

from combat.rules import beast, foe, power


def graded(primary: str, secondary: str, **rest: Any) -> dict[str, Any]:
    grades = dict.fromkeys(primary.split(), "primary")
    return {"attributes": grades | dict.fromkeys(secondary.split(), "secondary"), **rest}


def _sheet(
    primary: str, secondary: str, weapon: object, fight: int = 0, shoot: int = 0, **rest: Any
) -> dict[str, Any]:
    skills = {"fight": fight, "shoot": shoot}
    return graded(primary, secondary, weapon=weapon, skills=skills, **rest)


def _natural(name: str, die: int) -> dict[str, Any]:
    return {"name": name, "die": die, "natural": True}


# fmt: off
CREATURES = (
    beast("Giant rat", "rat", "Bold only in a crowd.",
          _sheet("", "dex", _natural("Bite", 4), 2, wound_limit=2), "cautious"),
    foe("Goblin", "goblin", "Throws stones from behind a bigger goblin.",
        _sheet("", "dex", "Sling", shoot=1, carried=["Dagger"]), "cautious"),
    foe("Goblin hexer", "caster", "Dazzles one foe, and stings the rest through their armour.",
        _sheet("", "dex wil", "Dagger", shoot=1, carried=["Dazzle", "Witch dart"]), "cautious"),
    foe("Hobgoblin", "goblin", "Drilled to keep the line and the spear level.",
        _sheet("", "str con", "Spear", 1, armour="Leather")),
    foe("Hobgoblin captain", "chief", "Wears the best of what the company has taken.",
        _sheet("str", "con wil", "Sword", 2, armour="Mail", shield="Shield")),
    foe("Skeleton", "undead", "Brittle, slow, and past being afraid.",
        _sheet("", "str", "Short sword", 1, shield="Shield", wound_limit=2, movement=6),
        "aggressive"),
    foe("Ghoul", "undead", "A scratch from it can lock every joint.",
        _sheet("", "str con dex", _natural("Filthy nails", 6), 2, carried=[
            power("Grave chill", when="hit", condition="Stunned", check="CON")]), "aggressive"),
    beast("Grey wolf", "wolf", "Outruns you, and then pulls you off your feet.",
          _sheet("", "str dex", _natural("Jaws", 6), 1, wound_limit=3, movement=24, carried=[
              power("Drag down", when="hit", condition="Prone", check="STR")])),
    beast("Giant spider", "spider", "Webs its prey from a distance. The bite is venomous.",
          _sheet("dex", "str", _natural("Fangs", 6), 1, 1, movement=18, carried=[
              power("Web", condition="Held", range=10, lands="attack", uses=1),
              power("Venom", when="hit", harm=1, meets="nothing", check="CON")])),
    beast("Cave bear", "bear", "Whoever it mauls, it hugs.",
          _sheet("str con", "", _natural("Great paws", 10), 1, damage_resistance=5, movement=18,
                 carried=[power("Hug", when="hit", condition="Held", check="STR")]), "aggressive"),
    foe("Ogre", "giant", "Carries most of a tree.",
        _sheet("str con", "", {"name": "Tree trunk", "die": 12}, 2, damage_resistance=7,
               wound_limit=8), "aggressive"),
    foe("Troll", "giant", "Its wounds close each round, and it gets up once after it falls.",
        _sheet("str con", "", _natural("Long claws", 8), 2, damage_resistance=5, carried=[
            power("Knitting flesh", when="round", heal=1),
            power("Not dead yet", when="fall", heal=12, uses=1)]), "aggressive"),
)

PEOPLE = (
    foe("Brigand", "rogue", "A farmer until the second bad harvest.",
        _sheet("", "str", "Club", armour="Leather"), "cautious"),
    foe("Outlaw archer", "archer", "Knows every tree that overlooks the road.",
        _sheet("dex", "con", "Bow", shoot=1, armour="Leather", carried=["Dagger"]), "cautious"),
    foe("Hired crossbowman", "archer", "Wears mail, and can hit you from eighty paces.",
        _sheet("", "dex con str", "Crossbow", 0, 2, armour="Mail", carried=["Short sword"])),
    foe("Cult priest", "healer", "Blesses his flock, and patches up the useful ones.",
        _sheet("wil", "str con", "Mace", armour="Leather", carried=["Blessing", "Healing prayer"])),
    foe("Hedge wizard", "caster", "One sleep and one ball of fire, and then only a dagger.",
        _sheet("int", "wil dex", "Dagger", carried=["Slumber", "Ball of fire"]), "cautious"),
    foe("Robber knight", "knight", "All in plate, and one stroke runs on into the next.",
        _sheet("str", "con wil", "Sword", 2, armour="Plate", carried=["Cleave"])),
)

BOSSES = (
    foe("Chimera", "cat", "Lion, goat and serpent, and all three are hungry. It breathes fire.",
        _sheet("str dex con", "wil", _natural("Lion’s jaws", 10), 2, damage_resistance=10,
               wound_limit=10, movement=18, carried=[
            power("Goat’s horns", when="further", harm=7, lands="attack"),
            power("Serpent’s fangs", when="further", harm=1, meets="nothing", check="CON",
                  recharge=2),
            power("Fiery breath", harm=8, whom="place_foes", range=20, check="DEX", recharge=4)]),
        "aggressive", retinue={"Giant rat": 2}),
    foe("Barrow king", "undead", "Feeds on the wounds he gives, and must be felled three times.",
        _sheet("str con wil", "", "Great sword", 2, damage_resistance=6, wound_limit=5, carried=[
            "Dread",
            power("Drink life", when="hit", heal=1),
            power("Deathless", when="fall", heal=20, uses=2)]),
        "aggressive", retinue={"Skeleton": 3}, wits="simple"),
    foe("Marsh wyrm", "dragon", "Roars, breathes bile over all before it, and slowly heals.",
        _sheet("str con", "wil dex", _natural("Wyrm’s jaws", 12), 1, damage_resistance=8,
               wound_limit=10, movement=18, carried=[
            power("Burning bile", harm=8, whom="place_foes", range=20, check="DEX", recharge=4),
            power("Fearsome roar", when="round", condition="Frightened", whom="place_foes",
                  check="WIL", uses=1),
            power("Sloughing hide", when="round", heal=1)]),
        "aggressive", retinue={"Goblin": 2}),
)
# fmt: on

BESTIARY = (*CREATURES, *PEOPLE, *BOSSES)
