"""Wheel of Time's rules in brief."""

from combat.rules import Origin, ReferenceTable, Section
from combat.rules.systems.wheel.allotting import READY
from combat.rules.systems.wheel.attack import COVER
from combat.rules.systems.wheel.blows import MOST_BLOWS
from combat.rules.systems.wheel.deeds import RESTING, WITH_CARE
from combat.rules.systems.wheel.house_rules import House
from combat.rules.systems.wheel.items import CATALOGUE, Armour, Weapon
from combat.rules.systems.wheel.powers import EACH_STEP, PASSES

AUTHORS_DICE = "http://joki.com/joki/rpg/wot/dicesys.html"

_ITEMS = [listing.item for listing in CATALOGUE]
_LOW = House(low_health=True)
_READY_SPLITS = [[label, f"{percent}%"] for label, percent in READY.items()]


def _melee_weapons(caption: str, origin: Origin) -> ReferenceTable:
    items = [listing.item for listing in CATALOGUE if listing.origin == origin]
    weapons = [item for item in items if isinstance(item, Weapon) and not item.range]
    rows: list[list[str | int]] = [
        [w.name, w.skill, w.damage, f"{w.attack:+}", f"{w.defence:+}"] for w in weapons
    ]
    return ReferenceTable(caption, ["Weapon", "Skill", "Damage", "Attack", "Defence"], rows, origin)


REFERENCE = (
    Section(
        "round",
        "The round",
        [
            "Everyone acts at once. First all declare whom they attack, and whether they guard "
            "against missiles. Those attacked in melee then announce their defence. Next all split "
            "their points. Then the dice are thrown and damage is dealt.",
            "Whatever was declared is carried out, even by someone who falls in that round, so two "
            "fighters can drop each other.",
        ],
        switches=["defence_stage"],
    ),
    Section(
        "declaring",
        "Declaring, yielding and fleeing",
        [
            "To save a step, each says with his declaration whether he defends in melee, unless "
            "defences are announced in a stage of their own.",
            "Declarations are secret until all are in, and so are splits. A change of weapon costs "
            "nothing. If the GM makes a declared attack impossible, its maker declares again.",
            "Someone who yields or flees still meets that round’s blows, with all his points free "
            "for defence. The cornered cannot flee.",
            "Only the helpless and the unaware have a defence total of 0. "
            "The helpless cannot act. The unaware are on guard after the round in which they are "
            "attacked.",
        ],
        origin="house",
    ),
    Section(
        "points",
        "Splitting points",
        [
            "A fighter’s points are his skill with the weapon in hand, or Unarmed Combat without "
            "one. He shares them among the foes that he attacks and those that he defends against, "
            "archers included. More points can buy several attacks on one foe.",
        ],
        terms=["Points", "points", "skill"],
    ),
    Section(
        "blows",
        "Further blows and ready splits",
        [
            f"An attack needs at least 1 point. Each foe can be struck up to {MOST_BLOWS} times. "
            "Each blow has its own points and dice, and all meet one defence total. Blows after "
            "the first have a least price, and any that is not paid for is not struck. A sweeping "
            "blow that strikes someone a second time has that price too.",
            "With only one place for his points, they all go there. Last round’s split can stand "
            "for as long as his declaration and his attackers stay the same.",
        ],
        [ReferenceTable("Ready splits", ["Split", "On attack"], _READY_SPLITS, "house")],
        switches=["extra_attack_points"],
        origin="house",
    ),
    Section(
        "totals",
        "Attack and defence",
        [
            "An attack total is the blow’s points, plus the weapon’s attack modifier, plus five "
            "dice. A defence total is the points against that attacker, plus the weapon’s defence "
            "modifier, plus five dice. Someone who does not defend still has modifier and dice.",
            "With sweeping attacks, each melee blow is also held against every foe who attacks its "
            "maker in melee.",
        ],
        [_melee_weapons("The author’s weapons", "source"), _melee_weapons("More weapons", "house")],
        switches=["sweeping_attacks"],
        terms=["Attack", "Defence", "weapon"],
    ),
    Section(
        "dice",
        "The five dice",
        ["Each roll is five six-sided dice added together, from 5 to 30."],
        terms=["Attack roll", "Defence roll"],
        origin="author",
        link=AUTHORS_DICE,
    ),
    Section(
        "damage",
        "Damage",
        [
            "The margin is the attack total less the defence total, and a tie goes to the "
            "defender. A hit deals the margin times the weapon’s damage figure: 27 against 10 "
            "with a Sabre is 17 × 4, or 68.",
        ],
        switches=["damage"],
        terms=["Margin", "Margin × multiplier", "multiplier", "Damage", "Damage multiplier"],
    ),
    Section(
        "first",
        "Acting first",
        [
            "The GM may let a fighter act first, and sets the penalty to his attack totals. His "
            "blows land before the rest.",
        ],
        terms=["acting first"],
    ),
    Section(
        "forestalling",
        "What acting first gains",
        ["Anyone whom he drops loses his own action. Several who act first do so together."],
        origin="house",
    ),
    Section(
        "missiles",
        "Missiles",
        [
            "Each missile weapon is its own skill. A shot is points plus five dice, against the "
            "target’s points of missile defence plus five dice. His weapon is no help to him. With "
            "no field, the GM judges range.",
            "Only someone who declared a guard can give points to missile defence. They come out "
            "of the skill of the weapon in hand, so a swordsman pays from Blades. Guarding is the "
            "default whenever a foe in sight carries a missile weapon, or any foe has shot.",
            "A missile weapon does not parry. An archer attacked in melee has only his dice, "
            "unless he changes weapon as he declares.",
        ],
        [
            ReferenceTable(
                "Missile weapons",
                ["Weapon", "Damage", "Range in paces"],
                [[w.name, w.damage, w.range] for w in _ITEMS if isinstance(w, Weapon) and w.range],
                "house",
            )
        ],
        origin="house",
    ),
    Section(
        "field",
        "On a field",
        [
            "Moves are sealed with the declarations, and made before points are split. A missile "
            "reaches as many steps as its range covers. A further target must be in reach from "
            "where you come to stand.",
            f"Cover adds {COVER} to the defence against missiles, even for someone who has no "
            f"other. Shooting with a foe on you takes {COVER} off each attack total.",
            "Whoever strikes out of hiding, or comes by a way marked “behind”, catches his target "
            "unawares. For that round the target has a defence total of 0 against him.",
        ],
        terms=["Cover", "cover", "foe on the shooter"],
        origin="house",
    ),
    Section(
        "powers",
        "Powers, channeling and checks",
        [
            "The author gives no rules for these. A power takes effect after the round’s blows, "
            "even if its user has fallen to them.",
            "A power deals or heals a set amount of Health, "
            "whatever the house rules for damage and Health.",
            "A power that must hit has half of your best skill plus five fresh dice. The target "
            "has his usual defence total, with half his points.",
            "A check of Strength, Agility or Will is five dice plus a fifth of your skill of that "
            "name. If you list none, your best skill serves. It passes on "
            f"{PASSES} or more, and each step of difficulty takes off {EACH_STEP}.",
        ],
        terms=["Check", "Check roll", "a fifth of the skill", "difficulty"],
        origin="house",
    ),
    Section(
        "health",
        "Health, armour and rest",
        [
            "Most people have 100 Health. Whoever loses it all is out, and the GM says what "
            "becomes of him. Damage is multiplied first and armour taken off second, blow by blow, "
            "so armour can stop a weak hit altogether.",
            f"A day of rest heals {RESTING}, or {WITH_CARE} with care.",
        ],
        [
            ReferenceTable(
                "Armour",
                ["Armour", "Takes off", "With Health 25"],
                [
                    [a.name, a.armour, _LOW.armour(a.armour)]
                    for a in _ITEMS
                    if isinstance(a, Armour)
                ],
                "house",
            )
        ],
        switches=["low_health"],
        terms=["Health", "Armour", "worn", "Damage taken", "dealt"],
        origin="house",
    ),
)
