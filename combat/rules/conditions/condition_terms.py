"""A condition in one system's terms: what it may be made of, and what it does in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from combat.rules.conditions.condition import Condition
from combat.rules.core.errors import FieldError, fields_within
from combat.rules.core.measures import DIFFICULTIES, Scale
from combat.rules.core.sheets import Item
from combat.rules.core.wording import counted, signed

if TYPE_CHECKING:
    from combat.rules.core.system import AnySystem
    from combat.rules.powers.power import Power

FORBIDS = {
    "moving": "cannot move",
    "attacking": "cannot attack",
    "moving_and_attacking": "cannot move or attack",
    "acting": "can do nothing",
}
LASTS = {"rest": "lasts until a rest", "always": "outlasts the fight"}


def choices(system: "AnySystem", house: Any = None) -> dict[str, Mapping[Any, str]]:
    """By field, for a form."""
    measures = system.measures
    checks = system.checks(house) if house else measures.checks
    offered: dict[str, Mapping[Any, str]] = {
        "modifiers.to": {label: label for label in system.modifiable},
        "check": {"": "None", **{test: test for test in checks}},
        "sets": {"": "None", **{field: c.name for field, c in system.own_states.items()}},
    }
    for field, scale in (("harm", measures.harm), ("heal", measures.heal)):
        if scale.names:
            offered[field] = dict(enumerate(["None", *map(str.capitalize, scale.names)]))
    return offered


def check(system: "AnySystem", condition: Condition) -> None:
    """Raises FieldError for anything that this system has no such thing as."""
    offered = choices(system)
    for index, modifier in enumerate(condition.modifiers):
        _check_among(f"modifiers.{index}.to", modifier.to, offered["modifiers.to"])
    if not system.measures.house_names_checks:
        _check_among("check", condition.check, offered["check"])
    _check_among("sets", condition.sets, offered["sets"])
    _check_amount("harm", condition.harm, system.measures.harm)
    _check_amount("heal", condition.heal, system.measures.heal)


def check_list(system: "AnySystem", house: Any) -> None:
    """For house rules that came through no form."""
    for index, condition in enumerate(house.conditions or ()):
        with fields_within(f"conditions.{index}"):
            check(system, condition)


def check_names(
    system: "AnySystem", house: Any, names: Iterable[str], field: str = "conditions"
) -> None:
    listed = system.conditions_of(house)
    for name in names:
        if name.casefold() not in listed:
            _check_among(field, name, {each.name: "" for each in listed.values()})


def check_laid(
    system: "AnySystem", house: Any, items: Sequence[Item], known: Sequence[Mapping[str, Any]] = ()
) -> None:
    """That these items lay and end only listed conditions, or ones that a `known` definition names.

    The list may have lost a condition since a power was made, which is no fault of the power's.
    """
    powers = [power for item in items if (power := item.as_power) is item and power]
    named = {"", *(definition.get("condition") for definition in known)}
    check_names(system, house, sorted({power.lays for power in powers} - named), "condition")
    if ended := {power.ends for power in powers} - named:
        defined = (system.items[each["kind"]].model_validate(each) for each in known)
        own = _afflictions(powers[0], [*items, *defined, *(each.item for each in system.catalogue)])
        check_names(system, house, sorted(n for n in ended if n.casefold() not in own), "condition")


def _afflictions(power: "Power", items: Iterable[Item]) -> set[str]:
    """What can be ended though it is on no list. A spell lays an effect under its own name."""
    spells = [cast.lays for item in items if (cast := item.as_power) and cast is not item]
    return {name.casefold() for name in (*power.afflictions, *spells)}


def _check_among(field: str, value: str, offered: Mapping[str, str]) -> None:
    if value not in offered:
        listed = ", ".join(filter(None, offered)) or "nothing, in this system"
        raise FieldError(field, f"“{value}” is not on offer. Choose from: {listed}.")


def _check_amount(field: str, amount: int, scale: Scale) -> None:
    if amount > scale.highest:
        raise FieldError(field, f"Give a number from 0 to {scale.highest}.")


def described(system: "AnySystem", conditions: Iterable[Condition]) -> list[tuple[Condition, str]]:
    return [(condition, in_words(system, condition)) for condition in conditions]


def in_words(system: "AnySystem", condition: Condition) -> str:
    """ "−2 Attack; cannot move; ends on a check of Strength"."""
    words = "; ".join([*_does(system, condition), *_ends(condition)]) or "only a marker"
    return words[0].upper() + words[1:]


def _does(system: "AnySystem", condition: Condition) -> Iterator[str]:
    if condition.sets:
        yield _state_in_words(system, condition)
    if modifiers := [f"{signed(m.by)} {m.to}" for m in condition.modifiers if m.by]:
        yield ", ".join(modifiers)
    if condition.forbids in FORBIDS:
        yield FORBIDS[condition.forbids]
    if condition.pace is not None:
        yield f"pace {condition.pace}"
    if condition.harm:
        yield f"takes {system.measures.harm.words(condition.harm)} each round"
    if condition.heal:
        yield f"heals {system.measures.heal.words(condition.heal)} each round"


def _state_in_words(system: "AnySystem", condition: Condition) -> str:
    is_tick = isinstance(getattr(system.state(), condition.sets), bool)
    stock = system.own_states[condition.sets]
    strength = "" if is_tick else f" ({condition.sets_to})"
    return f"{stock.phrase or stock.name.lower()}{strength}, by the game’s own rules"


def _ends(condition: Condition) -> Iterator[str]:
    endings = []
    if rounds := condition.rounds:
        endings.append(f"after {counted(rounds, 'round')}")
    if condition.check:
        how = f" ({DIFFICULTIES[condition.difficulty].lower()})" if condition.difficulty else ""
        endings.append(f"on a check of {condition.check}{how}")
    if condition.ends_with_source:
        endings.append("when its source falls")
    if endings:
        yield f"ends {' or '.join(endings)}"
    if condition.lasts in LASTS:
        yield LASTS[condition.lasts]
