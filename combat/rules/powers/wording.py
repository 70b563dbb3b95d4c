"""A power in a sentence, made from its data."""

from typing import TYPE_CHECKING

from combat.rules.core.measures import DIFFICULTIES
from combat.rules.core.wording import counted

if TYPE_CHECKING:
    from combat.rules.powers.power import Power

OPENINGS = {
    "action": "",
    "further": "After each attack, ",
    "hit": "On a hit that wounds, ",
    "round": "Each round, ",
    "fall": "On falling, ",
}
WHOM = {
    "foe": "a foe",
    "foes": "up to {count} foes",
    "place_foes": "every foe {where}",
    "place": "everyone else {where}",
    "self": "its owner",
    "ally": "an ally",
    "allies": "up to {count} allies",
    "place_allies": "every ally {where}",
    "anyone": "anyone",
}


def described(power: "Power") -> str:
    return f"{what_it_does(power)} {what_it_costs(power)}".strip()


def what_it_does(power: "Power") -> str:
    words = f"{OPENINGS[power.when]}{_deed(power)}{_landing(power)}."
    return words[0].upper() + words[1:]


def what_it_costs(power: "Power") -> str:
    times = {1: "Once", 2: "Twice"}.get(power.uses, f"{power.uses} times")
    return {
        "free": "",
        "uses": f"{times} a fight.",
        "recharge": f"Recharges in {power.recharge} rounds.",
        "counter": f"Costs {power.price} {power.counter}.",
    }[power.cost]


def _deed(power: "Power") -> str:
    whom, measures = _whom(power), power.measures
    length = f" for {counted(power.rounds, 'round')}" if power.rounds else ""
    also = f", and lays {power.lays}{length}" if power.lays else ""
    match power.does:
        case "harm":
            return f"deals {measures.harm.words(power.harm)}{_through(power)} to {whom}{also}"
        case "heal":
            patient = "" if power.whom == "self" else f" for {whom}"
            return f"heals {measures.heal.words(power.heal)}{patient}"
        case "lay":
            return f"lays {power.shown_as_laid} on {whom}{length}"
        case "end":
            return f"ends {power.condition or 'the latest spell or power'} on {whom}"
        case "push":
            return f"pushes {whom} a step away{also}"
        case _:
            return "calls in the next wave"


def _through(power: "Power") -> str:
    """Said only where it is not the usual."""
    meets = power.measures.meets
    if power.meets == next(iter(meets)):
        return ""
    return " (no armour helps)" if power.meets == "nothing" else f" (less {meets[power.meets]})"


def _whom(power: "Power") -> str:
    if power.whom == "foe" and power.when == "hit":
        return "the victim"
    where = "in one place" if power.range else "close by"
    within = f" within {counted(power.range, 'pace')}" if power.range else ""
    whom = WHOM[power.whom].format(count=power.count, where=where)
    return whom if power.whom == "self" else whom + within


def _landing(power: "Power") -> str:
    if not power.is_hostile or power.lands == "always":
        return ""
    if power.lands == "attack":
        return ", if it hits"
    how = f" ({DIFFICULTIES[power.difficulty].lower()})" if power.difficulty else ""
    return f", unless resisted with {power.check}{how}"
