"""The foes of the Blightborder, from Robert Jordan's world. All of these figures are house."""

from typing import Any

from combat.rules import beast, foe, power


def _sheet(weapon: object, health: int, skills: dict[str, int], **rest: Any) -> dict[str, Any]:
    return {"weapon": weapon, "health": health, "skills": skills, **rest}


def _creature(
    name: str, damage: int, attack: int, skill: int, health: int, **rest: Any
) -> dict[str, Any]:
    weapon = {"name": name, "damage": damage, "attack": attack, "natural": True}
    return _sheet(weapon, health, {name: skill}, **rest)


def _hide(name: str, armour: int) -> dict[str, Any]:
    return {"name": name, "armour": armour, "natural": True}


BLACK_SWORD = {"name": "Black sword", "skill": "Blades", "damage": 6, "attack": 4, "defence": 3}

# fmt: off
PEOPLE = (
    foe("Cutpurse", "rogue", "Brave in an alley, and nowhere else.",
        _sheet("Knife", 50, {"Knives": 12, "Thrown knife": 10}, carried=["Thrown knife"]),
        "cautious"),
    foe("Darkfriend crossbowman", "archer", "Shoots from behind the others.",
        _sheet("Crossbow", 60, {"Crossbow": 16, "Knives": 10}, carried=["Knife"]), "cautious"),
    foe("Darkfriend guard", "shield", "A merchant’s man, with a second oath that he keeps quiet.",
        _sheet("Short-spear", 80, {"Spears": 18}, armour="Leather")),
    foe("Whitecloak", "knight", "Well drilled, and sure that you are a Darkfriend.",
        _sheet("Long Sword", 100, {"Blades": 24, "Spears": 20}, armour="Mail", carried=["Lance"])),
    foe("Whitecloak lancer", "rider", "Comes on horseback, and rides down whoever he wounds.",
        _sheet("Lance", 100, {"Spears": 24}, armour="Mail", pace=4, carried=[
            power("Ride down", when="hit", condition="Prone", check="Agility")]), "aggressive"),
    foe("Aiel spear", "spear", "Runs like a horse. If the veil is up, it is too late to talk.",
        _sheet("Short-spear", 100, {"Spears": 38, "Bow": 26}, pace=4, carried=["Bow"])),
    foe("Blademaster", "sword", "The heron on the blade is a fair warning.",
        _sheet("Sabre", 100, {"Blades": 50, "Unarmed Combat": 25}, armour="Leather")),
    foe("Wilder", "caster", "Never taught, and sets things alight when she is frightened.",
        _sheet("Knife", 60, {"Knives": 10}, carried=["Kindle", "Gale"]), "cautious"),
    foe("Damane", "caster", "Leashed, and trained to bring lightning and tear up the ground.",
        _sheet("Unarmed", 60, {"Unarmed Combat": 10}, carried=["Lightning", "Erupting earth"]),
        "cautious"),
    foe("Black sister", "caster", "Binds with Air, burns with Fire, and Heals those she needs.",
        _sheet("Knife", 80, {"Knives": 16}, carried=[
            "Fireball", "Healing weave",
            power("Tied-off bonds", when="round", condition="Held", range=30, check="Strength",
                  recharge=3)]),
        "cautious"),
)

CREATURES = (
    foe("Trolloc", "brute", "Hungry, and seldom alone.", _sheet("Cudgel", 70, {"Clubs": 18})),
    foe("Trolloc archer", "archer", "Its arrows are as long as a man’s leg, and badly aimed.",
        _sheet("Bow", 70, {"Bow": 14, "Clubs": 14}, carried=["Cudgel"])),
    foe("Gray Man", "stranger", "So ordinary that the eye slides off him, until the second stab.",
        _sheet("Knife", 70, {"Knives": 36}, carried=[
            power("Unseen stab", when="further", harm=40, check="Will", difficulty=1, uses=1)]),
        "aggressive"),
    foe("Draghkar", "demon", "Flies in by night. Its song holds you still for its kiss.",
        _creature("Talons", 2, 2, 20, 80, pace=5, carried=[
            power("Crooning", when="round", condition="Stunned", range=20, check="Will"),
            power("Kiss", when="hit", harm=25, meets="nothing")])),
    beast("Spying ravens", "bird", "The Dark One’s eyes, in a flock that goes for yours.",
          _creature("Beaks", 1, 4, 14, 30, pace=6, carried=[
              power("At the eyes", when="further", condition="Blinded", rounds=1,
                    check="Agility")])),
    beast("Wolf", "wolf", "Fast, and pulls down what it bites.",
          _creature("Jaws", 3, 3, 18, 45, pace=4, carried=[
              power("Hamstring", when="hit", condition="Prone", check="Agility")])),
    beast("Grolm", "lizard", "Three eyes, a beak, and a hide as good as plate.",
          _creature("Horny beak", 5, 1, 22, 120, armour=_hide("Grolm hide", 20), pace=3),
          "aggressive"),
    beast("Darkhound", "wolf", "As big as a pony, and it does not give up a trail.",
          _creature("Bite", 5, 4, 30, 140, pace=4), "aggressive"),
)

BOSSES = (
    foe("Myrddraal", "ghost", "Eyeless, quick as a snake and very slow to die. Its look is fear.",
        _sheet(BLACK_SWORD, 160, {"Blades": 30}, armour="Plate", pace=3, carried=[
            power("Eyeless gaze", when="round", condition="Frightened", range=20, check="Will"),
            power("Slow to die", when="fall", heal=60, uses=3)]),
        "aggressive", retinue={"Trolloc": 2}),
    foe("Dreadlord", "caster", "Fights with Fire and lightning. His ward raises him twice.",
        _sheet("Staff", 240, {"Polearms": 36}, armour="Mail", carried=[
            "Lightning", "Fireball",
            power("Dark ward", when="fall", heal=120, uses=2)]),
        retinue={"Trolloc": 4}),
    foe("Blight worm", "serpent", "Must be cut to pieces, and thrashes at everyone meanwhile.",
        _creature("Ringed maw", 5, 4, 26, 1200, armour=_hide("Rubbery hide", 5), pace=3, carried=[
            power("Thrash", when="round", harm=35, whom="place_foes", check="Agility",
                  recharge=2)]),
        "aggressive", retinue={"Spying ravens": 2}),
)
# fmt: on

BESTIARY = (*PEOPLE, *CREATURES, *BOSSES)
