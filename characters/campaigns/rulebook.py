"""The rules in brief, as the Rules page and the API give them."""

from combat.rules.core.morale_reference import MORALE
from combat.rules.core.reference import Section
from combat.rules.core.system import AnySystem
from combat.rules.field.reference import THE_FIELD


def rulebook(system: AnySystem) -> list[Section]:
    """The system's own, then those that every system shares."""
    return [*system.reference, THE_FIELD, MORALE]
