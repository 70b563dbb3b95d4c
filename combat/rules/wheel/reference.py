"""Wheel of Time's rules in brief."""

from combat.rules.reference import Chart, Section
from combat.rules.sheets import Origin
from combat.rules.wheel.allotting import READY
from combat.rules.wheel.deeds import RESTING, WITH_CARE
from combat.rules.wheel.house_rules import House
from combat.rules.wheel.items import CATALOGUE, Armour, Weapon
from combat.rules.wheel.parts import MOST_BLOWS

AUTHORS_DICE = "http://joki.com/joki/rpg/wot/dicesys.html"

_ITEMS = [listing.item for listing in CATALOGUE]
_LOW = House(low_health=True)


def _melee_weapons(caption: str, origin: Origin) -> Chart:
    items = [listing.item for listing in CATALOGUE if listing.origin == origin]
    weapons = [item for item in items if isinstance(item, Weapon) and not item.range]
    rows: list[list[str | int]] = [
        [w.name, w.skill, w.damage, f"{w.attack:+}", f"{w.defence:+}"] for w in weapons
    ]
    return Chart(caption, ["Weapon", "Skill", "Damage", "Attack", "Defence"], rows, origin)


REFERENCE = (
    Section(
        "round",
        "The round",
        [
            "Everyone acts at once. First all declare, in secret, whom they attack, with what, and "
            "whether they guard against missiles. Then, knowing who attacks them, all split their "
            "points in secret. Then the dice are thrown and the damage is dealt.",
            "Whatever was declared is carried out, even by someone who falls in that round, so two "
            "fighters can drop each other. Someone who yields or flees still meets that round’s "
            "blows, with all his points free for defence.",
        ],
    ),
    Section(
        "points",
        "Splitting points",
        [
            "A fighter’s points are his skill with the weapon in hand, or Unarmed Combat without "
            "one. He shares them among his blows and a defence against each melee attacker. An "
            "attack needs at least 1. To give an attacker 0 is not to defend against him.",
            "He may attack several foes, and aim several blows at each, up to "
            f"{MOST_BLOWS}. Each blow has its own points and its own dice. Blows after the first "
            "have a least price, and any that he cannot or will not pay for is not struck.",
            "With only one place for his points, they all go there. Last round’s split can stand "
            "for as long as his declaration and his attackers stay the same.",
        ],
        [
            Chart(
                "Ready splits",
                ["Split", "On attack"],
                [[k, f"{p}%"] for k, p in READY.items()],
                "house",
            )
        ],
        switches=["extra_attack_points"],
        terms=["Points", "points", "skill"],
    ),
    Section(
        "totals",
        "Attack and defence",
        [
            "An attack total is the blow’s points, plus the weapon’s attack modifier, plus five "
            "dice. A defence total is the points against that attacker, plus the weapon’s defence "
            "modifier, plus five dice. One total serves however often that attacker strikes.",
            "Someone who does not defend still has his modifier and his dice. Only the helpless "
            "and the unaware, as the GM marks them, have a total of 0. The helpless cannot act. "
            "The unaware are on guard after the round in which they are attacked.",
            "With sweeping attacks, each melee blow is also held against every foe who attacks its "
            "maker in melee. A blow that would strike them a second time has the price of a "
            "further blow.",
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
            "blows land before the rest, and anyone they drop loses his own action. Several who "
            "act first do so together.",
        ],
        terms=["acting first"],
    ),
    Section(
        "missiles",
        "Missiles",
        [
            "Each missile weapon is its own skill. A shot is points plus five dice, against the "
            "target’s points of missile defence plus five dice. His weapon is no help to him. The "
            "GM judges range.",
            "Only someone who declared a guard can give points to missile defence. They come out "
            "of the skill of the weapon in hand, so a swordsman pays from Blades, and the same "
            "points count against every archer, with fresh dice for each.",
            "An archer attacked in melee pays for his defence out of his missile skill, or changes "
            "weapon as he declares. A change of weapon costs nothing.",
        ],
        [
            Chart(
                "Missile weapons",
                ["Weapon", "Damage", "Range in paces"],
                [[w.name, w.damage, w.range] for w in _ITEMS if isinstance(w, Weapon) and w.range],
                "house",
            )
        ],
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
            Chart(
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
