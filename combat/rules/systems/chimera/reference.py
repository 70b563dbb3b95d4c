"""Chimera's rules in brief."""

from combat.rules import ReferenceTable, Section
from combat.rules.systems.chimera import rolls
from combat.rules.systems.chimera.fighter import MOST_WOUNDS, MOVEMENT_FOR_A_STEP
from combat.rules.systems.chimera.items import CATALOGUE, USUAL_RANGE, Protection, Weapon
from combat.rules.systems.chimera.sheet import AUTHORS_ATTRIBUTES, GRADES, RESISTANCE, WOUND_LIMIT

_ITEMS = [listing.item for listing in CATALOGUE]

REFERENCE = (
    Section(
        "rolls",
        "Action rolls",
        [
            "Roll a d20, add the skill’s rank and take off your wound penalty. The roll succeeds "
            "if it meets the target number.",
            "The target number comes from the attribute behind the skill, and is lowest for a "
            "primary one. Of a player character’s six, one is primary and two are secondary. "
            "Fight goes by STR, and Shoot by DEX.",
        ],
        switches=["target_numbers"],
        terms=["Target number", "skill", "STR", "DEX"],
        origin="author",
        link=AUTHORS_ATTRIBUTES,
    ),
    Section(
        "boosts",
        "Boosts",
        [
            "Beating the target number by a full margin earns a boost, and each further margin "
            "another. A 1 or a 20 is a number like any other."
        ],
        switches=["boost_margin"],
        origin="house",
    ),
    Section(
        "initiative",
        "Initiative",
        [
            "Everyone rolls a d20 once for the fight. The highest goes first, and lots settle "
            "ties. A turn is one action: attack, treat a wound or try to save the dying."
        ],
        terms=["Initiative roll"],
        origin="house",
    ),
    Section(
        "attacking",
        "Attacking",
        [
            "Roll Fight in melee, or Shoot at range. The defender rolls nothing. A hit rolls the "
            "weapon’s die, and one more for each boost, as a single total."
        ],
        [
            ReferenceTable(
                "Weapons",
                ["Weapon", "Damage", "Skill", "Range in paces"],
                [
                    [
                        item.name,
                        f"d{item.die}",
                        "Shoot" if item.ranged else "Fight",
                        item.range or "melee",
                    ]
                    for item in _ITEMS
                    if isinstance(item, Weapon)
                ],
                "house",
            )
        ],
        terms=["Attack", "Attack roll", "Damage", "Damage roll"],
    ),
    Section(
        "ground",
        "On a field",
        [
            f"An attack from behind or out of hiding gains {rolls.POSITION}. A shot loses "
            f"{rolls.POSITION} if the foe is in cover, and {rolls.POSITION} if a foe is on the "
            f"archer. A ranged weapon that is given no range reaches {USUAL_RANGE} paces.",
            f"A fighter’s pace is his Movement divided by {MOVEMENT_FOR_A_STEP}, rounded up, so "
            "wounds slow him. He must be in a friend’s place to treat him.",
        ],
        terms=[rolls.FROM_BEHIND, rolls.FROM_HIDING, rolls.COVER, rolls.BESET],
        origin="house",
    ),
    Section(
        "shields",
        "Shields",
        ["A shield can be carried with any weapon, unless the house rule says otherwise."],
        switches=["both_hands"],
        terms=["no hand for the shield"],
        origin="house",
    ),
    Section(
        "wounds",
        "Wounds",
        [
            "Damage must be more than the defender’s damage resistance (DR) to wound. The wound’s "
            "severity is the damage divided by DR, rounded down. Each wound is kept by itself.",
            "The severities add up to the wound penalty, which comes off action rolls, DR and "
            "movement. So every wound makes the next one worse: two hits of 10 on DR 5 have "
            "severity 2 and 3.",
        ],
        [
            ReferenceTable(
                "Constitution",
                ["CON", "DR", "Wound limit"],
                [[grade.title(), RESISTANCE[grade], WOUND_LIMIT[grade]] for grade in GRADES],
                "house",
            ),
            ReferenceTable(
                "Armour",
                ["Item", "Adds to DR"],
                [[item.name, item.resistance] for item in _ITEMS if isinstance(item, Protection)],
                "house",
            ),
        ],
        terms=[
            *("Damage resistance", "Wound penalty", "Movement", "wounds"),
            *("CON", "armour", "shield", "sheet"),
            *(f"wound {place}" for place in range(1, MOST_WOUNDS + 1)),
        ],
    ),
    Section(
        "worst",
        "Where wounds stop",
        [
            "DR stops at 1, and Movement at 0. Nobody can flee with no Movement. One who is "
            "left with none is bedridden, and is left out of new encounters unless the GM puts "
            "him in."
        ],
        switches=["severity_stops"],
        terms=["minimum"],
        origin="house",
    ),
    Section(
        "knock-out",
        "Being knocked out",
        [
            "A new wound knocks a fighter out if he then has more wounds than his wound limit, or "
            "any one wound more severe than it. The total of the severities does not count. "
            "A CON save then decides what becomes of him.",
        ],
        switches=["knock_out"],
        terms=["Wound limit"],
    ),
    Section(
        "save",
        "The save, and the dying",
        [
            "The save is a plain d20 against CON, and no result puts him back in this fight. A "
            "boost leaves him stunned until the fighting stops. A bare success leaves him "
            "unconscious, for a day unless someone treats him. Anything less leaves him dying.",
            "The dying get one Heal roll, which leaves out their own penalty, and die after the "
            "fight unless it succeeds. An ally can spend a turn on it. Otherwise the best healer "
            "of their side makes it once the fight is decided; if there is none, the victors may.",
        ],
        terms=["Knock-out save", "Knock-out save roll", "Save target"],
        origin="house",
    ),
    Section(
        "healing",
        "Healing and rest",
        [
            "A Heal roll takes 1 point from one wound, or 2 with a boost. It suffers the patient’s "
            "wound penalty as well as the healer’s.",
            "A full week of complete rest heals 1 point. A wound at 0 is gone.",
        ],
        terms=["Heal", "Heal roll"],
    ),
    Section(
        "treatment",
        "Who heals, and how often",
        [
            "Heal goes by INT. Each wound gets one try a day, in a fight or out of one. A healer "
            "who treats himself suffers his penalty only once.",
        ],
        terms=["Heal target", "INT"],
        origin="house",
    ),
    Section(
        "powers",
        "Powers and checks",
        [
            "A power that must hit rolls Fight, or Shoot if it has a range, and earns no boosts. "
            "Its damage meets DR, or DR without armour and shield. Damage that meets nothing is "
            "the severity of the wound.",
            "Healing takes points of severity from a wound that is past the wound limit, and then "
            "from the lightest. It stops the patient dying, and he gets up if he can bear the "
            "wounds that are left.",
            "A check is an action roll with no skill, against an attribute’s target number. Each "
            f"grade of difficulty is worth {rolls.HARDER}.",
        ],
        terms=[rolls.AGAINST, rolls.CHECK, "Check roll", "difficulty", "WIL", "CHA"],
        origin="house",
    ),
)
