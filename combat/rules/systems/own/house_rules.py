"""All that a GM chooses of his game, and four games to start from."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StringConstraints, ValidationInfo, field_validator

from combat.rules import HouseRules, WrittenDice, about, dice_text, written_dice

ORDERS = {
    "once": "Rolled once for the fight",
    "each": "Rolled each round",
    "figure": "By a figure, highest first",
    "sides": "By sides, rolled each round",
    "simultaneous": "Everyone at once",
}
ATTACKS = {
    "against": "Dice plus a bonus, against a defence",
    "under": "Roll under a skill",
    "opposed": "An opposed roll",
    "pool": "A pool, counting successes",
    "sure": "No roll: every attack hits",
}
CRITICALS = {"dice": "Rolls the damage dice twice", "double": "Doubles the damage"}
CRITICALS |= {"most": "Deals the most that it can", "hits": "Only hits"}
ADVANTAGES = {"two": "The best or worst of two rolls", "step": "A step for each"}
ZEROES = {"out": "Out of the fight", "dead": "Dead"}
ZEROES |= {"below": "Out, and dead at minus his hit points"}
FURTHER = ("Might", "Reflexes", "Nerve")
RESERVED = ["Name", "Notes", "Damage", "Damage bonus", "Hit dice", "Weapon", "Carried", "Pace"]
RESERVED += ["Counters", "Conditions", "Boss", "Tactic", "Emblem"]
CHECKS = [f"check_{number}" for number in range(1, 7)]
NAMES = ("attack", "defence", "hit_points", "armour", "initiative", *CHECKS)

Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=24)]
Needed = Annotated[Word, StringConstraints(min_length=1)]
Roll = Annotated[str, Field(min_length=1, max_length=30), dice_text(100)]
Few = Annotated[int, Field(ge=0, le=20)]
_DICED = {"attack": ["against", "under", "opposed"]}
_ROLLED = {"attack": [*_DICED["attack"], "pool"]}


def _choice(default: Any, title: str, description: str = "", **notes: Any) -> Any:
    return Field(default, title=title, description=description, json_schema_extra=about(**notes))


class House(HouseRules):
    model_config = ConfigDict(validate_default=True)

    order: Literal["once", "each", "figure", "sides", "simultaneous"] = _choice(
        "once", "Order of play", labels=ORDERS
    )
    initiative_dice: Roll = _choice(
        "d20", "Initiative dice", counts_if={"order": ["once", "each", "sides"]}
    )
    attack: Literal["against", "under", "opposed", "pool", "sure"] = _choice(
        "against", "The attack", labels=ATTACKS
    )
    dice: Roll = _choice("d20", "Dice", "For attacks and checks: d20, 2d6, d100, 3d6kh2.")
    success_from: Annotated[int, Field(ge=2, le=100)] = _choice(
        5, "A die succeeds from", counts_if={"attack": ["pool"]}
    )
    criticals: Few = _choice(
        1,
        "Criticals",
        "So many of the best rolls: 1 is a natural 20. In a pool, so many successes to spare.",
        counts_if=_ROLLED,
    )
    critical: Literal["dice", "double", "most", "hits"] = _choice(
        "dice", "A critical always hits, and", labels=CRITICALS, counts_if=_ROLLED
    )
    fumbles: Few = _choice(
        1,
        "Fumbles",
        "So many of the worst rolls. In a pool, no success and so many ones.",
        counts_if=_ROLLED,
    )
    fumble: Word = _choice(
        "", "A fumble misses, and leaves him", "A condition, such as Prone.", counts_if=_ROLLED
    )
    advantage: Literal["two", "step"] = _choice(
        "two", "Advantage", "From conditions, cover and surprise.", labels=ADVANTAGES
    )
    step: Annotated[int, Field(ge=1, le=50)] = _choice(
        2, "A step", "What one degree of difficulty adds to a roll, or takes from it."
    )
    check: Annotated[int, Field(ge=0, le=100)] = _choice(
        11,
        "An ordinary check",
        "The total to reach. Rolling under, or in a pool, it is added to the figure instead.",
    )
    armour: bool = _choice(False, "Armour lessens damage")
    zero: Literal["out", "dead", "below"] = _choice("below", "At 0 hit points", labels=ZEROES)
    rolled_health: bool = _choice(
        False, "Roll each foe’s hit points", "Each copy rolls the hit dice on his sheet."
    )
    attack_name: Needed = _choice("Attack bonus", "Name of the attack figure")
    defence_name: Needed = _choice("Armour class", "Name of the defence figure")
    hit_points_name: Needed = _choice("Hit points", "Name of hit points")
    armour_name: Needed = _choice("Armour", "Name of armour", counts_if={"armour": [True]})
    initiative_name: Needed = _choice("Initiative", "Name of the initiative figure")
    check_1_name: Word = _choice(FURTHER[0], "First figure for checks")
    check_2_name: Word = _choice(FURTHER[1], "Second figure for checks")
    check_3_name: Word = _choice(FURTHER[2], "Third figure for checks")
    check_4_name: Word = _choice("", "Fourth figure for checks", rare=True)
    check_5_name: Word = _choice("", "Fifth figure for checks", rare=True)
    check_6_name: Word = _choice("", "Sixth figure for checks", rare=True)

    @field_validator("dice", "initiative_dice")
    @classmethod
    def _can_be_thrown(cls, text: str, info: ValidationInfo) -> str:
        dice = written_dice(text)
        if not dice.terms or dice.constant:
            raise ValueError("write dice with no number added, such as d20 or 2d6")
        if info.data.get("attack") == "pool" and dice != written_dice(f"d{max(2, dice.most)}"):
            raise ValueError("a pool is made of one kind of die, so write one die, such as d6")
        return text

    @field_validator("success_from", "criticals", "fumbles")
    @classmethod
    def _suits_the_dice(cls, number: int, info: ValidationInfo) -> int:
        attack, dice = info.data.get("attack"), written_dice(info.data.get("dice", "d100"))
        if info.field_name == "success_from":
            if attack == "pool" and number > dice.most:
                raise ValueError(f"the die shows {dice.most} at most, so none could succeed")
        elif attack in _DICED["attack"] and number + info.data.get("criticals", 0) >= dice.results:
            raise ValueError(f"the dice have {dice.results} results, so none would be ordinary")
        return number

    @field_validator(*(f"{figure}_name" for figure in NAMES))
    @classmethod
    def _is_named_apart(cls, name: str, info: ValidationInfo) -> str:
        idle = "" if info.data.get("armour") else "armour_name"
        taken = [other for key, other in info.data.items() if key.endswith("_name") and key != idle]
        is_taken = name.casefold() in map(str.casefold, [*taken, *RESERVED])
        if name and is_taken and info.field_name != idle:
            raise ValueError("something else on the sheet has that name")
        return name[:1].upper() + name[1:]

    @cached_property
    def thrown(self) -> WrittenDice:
        return written_dice(self.dice)

    @cached_property
    def checks(self) -> dict[str, str]:
        """The sheet's field for each figure that can be tested, by its name."""
        names = {getattr(self, f"{field}_name"): field for field in CHECKS}
        return {name: field for name, field in names.items() if name}


PRESETS: dict[str, dict[str, Any]] = {
    "d20 against armour class": {},
    "Percentile": {"order": "figure", "attack": "under", "dice": "d100", "step": 10, "check": 50}
    | {"criticals": 5, "critical": "most", "fumbles": 5, "advantage": "step", "armour": True}
    | {"attack_name": "Skill", "defence_name": "Dodge"},
    "2d6": {"order": "simultaneous", "attack": "opposed", "dice": "2d6", "step": 1, "check": 8}
    | {"critical": "double", "fumble": "Prone", "armour": True, "zero": "out"}
    | {"attack_name": "Fighting", "defence_name": "Parry", "initiative_dice": "2d6"},
    "Pool of d6": {"order": "sides", "attack": "pool", "dice": "d6", "step": 1, "check": 2}
    | {"criticals": 3, "fumbles": 2, "advantage": "step", "armour": True, "zero": "out"}
    | {"attack_name": "Attack dice", "defence_name": "Successes to hit", "initiative_dice": "d6"},
}
