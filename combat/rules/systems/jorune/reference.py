"""Jorune's fast combat in brief."""

from itertools import accumulate

from combat.rules import ReferenceTable, Section, signed
from combat.rules.systems.jorune import arsenal, attack, charts, fighter, powers, round_state
from combat.rules.systems.jorune.items import ARMOURS, GRIPS, MISSILES, SHIELDS, WEAPONS
from combat.rules.systems.jorune.sheet import (
    HIGH_SCORE,
    LEAST_RANK,
    LOW_SCORE,
    RACIAL_DAMAGE,
    TRIES,
)


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _spans(widths: tuple[int, ...]) -> list[str]:
    ends = zip(widths, accumulate(widths), strict=True)
    return [_span(last - width + 1, last) for width, last in ends]


_WEAPONS = ReferenceTable(
    "Weapons",
    ["Weapon", "DEF", "ATT", "Damage", "Minimum STR", "Reach", "Used"],
    [
        [
            w.name,
            signed(w.defence),
            signed(w.attack),
            "none" if w.grip == "disarm" else signed(w.damage),
            w.minimum_strength or "",
            w.reach,
            GRIPS[w.grip],
        ]
        for w in WEAPONS
    ],
)
_MISSILES = ReferenceTable(
    "Missile weapons",
    ["Weapon", "ATT", "Damage", "Minimum STR", "Range in paces", "Used"],
    [
        [
            w.name,
            signed(w.attack),
            signed(w.damage),
            w.minimum_strength or "",
            w.range or "",
            GRIPS[w.grip],
        ]
        for w in MISSILES
    ],
    "house",
)
_HARM = ReferenceTable(
    "Harm that armour meets",
    ["Wound", "Counts as damage"],
    [[grade.capitalize(), damage] for grade, damage in powers.DAMAGE_OF.items()],
    "house",
)
_SHIELDS = ReferenceTable(
    "Shields",
    ["Shield", "DEF", "ATT"],
    [[shield.name, signed(shield.defence), signed(shield.attack)] for shield in SHIELDS],
)
_SCORES = ReferenceTable(
    "STR and AGL",
    ["Score", "DEF", "ATT", "Damage"],
    [
        [f"{name} {span}", figure, figure, figure if name == "STR" else ""]
        for name in ("STR", "AGL")
        for span, figure in ((_span(HIGH_SCORE, 20), "+1"), (_span(1, LOW_SCORE), "−1"))
    ],
)
_POSITION = ReferenceTable(
    "Position",
    ["Position", "DEF", "ATT"],
    [
        ["Each foe beyond the first", signed(-attack.OUTNUMBERED), ""],
        ["Cannot back up", signed(-fighter.CORNERED), ""],
        ["On the ground", *[signed(-fighter.ON_THE_GROUND)] * 2],
        ["Foe behind", *[signed(-round_state.BEHIND)] * 2],
        ["Foe behind, with surprise", *[signed(-round_state.BEHIND_WITH_SURPRISE)] * 2],
        ["Surprised", *["−1 to −4"] * 2],
    ],
)
_LOCATIONS = ReferenceTable(
    "Locations (d20)",
    ["Location", "Side on", "Face on"],
    [
        [charts.worded(row.format(near="near", far="far")).capitalize(), side_on, face_on]
        for row, side_on, face_on in zip(
            charts.ROWS, _spans(charts.SIDE_ON), _spans(charts.FACE_ON), strict=True
        )
    ],
)
_WOUNDS = ReferenceTable(
    "Wounds",
    ["Wound", "Least damage", "ATT and DEF"],
    [
        [grade.capitalize(), least, signed(-cost) if cost else "out of the fight"]
        for grade, least in charts.LEAST_DAMAGE.items()
        for cost in [charts.PENALTIES.get(grade, 0)]
    ],
)
_ARMOUR = ReferenceTable(
    "Armour", ["Armour", "Damage"], [[a.name, signed(-a.armour)] for a in ARMOURS]
)
_RACES = ReferenceTable(
    "Races", ["Race", "Damage"], [[r.capitalize(), signed(n)] for r, n in RACIAL_DAMAGE.items()]
)
_LEVELS = ReferenceTable(
    "Skill levels",
    ["Level", "From rank"],
    [[level.capitalize(), LEAST_RANK[level]] for level in TRIES],
    "house",
)
_TRIES = ReferenceTable(
    "Tries", ["Level", "Tries"], [[level.capitalize(), n or "none"] for level, n in TRIES.items()]
)

REFERENCE = (
    Section(
        "round",
        "The round",
        [
            "Everyone rolls one d10, which counts for both ATT and DEF, and adds skill, weapon and "
            "shield. STR and AGL each add to both ATT and DEF: +1 at 16–20, and −1 at 1–5.",
            "You hit if your ATT is above your foe’s DEF, so two may hit each other at once.",
        ],
        [_WEAPONS, _SHIELDS, _SCORES],
        terms=["ATT", "DEF", "Combat roll", "skill", "weapon", "shield", "Strength", "Agility"],
    ),
    Section(
        "declaring",
        "Declaring and fleeing",
        [
            "Everyone declares in secret. You attack one foe, and your DEF meets everyone. All "
            "blows land at once, so even the slain strike theirs. An untrained skill is 5, and a "
            "score above 20 counts as 20.",
            "You may change weapon as you declare, at no cost. One that is put away cannot be "
            "dropped. You can kick with a weapon still in hand. A shield is no use with two hands "
            "on a weapon.",
            "Whoever yields is out before the dice are thrown. Whoever flees makes no attack, and "
            "must still meet that round’s blows. You cannot flee if you cannot back up, or have no "
            "usable leg.",
        ],
        origin="house",
    ),
    Section(
        "doubles",
        "Two 10s, two 1s",
        [
            "A 10 or a 1 is rolled again, only to see whether it repeats. Two 10s turn a miss into "
            "a hit, and a hit into an exceptional one, worth +5 damage.",
            "Two 1s turn a hit into a miss. If you had missed, you fall and "
            "count as on the ground for the next round.",
        ],
        terms=["Confirming roll", "exceptional"],
    ),
    Section(
        "position",
        "Position",
        [
            "A bad position comes off your figures. The GM judges how much surprise costs.",
        ],
        [_POSITION],
        terms=[
            "outnumbered",
            "cornered",
            "on the ground",
            "foe behind",
            "surprised",
            "surprised from behind",
        ],
    ),
    Section(
        "location",
        "Stance and location",
        [
            "A d20 is read on the defender’s chart. With a one-handed weapon, a shield puts the "
            "off arm near; without one, stand face on or weapon arm near. With both hands on a "
            "weapon, stand face on or off arm near; a long spear or pole arm is always off arm "
            "near. Bare hands, kicks and thikes allow any stance.",
            "A foe at your side finds that side near, whatever your stance.",
        ],
        [_LOCATIONS],
        terms=["Location"],
    ),
    Section(
        "position-rulings",
        "Rulings on position",
        [
            "Foes are counted from the declarations; the GM sets the rest, and can put one foe "
            "behind you and one at each side. A foe behind you costs you only against that foe. "
            "Surprise wears off after a round. Two 1s are a fall even if you made no attack.",
            "Face on, the weapon side counts as near. A foe at your side uses the side-on column, "
            "and a foe behind you the face-on one.",
        ],
        switches=["outnumbered_lowers_attack"],
        origin="house",
    ),
    Section(
        "missiles",
        "Missiles",
        [
            "A shot uses your ATT as usual, and each missile weapon is a skill of its own. Your "
            f"target’s DEF is his d10 plus {arsenal.EVASION}, with his shield and AGL but no "
            "weapon or skill. So a rank of 10 or 11 hits an unshielded man about half the time.",
            "Location, aiming and damage are as for any blow. A shot cannot be a heavy hit or be "
            "pulled. Archers do not count towards outnumbering anyone, and being outnumbered or "
            "unable to back up makes nobody easier to shoot.",
            "With a missile weapon in hand you have reach 0, and meet blows with your Fist skill.",
        ],
        [_MISSILES],
        terms=["against missiles"],
        origin="house",
    ),
    Section(
        "field",
        "On a field",
        [
            "Moves are sealed with the declarations, and made before the blows. One useless leg "
            "halves your pace and two stop you, unless you ride. Two who have parted meet again "
            "at the longer reach.",
            f"Cover adds {attack.COVER} to DEF against missiles. Shooting with a foe on you takes "
            f"{attack.COVER} off ATT. In a tight place you cannot back up: you are at "
            f"{signed(-fighter.CORNERED)} DEF in melee, and can neither withdraw nor give ground.",
            "For that round, whoever comes by a way marked “behind” is a foe behind his target. "
            "Whoever strikes out of hiding surprises his target, who is at "
            f"{signed(-round_state.AMBUSHED)} against him. With both, it is "
            f"{signed(-round_state.BEHIND_WITH_SURPRISE)}. Either starts at his own reach.",
            "You face the foe whom you attack, or else the first who came. A second foe takes "
            "your off side, and a third your weapon side.",
        ],
        terms=["cover", "foe on the shooter", "tight place"],
        origin="house",
    ),
    Section(
        "damage",
        "Damage and wounds",
        [
            "Damage is a d10 plus the figures for weapon, STR and race, less the armour where the "
            "blow lands. STR gives +1 at 16–20, and −1 at 1–5.",
            "The penalties of wounds add up. A superficial wound counts for the next round only, "
            "and worse ones until they are healed. A major wound makes a limb useless. A critical "
            "wound ends your fight and puts your life in danger; a death wound needs a miracle.",
        ],
        [_WOUNDS, _ARMOUR, _RACES],
        terms=[
            "Damage",
            "Damage roll",
            "Damage taken",
            "bonus",
            "race",
            "Armour",
            "armour",
            "wounds",
        ],
    ),
    Section(
        "wound-rulings",
        "Rulings on wounds",
        [
            "Wounds never merge. The GM heals them or eases them. Before a fight ends, the GM says "
            "whether each fighter with a critical wound is saved.",
            "A useless arm cannot use a weapon or shield, and a useless leg cannot kick. A "
            "creature’s legs are the locations that its chart calls legs. The figures of the "
            "sample creatures are ours too.",
        ],
        switches=["other_hand"],
        terms=["other hand"],
        origin="house",
    ),
    Section(
        "creatures",
        "Creatures",
        [
            "A creature adds its d10 to a fixed ATT and DEF, and suffers from wounds and position "
            "like anyone. Each of its attacks has its own damage and reach.",
            "It has its own location chart, or is small and all body. Its size and its armour at "
            "the location both come off damage.",
        ],
        terms=["fixed", "Size", "size"],
    ),
    Section(
        "powers",
        "Powers, dyshas and checks",
        [
            "The author gives no rules for these. A power takes effect after the round’s blows, "
            "even if its user has fallen to them.",
            "A power deals a wound of a set grade, to a "
            "location rolled face on. Where armour meets it, armour and size come off the damage "
            "in this table. Each grade of healing eases the worst wound by one grade.",
            "A power that must hit uses your best ATT, with fresh dice. It meets the target’s "
            "usual DEF in melee, and his DEF against missiles from further off.",
            "A check is a d10 plus half a score, less the penalties of lasting wounds, and passes "
            f"on {powers.PASSES} or more. Each step of difficulty takes off {powers.EACH_STEP}. "
            "The score is STR, AGL or, for Nerve, your best skill or a creature’s ATT.",
            "If a condition keeps you from moving, you can neither close nor withdraw.",
        ],
        [_HARM],
        terms=["dealt", "Check", "Check roll", "half the score", "difficulty"],
        origin="house",
    ),
    Section(
        "strength",
        "Minimum strength",
        ["Each point of STR short of the weapon’s minimum takes 1 off ATT and DEF."],
        switches=["minimum_strength"],
        terms=["too weak"],
    ),
    Section(
        "reach",
        "Reach",
        [
            "You cannot hit someone with a longer weapon until you have closed: spend a successful "
            "attack on it, in a round in which you are not hit. Inside your reach you are at −3 "
            "ATT and −5 DEF, and can withdraw in the same way.",
            "At range 0 a weapon of reach 2 cannot attack or withdraw, and is at −10 DEF. Draw a "
            "knife, free one hand to punch, or keep hold and kick. Your foe may choose to give "
            "ground to range 1.",
        ],
        switches=["reach"],
        terms=["too close"],
    ),
    Section(
        "reach-rulings",
        "Rulings on reach",
        [
            "Each pair starts at the longer reach, but whoever strikes from hiding, or at a "
            "surprised foe, starts at his own. The range is never more than the longer weapon in "
            "use reaches. You may close to any range within your reach.",
            "Any hit on you, even a harmless one or a disarm, stops a move. If one of you closes "
            "as the other withdraws, the range stays. Giving ground to a weapon of reach 2 needs "
            "no roll, and kicking with one in hand keeps its −10 DEF.",
            "If you cannot back up, you can neither withdraw nor give ground. With both legs "
            "useless, you cannot close either.",
        ],
        origin="house",
    ),
    Section(
        "heavy",
        "Heavy hitting",
        ["Before the roll, take 1 to 5 off both ATT and DEF. A hit adds as much to damage."],
        switches=["heavy_hitting"],
        terms=["heavy hit"],
    ),
    Section(
        "aiming",
        "Aiming",
        [
            "After a hit, name any locations and take several tries at the d20: twice as many "
            "after an exceptional hit. If one matches, the blow lands there. If none does, it "
            "misses.",
        ],
        [_TRIES, _LEVELS],
        ["aiming"],
    ),
    Section(
        "pulling",
        "Pulled blows",
        ["Take what you like off the damage before rolling it."],
        switches=["pulled_blows"],
        terms=["pulled"],
    ),
    Section(
        "disarming",
        "Disarming",
        [
            "Disarm is a skill of its own, used at range 0 with both hands free. A hit does no "
            "damage, but the foe’s weapon is yours, and you can attack with it next round.",
        ],
        switches=["disarming"],
    ),
    Section(
        "dropping",
        "Dropped weapons",
        [
            "A one-handed weapon falls when its arm takes anything worse than a superficial wound. "
            "Picking it up takes a round, with 5 off ATT and DEF.",
        ],
        switches=["dropped_weapons"],
        terms=["recovering a weapon"],
    ),
    Section(
        "self-injury",
        "Hurting yourself",
        [
            "When a punch or kick comes to less than 0, that much damage comes "
            "back on a random arm or leg. Armour on the limb lessens it.",
        ],
        switches=["self_injury", "self_injury_counts_weapon", "self_injury_counts_strength"],
        terms=["Self-injury", "recoil", "Which limb (odd is left)"],
    ),
    Section(
        "chinks",
        "Chinks in the armour",
        [
            "A natural 10 for damage may be given up for a new roll that ignores armour.",
        ],
        switches=["chinks"],
        terms=["Chink roll"],
    ),
    Section(
        "time",
        "Playing for time",
        [
            "Give up your attack for the round, and your weapon’s DEF figure counts twice. That "
            "figure must be above 0.",
        ],
        switches=["playing_for_time"],
        terms=["playing for time"],
    ),
    Section(
        "option-rulings",
        "Rulings on the other options",
        [
            "An aimed blow lands on the first roll that matches. A blow is pulled once its "
            "location is known. Playing for time rules out moving and heavy hitting.",
            "A Disarm takes what the foe held as the round began, even if he changes weapon or "
            "strikes you. You use it by your own skill, and in the next round whatever its reach. "
            "Fists, feet, teeth and claws stay with their owner.",
            "While you pick up a weapon you have only fists and feet to fight with. You may draw "
            "another instead. After the fight you have it back, unless you fled.",
            "Hurting yourself is worked out before any pull. A gauntlet or boot counts in place of "
            "the limb’s armour, if it is better.",
            "The roll for a chink is made once, and stands. It does not ignore a creature’s size. "
            "Unless you give another standing order, a 10 is rolled again where armour of 5 or "
            "more keeps it from ending the foe’s fight.",
        ],
        origin="house",
    ),
)
