"""The foes of the road to Ardoth, from SkyRealms' world. All of these figures are house."""

from typing import Any

from combat.rules import beast, foe, power
from combat.rules.systems.jorune.ready_powers import MAJOR, MINOR
from combat.rules.systems.jorune.sheet import LOCATIONS


def armed(weapon: str, rank: int, **rest: Any) -> dict[str, Any]:
    return {"weapon": weapon, **rest, "skills": {weapon: rank, **rest.get("skills", {})}}


def _creature(
    attack: int, defence: int, *attacks: dict[str, Any], body: dict[str, Any], **rest: Any
) -> dict[str, Any]:
    return {"creature": {"attack": attack, "defence": defence, "attacks": attacks, **body}, **rest}


def _attack(name: str, verb: str, damage: int, reach: int, limb: str = "") -> dict[str, Any]:
    return {"name": name, "verb": verb, "damage": damage, "reach": reach, "limb": limb}


def _chart(*zones: tuple[str, int, int, int]) -> dict[str, Any]:
    """Each is a name, the last face of the d20 that meets it, its size and its armour."""
    firsts = [1, *(last + 1 for _, last, _, _ in zones)]
    columns = "first", "name", "last", "size", "armour"
    rows = zip(firsts, zones, strict=False)
    return {"chart": [dict(zip(columns, (first, *zone), strict=True)) for first, zone in rows]}


def _all_over(armour: str) -> dict[str, str]:
    return dict.fromkeys(LOCATIONS, armour)


# fmt: off
RIDGEBACK = _chart(("Tail", 2, 1, 3), ("Hind legs", 5, 2, 2), ("Forelegs", 9, 2, 2),
                   ("Back", 15, 3, 5), ("Belly", 18, 3, 0), ("Head", 20, 1, 4))
TALMARON = _chart(("Tail", 2, 0, 0), ("Legs", 5, 0, 0), ("Wings", 12, 0, 0), ("Body", 18, 1, 1),
                  ("Head", 20, 0, 1))
THOMBO = _chart(("Hind legs", 5, 2, 1), ("Forelegs", 9, 2, 1), ("Body", 18, 3, 1),
                ("Head", 20, 1, 2))
CLEASH = _chart(("Legs", 5, 0, 3), ("Abdomen", 10, 0, 2), ("Thorax", 15, 0, 4), ("Arms", 18, 0, 3),
                ("Head", 20, 0, 4))
MATRIARCH = _chart(("Legs", 5, 3, 2), ("Abdomen", 10, 3, 0), ("Thorax", 15, 3, 3),
                   ("Arms", 18, 3, 2), ("Head", 20, 3, 3))
CORONDON = _chart(("Tail", 3, 3, 1), ("Legs", 7, 3, 1), ("Body", 14, 4, 1), ("Arms", 18, 3, 0),
                  ("Head", 20, 3, 2))

CREATURES = (
    beast("Pibber", "rat", "Small, timid and no danger unless cornered.",
          _creature(3, 8, _attack("Bite", "nips", -5, 0), body={"size": -3}), "cautious"),
    beast("Beagre", "wolf", "A scavenger that grows bold in a pack.",
          _creature(8, 8, _attack("Bite", "bites", -2, 0), body={"size": -1}, pace=3)),
    beast("Scragger", "lizard", "Leaps from cover, all legs and teeth.",
          _creature(11, 10, _attack("Claws", "rakes", -2, 1), _attack("Bite", "bites", 0, 0),
                    body={"size": -1}, pace=4), "aggressive"),
    beast("Wild talmaron", "bird", "Stoops from a great height, and bowls its prey over.",
          _creature(12, 12, _attack("Talons", "rakes", 1, 1, "Legs"), body=TALMARON, pace=6,
                    carried=[power("Stoop", when="hit", condition="Prone", check="Agility")])),
    beast("Bull thombo", "horse", "A beast of burden in a temper. It tramples now and then.",
          _creature(9, 7, _attack("Kick", "kicks", 3, 1, "Hind legs"), body=THOMBO, pace=3,
                    carried=[power("Trample", harm=MAJOR, whom="foes", check="Agility",
                                   recharge=4)])),
    beast("Ridgeback", "lizard", "A plated beast the size of a wagon. Go for the belly.",
          _creature(17, 12, _attack("Claws", "mauls", 4, 1, "Forelegs"),
                    _attack("Bite", "bites", 5, 0, "Head"), _attack("Tail", "lashes", 2, 2, "Tail"),
                    body=RIDGEBACK), "aggressive"),
    foe("Cleash warrior", "insect", "Shelled all over. Throws a burning capsule, and closes in.",
        _creature(12, 11, _attack("Hooks", "tears", 1, 1, "Arms"), body=CLEASH, carried=[
            power("Burning capsule", harm=MINOR, condition="Burning", range=20, check="Agility",
                  uses=1)]), "aggressive"),
)

PEOPLE = (
    foe("Thug", "club", "Paid by the bruise.", armed("Club", 9, armour={"body": "Thin leather"})),
    foe("Roadside slinger", "archer", "Stones first, and asks for your gemlinks afterwards.",
        armed("Sling", 9, skills={"Knife": 7}, carried=["Knife"]), "cautious"),
    foe("Woffen hunter", "wolf", "Runs down what his long bow has not stopped.",
        armed("Long bow", 12, skills={"Hand axe": 10}, race="woffen", strength=13, pace=3,
              carried=["Hand axe"])),
    foe("Pikeman", "spear", "Dangerous at the far end of the shaft.",
        armed("Pole arms", 11, skills={"Knife": 7}, strength=12, carried=["Knife"],
              armour={"head": "Steel plate", "body": "Chainmail"})),
    foe("Crugar skirmisher", "cat", "Quick on his feet, with a sword and one lightning dysha.",
        armed("Sword", 10, race="crugar", agility=16, pace=3, carried=["Lightning dysha"])),
    foe("Corastin bodyguard", "giant", "Twice your weight, and slow. His mace knocks you flat.",
        armed("Mace", 10, race="corastin", strength=20, agility=5, racial_damage=3, pace=1,
              armour=_all_over("Leather armour"),
              carried=[power("Flatten", when="hit", condition="Prone", check="Strength")])),
    foe("Renegade caji", "caster", "A muadra who weaves frost and bursting orbs for pay.",
        armed("Knife", 11, race="muadra", strength=7, carried=["Frost dysha", "Bursting orb"]),
        "cautious"),
    foe("Muadra mender", "healer", "Blinds his foes with a flash, and mends his friends.",
        armed("Staff", 8, race="muadra", strength=7, carried=["Flash orb", "Mending dysha"]),
        "cautious"),
    foe("Relic thief", "rogue", "Has three shots left in a blaster that he should not have.",
        armed("Knife", 10, armour={"body": "Thin leather"}, carried=["Earth-tec blaster"]),
        "cautious"),
    foe("Ramian raider", "sword", "Tall, silent and cased in grunder.",
        armed("Big sword", 15, race="ramian", strength=16, armour=_all_over("Grunder")),
        "aggressive"),
)

BOSSES = (
    foe("Ramian sea lord", "chief", "Cased in plate, and in a frenzy that shrugs off two falls.",
        armed("Big sword", 15, race="ramian", strength=16, armour=_all_over("Steel plate"),
              carried=[power("Frenzy", when="fall", heal=4, uses=2)]),
        "aggressive", retinue={"Thug": 2, "Roadside slinger": 1}),
    foe("Cleash matriarch", "insect", "Sprays a blinding mist, and her shell seals its own cracks.",
        _creature(16, 16, _attack("Scythes", "shears", 2, 1, "Arms"),
                  _attack("Mandibles", "bites", 1, 0, "Head"), body=MATRIARCH, carried=[
            power("Acrid mist", when="round", condition="Blinded", rounds=1, whom="place_foes",
                  check="Agility", recharge=4),
            power("Sealing shell", when="round", heal=1)]),
        retinue={"Cleash warrior": 1, "Beagre": 1}),
    foe("Corondon", "dragon", "Tall as a house, with a sweeping tail. It rears up once felled.",
        _creature(19, 18, _attack("Claws", "mauls", 4, 1, "Arms"),
                  _attack("Bite", "bites", 4, 1, "Head"), body=CORONDON, pace=3, carried=[
            power("Sweeping tail", when="further", harm=MINOR, condition="Prone", whom="foes",
                  check="Agility", recharge=2),
            power("Rears again", when="fall", heal=6, uses=1)]),
        "aggressive", retinue={"Scragger": 2, "Beagre": 1}),
)
# fmt: on

BESTIARY = (*CREATURES, *PEOPLE, *BOSSES)
