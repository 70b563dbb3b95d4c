"""Jorune's fast combat in brief."""

from itertools import accumulate

from combat.rules.jorune import charts, contest, fighter
from combat.rules.jorune.items import ARMOURS, GRIPS, SHIELDS, WEAPONS
from combat.rules.jorune.sheet import LEAST_RANK, RACIAL_DAMAGE, TRIES
from combat.rules.reference import Chart, Section


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def _spans(widths: tuple[int, ...]) -> list[str]:
    ends = zip(widths, accumulate(widths), strict=True)
    return [_span(last - width + 1, last) for width, last in ends]


_WEAPONS = Chart(
    "Weapons",
    ["Weapon", "DEF", "ATT", "Damage", "Minimum STR", "Reach", "Used"],
    [
        [
            w.name,
            _signed(w.defence),
            _signed(w.attack),
            "none" if w.grip == "disarm" else _signed(w.damage),
            w.minimum_strength or "",
            w.reach,
            GRIPS[w.grip],
        ]
        for w in WEAPONS
    ],
)
_SHIELDS = Chart(
    "Shields",
    ["Shield", "DEF", "ATT"],
    [[shield.name, _signed(shield.defence), _signed(shield.attack)] for shield in SHIELDS],
)
_POSITION = Chart(
    "Position",
    ["Position", "DEF", "ATT"],
    [
        ["Each foe beyond the first", _signed(-contest.OUTNUMBERED), ""],
        ["Cannot back up", _signed(-fighter.CORNERED), ""],
        ["On the ground", *[_signed(-fighter.ON_THE_GROUND)] * 2],
        ["Foe behind", *[_signed(-fighter.BEHIND)] * 2],
        ["Foe behind, with surprise", *[_signed(-fighter.BEHIND_WITH_SURPRISE)] * 2],
        ["Surprised", *["−1 to −4"] * 2],
    ],
)
_LOCATIONS = Chart(
    "Locations (d20)",
    ["Location", "Side on", "Face on"],
    [
        [charts.worded(row.format(near="near", far="far")).capitalize(), side_on, face_on]
        for row, side_on, face_on in zip(
            charts.ROWS, _spans(charts.SIDE_ON), _spans(charts.FACE_ON), strict=True
        )
    ],
)
_WOUNDS = Chart(
    "Wounds",
    ["Wound", "Least damage", "ATT and DEF"],
    [
        [grade.capitalize(), least, _signed(-cost) if cost else "out of the fight"]
        for grade, least in charts.LEAST_DAMAGE.items()
        for cost in [charts.PENALTIES.get(grade, 0)]
    ],
)
_ARMOUR = Chart("Armour", ["Armour", "Damage"], [[a.name, _signed(-a.armour)] for a in ARMOURS])
_RACES = Chart(
    "Races", ["Race", "Damage"], [[r.capitalize(), _signed(n)] for r, n in RACIAL_DAMAGE.items()]
)
_LEVELS = Chart(
    "Skill levels",
    ["Level", "From rank"],
    [[level.capitalize(), LEAST_RANK[level]] for level in TRIES],
    "house",
)
_TRIES = Chart(
    "Tries", ["Level", "Tries"], [[level.capitalize(), n or "none"] for level, n in TRIES.items()]
)

REFERENCE = (
    Section(
        "round",
        "The round",
        [
            "Everyone declares in secret, then rolls one d10, which counts for both ATT and DEF. "
            "Each adds skill, weapon and shield, with +1 for STR or AGL of 16 or more and −1 for "
            "5 or less. An untrained skill is 5. A shield is no use with two hands on a weapon.",
            "You attack one foe, and hit if your ATT is above that foe’s DEF. Your DEF meets "
            "everyone. All blows land at once, so even the slain strike theirs. Whoever yields or "
            "flees is out before the dice are thrown.",
            "You may change weapon as you declare, at no cost. One that is put away can be neither "
            "dropped nor taken. You can kick with a weapon still in hand.",
        ],
        [_WEAPONS, _SHIELDS],
        terms=["ATT", "DEF", "Combat roll", "skill", "weapon", "shield", "Strength", "Agility"],
    ),
    Section(
        "doubles",
        "Two 10s, two 1s",
        [
            "A 10 or a 1 is rolled again, only to see whether it repeats. Two 10s turn a miss into "
            "a hit, and a hit into an exceptional one, worth +5 damage.",
            "Two 1s turn a hit into a miss. If you had missed, or made no attack, you fall and "
            "count as on the ground for the next round.",
        ],
        terms=["Confirming roll", "exceptional"],
    ),
    Section(
        "position",
        "Position",
        [
            "Foes are counted from the declarations; the GM sets the rest, and can put one foe "
            "behind you and one at each side. A foe behind you costs you only against that foe. "
            "Surprise wears off after a round.",
        ],
        [_POSITION],
        ["outnumbered_lowers_attack"],
        [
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
            "Face on, the weapon side counts as near. A foe at your side finds that side near, "
            "side on. A foe behind you uses the face-on column.",
        ],
        [_LOCATIONS],
        terms=["Location"],
    ),
    Section(
        "damage",
        "Damage and wounds",
        [
            "Damage is a d10 plus the figures for weapon, STR and race, less the armour where the "
            "blow lands. Wounds never merge, and their penalties add up.",
            "A superficial wound counts for the next round only. Worse ones last until the GM "
            "heals or eases them. After a major wound an arm cannot use a weapon or shield, and a "
            "leg cannot kick. A critical wound puts life in danger; a death wound needs a miracle.",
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
        "creatures",
        "Creatures",
        [
            "A creature adds its d10 to a fixed ATT and DEF, and suffers from wounds and position "
            "like anyone. Each of its attacks has its own damage and reach.",
            "It has its own location chart, or is small and all body. Its size and its armour at "
            "the location both come off damage. The sample creatures’ figures are house.",
        ],
        terms=["fixed", "Size", "size"],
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
            "Each pair starts at the longer reach. To come closer, spend a successful attack on "
            "closing, to any range within your reach. Inside your reach you are at −3 ATT and −5 "
            "DEF, and can spend a successful attack on withdrawing. Any hit on you, even a "
            "harmless one or a disarm, stops either move. If one of you closes as the other "
            "withdraws, the range stays. It is never more than the longer weapon in use reaches.",
            "At range 0 a weapon of reach 2 cannot attack or withdraw, and is at −10 DEF. Draw "
            "a knife, free one hand to punch, or keep hold and kick at that same DEF. While you "
            "still hold the weapon, your foe needs no roll to give ground to range 1.",
        ],
        switches=["reach"],
        terms=["too close"],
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
            "after an exceptional hit. The first to match is where the blow lands. If none does, "
            "it misses.",
        ],
        [_TRIES, _LEVELS],
        ["aiming"],
    ),
    Section(
        "pulling",
        "Pulled blows",
        ["Once the location is known, take what you like off the damage before rolling it."],
        switches=["pulled_blows"],
        terms=["pulled"],
    ),
    Section(
        "disarming",
        "Disarming",
        [
            "Disarm is a skill of its own, used at range 0 with both hands free. A hit does no "
            "damage, but the foe’s weapon is yours, whether or not it strikes you in that round. "
            "You can attack with it next round, whatever its reach, by your own skill. Fists, "
            "feet, teeth and claws stay with their owner.",
        ],
        switches=["disarming"],
    ),
    Section(
        "dropping",
        "Dropped weapons",
        [
            "A one-handed weapon falls when its arm takes anything worse than a superficial wound. "
            "Draw another, or spend a round picking it up, with only fists and feet to fight with "
            "and 5 off ATT and DEF. After the fight you have it back, unless you fled.",
        ],
        switches=["dropped_weapons"],
        terms=["recovering a weapon"],
    ),
    Section(
        "self-injury",
        "Hurting yourself",
        [
            "When a punch or kick comes to less than 0, before any pull, that much damage comes "
            "back on a random arm or leg. The limb’s armour lessens it, or a gauntlet or boot if "
            "that is better.",
        ],
        switches=["self_injury", "self_injury_counts_weapon", "self_injury_counts_strength"],
        terms=["Self-injury", "recoil", "Which limb (odd is left)"],
    ),
    Section(
        "chinks",
        "Chinks in the armour",
        [
            "A natural 10 for damage may be given up for one new roll that ignores armour, though "
            "not a creature’s size. The new roll stands.",
        ],
        switches=["chinks"],
        terms=["Chink roll"],
    ),
    Section(
        "time",
        "Playing for time",
        [
            "Give up attacking, moving and heavy hitting for the round, and your weapon’s DEF "
            "figure counts twice. That figure must be above 0.",
        ],
        switches=["playing_for_time"],
        terms=["playing for time"],
    ),
)
