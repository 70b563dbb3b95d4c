"""The rules of streamlined hit locations in brief."""

from combat.rules import ReferenceTable, Section
from combat.rules.systems.stance import checks, pool
from combat.rules.systems.stance.body import HUMAN
from combat.rules.systems.stance.harm import LOCATION_ROLL
from combat.rules.systems.stance.items import CATALOGUE, Armour, Weapon
from combat.rules.systems.stance.placing import DAMAGE_TIER, TIER_TAKEN
from combat.rules.systems.stance.tiers import NUMERALS, TIER_OF_FACE, VERBS

_ITEMS = [listing.item for listing in CATALOGUE]
_GAINS = [pool.TEAMMATE, pool.HAMPERED, pool.INJURED, pool.OUTCLASSED, pool.HIGHER_STANCE]
_LOSSES = [pool.POOR_FOOTING, pool.INJURED_ARM, pool.SHIELD]


def _faces(tier: int) -> str:
    return " or ".join(str(face) for face, own in TIER_OF_FACE.items() if own == tier)


REFERENCE = (
    Section(
        "stance",
        "Stance and turns",
        [
            "Nobody rolls initiative. In each round, turns go in order of Stance, highest first.",
            "A starting character has 3 Stance. It pays for lunges and for lessening blows.",
            "To retreat is to give up a turn and recover all Stance. It may not be possible, or "
            "may leave him at a disadvantage.",
        ],
        terms=["Stance", "full", "spent"],
    ),
    Section(
        "turns",
        "Ties, retreats and flight",
        [
            "The order is fixed as each round begins, by the Stance that each fighter has left. "
            "Lots drawn once for the fight break ties. All Stance comes back between fights.",
            "Foes can still attack one who retreats. The GM can bar his retreat, or have it leave "
            "him hampered until he next acts. He can neither retreat nor flee if his retreat is "
            "barred, if all his legs are disabled, or if a condition forbids him to move.",
            "If the GM makes a declared attack impossible, its maker chooses again, and a lunge "
            "costs him nothing.",
        ],
        origin="house",
    ),
    Section(
        "pool",
        "The pool",
        [
            "An attack starts with two dice. Small dice match more often; big ones hit harder.",
            "Each of three advantages adds a die: fighting with a teammate; a foe who is "
            "unbalanced or hampered; and a foe who is injured, less trained or demoralised.",
            "Each of three obstructions takes one away: poor footing or visibility, an injured "
            "fighting arm, and the foe’s shield.",
        ],
        [
            ReferenceTable(
                "Kinds of attack",
                ["Attack", "Dice", "Weapon"],
                [
                    [kind.title(), f"d{sides}", "heavy only" if kind == "heavy" else "any"]
                    for kind, sides in pool.SIDES.items()
                ],
            )
        ],
        switches=["stance_advantage"],
        terms=[pool.POOL, pool.DICE, "base", *_GAINS, *_LOSSES],
    ),
    Section(
        "counting",
        "Counting the dice",
        [
            "A teammate counts if he is still in the fight, last attacked this foe, and has not "
            "retreated since. A shield can be carried with any weapon, but needs its own arm.",
            "A fighter can spend his turn to unbalance a foe in melee, with no roll. The foe is "
            "hampered until his turn after next, or until he retreats.",
            "Roundkeeper counts what it can see, and the attacker or the GM ticks the rest. The "
            "attacker’s conditions and his foe’s add or take more, but no more than "
            f"{pool.MOST_DICE} dice are thrown.",
            "A lunge needs two dice or more. Any two alike are a double and any three a triple, "
            "whether or not the kept die is among them. The blow is placed with the dice in view.",
        ],
        switches=["small_pool", "both_hands"],
        terms=["only die", "lowest", pool.AGAINST],
        origin="house",
    ),
    Section(
        "missiles",
        "Missiles",
        [
            "A bow or a sling makes a standard attack. A crossbow makes a heavy one, and then "
            "takes a turn to reload. Nobody can lunge with a missile. The defender directs it, "
            "and spends Stance on it, as he would a blow.",
        ],
        origin="house",
    ),
    Section(
        "ground",
        "On a field",
        [
            "An attack from behind or out of hiding gains a die. A missile loses one if the foe is "
            "in cover, and one if a foe is on the archer. Whoever attacks from a rough place has "
            "poor footing. A teammate counts only if he is in the foe’s place.",
            "These dice count like any others. So a pool that is cut to one die throws no "
            "doubles, but that die runs higher, unless the house rule on small pools says not.",
            "A retreat falls back one step, if there is a place to go with no foe in it. Nobody "
            "can retreat in a tight place. One disabled leg halves a fighter’s pace, and with "
            "none left he cannot move.",
        ],
        terms=[pool.FROM_BEHIND, pool.FROM_HIDING, pool.COVER, pool.BESET],
        origin="house",
    ),
    Section(
        "roll",
        "The roll",
        [
            "Keep the second highest die: of 6, 4 and 2, that is the 4. A lunge costs 1 Stance "
            "before the roll and keeps the highest.",
            "The defender chooses where the blow lands. On a double the attacker chooses, and on "
            "a triple the blow also ignores armour.",
        ],
        terms=[pool.ROLL, pool.KEPT, "second highest", "highest"],
    ),
    Section(
        "damage",
        "Damage and armour",
        [
            "The kept die gives a tier. Armour on the location lowers it, and the defender can "
            "spend Stance to lower it more, a tier for each point.",
            "A second wound to a location always raises its tier.",
            "Heavy armour is dear. Few soldiers have more of it than a breastplate and a helmet.",
        ],
        [
            ReferenceTable(
                "Tiers",
                ["Tier", "Kept die", *(edge.title() for edge in VERBS)],
                [
                    [numeral, _faces(tier), *(verbs[tier - 1] for verbs in VERBS.values())]
                    for tier, numeral in NUMERALS.items()
                ],
            ),
            ReferenceTable(
                "Armour",
                ["Armour", "Tiers taken off"],
                [[item.name, item.tiers] for item in _ITEMS if isinstance(item, Armour)],
            ),
            ReferenceTable(
                "Weapons",
                ["Weapon", "Wounds", "Heavy", "Range in paces"],
                [
                    [item.name, item.edge, "yes" if item.heavy else "no", item.range or "melee"]
                    for item in _ITEMS
                    if isinstance(item, Weapon)
                ],
                "house",
            ),
        ],
        terms=[
            *(DAMAGE_TIER, "from the kept die", TIER_TAKEN, "dealt", "armour", "Stance spent"),
            *("effects", "blow", "Wound", "repeat damage"),
        ],
    ),
    Section(
        "wounds",
        "What wounds do",
        [
            "No attack misses, but below tier I there is no wound. Stance works even against a "
            "triple. A wounded location goes up one tier, or to the new blow’s if that is higher.",
            "Any wound from tier III up makes a fighter injured, and costs him a die if it is to "
            "his weapon arm.",
            "At tier IV a limb is disabled, and only an attacker can choose it. Losing the off arm "
            "loses the shield. Losing the weapon arm moves the weapon to the other hand, in "
            "place of any shield and still a die short. Losing both ends his fight.",
            "He is also out with tier IV on a vital location, with tier V anywhere, or when his "
            "tiers add up to his wound limit, usually 8. Tier V on a vital location kills.",
            "A creature’s sheet lists its own locations, and marks any that are vital, that "
            "hold or are its weapons, or that are its legs. One that is marked as a part it can "
            "lose is lost at tier V, and the creature fights on. Those tiers still count towards "
            "its wound limit.",
        ],
        [
            ReferenceTable(
                "A human’s locations",
                ["Location", "Vital"],
                [[location.name, "yes" if location.vital else "no"] for location in HUMAN],
                "house",
            )
        ],
        terms=["Wound tiers", *(location.name for location in HUMAN)],
        origin="house",
    ),
    Section(
        "powers",
        "Powers and checks",
        [
            "A power that must hit throws the attacker’s pool as d6s, never fewer than one, and "
            f"lands if any shows {checks.LANDS_ON} or more. Its harm is a tier, on a location "
            "that is rolled for. The victim cannot direct it or spend Stance on it. Healing takes "
            "tiers one by one from whichever wound is worst.",
            f"A check is 2d6 and a bonus, against {checks.ORDINARY}. Each grade of difficulty "
            f"moves that by {checks.HARDER}. Footwork adds the Stance that he has left, Nerve his "
            "full Stance, and Toughness half of the tiers that he has to spare.",
        ],
        terms=[
            *(LOCATION_ROLL, checks.CHECK, checks.CHECK_ROLL, checks.CHECK_TARGET),
            *("ordinary", "difficulty", *checks.BONUSES),
        ],
        origin="house",
    ),
    Section(
        "healing",
        "Healing",
        [
            "Wounds of tiers I to III all mend together, a tier for each week of rest. A worse one "
            "waits on the GM: it may start to mend, leave a limb disabled, heal, or prove fatal.",
        ],
        origin="house",
    ),
)
