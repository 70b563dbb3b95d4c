"""The foes of the Bronze Coast. All of these figures are house."""

from collections.abc import Sequence
from typing import Any

from combat.rules import beast, foe, power


def _sheet(stance: int, wound_limit: int, weapon: object, **rest: Any) -> dict[str, Any]:
    return {"stance": stance, "wound_limit": wound_limit, "weapon": weapon, **rest}


def _natural(name: str, edge: str = "piercing", *, heavy: bool = False) -> dict[str, Any]:
    return {"name": name, "edge": edge, "heavy": heavy, "natural": True}


def _body(
    vital: list[str], wields: list[str], others: list[str], *, leg: str, spare: Sequence[str] = ()
) -> list[dict[str, Any]]:
    return [
        {"name": name, "vital": name in vital, "wields": name in wields, "leg": name == leg}
        | {"spare": name in spare}
        for name in dict.fromkeys([*vital, *wields, *others])
    ]


def _all_over(armour: object, but: str = "") -> dict[str, object]:
    parts = "head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"
    return {part: armour for part in parts if part != but}


SOLDIER = {"torso": "Heavy", "head": "Light"}
HIDE = {"name": "Thick hide", "tiers": 1, "natural": True}
SCALES = {"name": "Scales", "tiers": 2, "natural": True}
BRONZE = {"name": "Cast bronze", "tiers": 2, "natural": True}

FOUR_LEGS = _body(["Head", "Body"], ["Head"], ["Forelegs", "Hind legs"], leg="Hind legs")
WINGED = _body(["Head", "Body"], ["Head", "Legs"], ["Wings"], leg="Wings")
SERPENT = _body(["Head"], ["Head"], ["Coils", "Tail"], leg="Coils")
CENTAUR = _body(["Head", "Chest"], ["Arms"], ["Barrel", "Forelegs", "Hind legs"], leg="Hind legs")
BOAR = _body(["Head", "Belly"], ["Head"], ["Shoulders", "Haunches"], leg="Haunches")
HEADS = ["Great head", "Left head", "Right head"]
HYDRA = _body(["Breast"], HEADS, ["Coils", "Tail"], leg="Coils", spare=HEADS[1:])

# fmt: off
PEOPLE = (
    foe("Cattle thief", "rogue", "Came for the herd, and not for a fight.",
        _sheet(0, 3, "Dagger"), "cautious"),
    foe("Raider", "sword", "Off the black ships, with a sword and no armour.",
        _sheet(1, 4, "Sword")),
    foe("Hill slinger", "archer", "A goatherd who can hit a wolf at forty paces.",
        _sheet(1, 3, "Sling", carried=["Dagger"]), "cautious"),
    foe("Island archer", "archer", "Hired by the season, and paid to stay out of reach.",
        _sheet(2, 4, "Bow", armour={"torso": "Light"}, carried=["Dagger"]), "cautious"),
    foe("Net fighter", "spear", "A tunny fisher. First comes the net, and then the spear.",
        _sheet(2, 5, "Spear", carried=["Cast net"])),
    foe("Ship’s captain", "chief", "First over the side, in the best of last summer’s plunder.",
        _sheet(2, 6, "Axe", armour={"torso": "Heavy"})),
    foe("Palace spearman", "spear", "Drilled, paid and well covered.",
        _sheet(2, 6, "Spear", shield="Shield", armour=SOLDIER)),
    foe("Temple singer", "healer", "Her paean heartens her side, and her hymn closes a wound.",
        _sheet(1, 4, "Dagger", carried=["Paean", "Healing hymn"]), "cautious"),
    foe("Storm priest", "caster", "Shakes the ground, and calls down bolts that no armour turns.",
        _sheet(2, 5, "Mace", carried=["Thunderbolt", "Earthshaker"]), "cautious"),
    foe("Crossroads witch", "caster", "Frightens with a look, and throws fire from a pot.",
        _sheet(1, 4, "Dagger", carried=["Evil eye", "Pot of embers"]), "cautious"),
    foe("Bronze champion", "knight",
        "Plated from crown to knee. Gang up on him, and hope for a triple.",
        _sheet(4, 10, "Poleaxe",
               armour=_all_over("Heavy") | {"left_leg": "Light", "right_leg": "Light"})),
)

CREATURES = (
    beast("Mountain wolf", "wolf", "Faster than a man, and drags down what it bites.",
          _sheet(1, 3, _natural("Jaws"), locations=FOUR_LEGS, pace=4, carried=[
              power("Drag down", when="hit", condition="Prone", check="Footwork")])),
    beast("Wild boar", "boar", "Takes blows on its shoulders, and keeps coming.",
          _sheet(1, 6, _natural("Tusks"), locations=BOAR, armour={"shoulders": HIDE}, pace=3),
          "aggressive"),
    beast("Marsh serpent", "serpent", "Bites to get a grip, and then throws its coils.",
          _sheet(1, 4, _natural("Hooked teeth"), locations=SERPENT, pace=1, carried=[
              power("Coils", when="hit", condition="Held", check="Toughness")])),
    beast("Cave lion", "cat", "Follows its bite with its claws.",
          _sheet(3, 7, _natural("Jaws"), locations=FOUR_LEGS, pace=4, carried=[
              power("Raking claws", when="further", harm=2, lands="attack")]), "aggressive"),
    foe("Harpy", "bird", "Drops out of the sun with a shriek that unnerves.",
        _sheet(3, 3, _natural("Talons", "cutting"), locations=WINGED, pace=5, carried=[
            power("Shriek", when="round", condition="Frightened", check="Nerve", uses=1)])),
    foe("Centaur", "horse", "Shoots from afar, and outruns whoever comes for him.",
        _sheet(2, 7, "Bow", locations=CENTAUR, pace=4, carried=["Mace"]), "cautious"),
    foe("Sown warrior", "undead", "Sprang armed from a dragon’s tooth, and gets up again once.",
        _sheet(0, 3, "Spear", shield="Shield", carried=[
            power("Spring up", when="fall", heal=3, uses=1)]), "aggressive"),
    foe("Minotaur", "brute", "Swings an axe, and tosses with his horns whoever is left standing.",
        _sheet(2, 10, "Poleaxe", armour={"head": HIDE, "torso": HIDE}, pace=3, carried=[
            power("Toss", when="further", harm=3, condition="Prone", lands="attack", recharge=2)]),
        "aggressive"),
)

BOSSES = (
    foe("Sea king", "chief", "Lord of the black ships. His sweep meets three, and he rises once.",
        _sheet(4, 14, "Greatsword", armour=_all_over("Light") | {"head": "Heavy", "torso": "Heavy"},
               carried=["War cry", "Sweeping blow",
                        power("Too proud to fall", when="fall", heal=4, uses=1)]),
        retinue={"Raider": 2, "Hill slinger": 2}),
    foe("Bronze colossus", "golem", "All bronze but for the left leg. It bursts as it falls.",
        _sheet(4, 20, _natural("Bronze fists", "blunt", heavy=True), pace=1,
               armour=_all_over(BRONZE, but="left_leg"), carried=[
            power("Stamp", when="round", harm=3, condition="Prone", whom="place_foes",
                  check="Footwork", recharge=3),
            power("Molten ichor", when="fall", harm=2, meets="nothing", whom="place",
                  check="Footwork")]),
        "aggressive", retinue={"Sown warrior": 4}),
    foe("Hydra", "hydra", "Three heads, and it can spare two. Its wounds close as you watch.",
        _sheet(5, 18, _natural("Fangs", heavy=True), locations=HYDRA,
               armour=dict.fromkeys(("breast", "coils", "tail"), SCALES)
               | dict.fromkeys(("great_head", "left_head", "right_head"), HIDE), carried=[
            power("Second bite", when="further", harm=3, lands="attack"),
            power("Regrowth", when="round", heal=1)]),
        "aggressive", retinue={"Marsh serpent": 2}),
)
# fmt: on

BESTIARY = (*PEOPLE, *CREATURES, *BOSSES)
