"""The Heal skill, and rest."""

from collections.abc import Callable, Iterable

from combat.rules import counted
from combat.rules.systems.chimera.events import Becomes, Healed, Tended
from combat.rules.systems.chimera.fighter import Fighter, Table
from combat.rules.systems.chimera.rolls import action_roll


def treat(
    table: Table, healer: Fighter, patient: Fighter, wound: int, face: int | None = None
) -> bool:
    """Try Heal on one wound, and say whether that brings the patient round."""
    points = roll_heal(table, healer, patient, face)
    severity = patient.state.wounds[wound - 1]
    points = min(points, severity)
    healed = table.tell(Healed(patient.id, wound, points, severity - points, healer.id))
    return healed.points > 0 and patient.state.condition in ("stunned", "unconscious")


def roll_heal(table: Table, healer: Fighter, patient: Fighter, face: int | None = None) -> int:
    """How many points it can take from a wound."""
    his = 0 if patient is healer else table.sum("Wound penalty", patient, wounds=-patient.penalty)
    boosts = action_roll(
        table, healer, healer.sheet.healing, patient.id, {"patient": his}, face=face
    )
    return 0 if boosts is None else 2 if boosts else 1


def tend(table: Table, healer: Fighter, patient: Fighter, face: int | None = None) -> bool:
    """The one roll for someone who is dying. His own penalty would make it hopeless."""
    boosts = action_roll(table, healer, healer.sheet.healing, patient.id, face=face)
    return table.tell(Tended(patient.id, healer.id, boosts is not None)).saved


def can_heal(fighter: Fighter) -> bool:
    on_hand = fighter.presence in ("present", "yielded") and not fighter.hidden
    return on_hand and fighter.state.condition in ("up", "woken")


def best_healer(fighters: Iterable[Fighter]) -> Fighter | None:
    return min(filter(can_heal, fighters), key=lambda f: f.needs(f.sheet.healing), default=None)


def ease(table: Table, patient: Fighter, wound: int, points: int, cause: str) -> None:
    severity = patient.state.wounds[wound - 1]
    points = min(points, severity)
    table.tell(Healed(patient.id, wound, points, severity - points, cause=cause))


def rest(table: Table, patient: Fighter, weeks: int, wound: int = 0) -> None:
    """Each week takes a point from one wound. Weeks left over go to the most pressing."""
    _share_out(table, patient, weeks, lambda spent: f"{counted(spent, 'week')} of rest", wound)


def heal(table: Table, patient: Fighter, points: int, cause: str, by: int) -> None:
    """It needs no roll, and puts him back in the fight if he can bear the wounds that are left."""
    if not patient.state.wounds:
        return
    left = _share_out(table, patient, points, lambda _: cause, by=by)
    if patient.down and not patient.is_too_much(left):
        table.tell(Becomes(patient.id, "up"))
    elif patient.state.condition in ("dying", "doomed"):
        table.tell(Becomes(patient.id, "unconscious"))


def _share_out(
    table: Table,
    patient: Fighter,
    points: int,
    cause: Callable[[int], str],
    wound: int = 0,
    by: int = 0,
) -> list[int]:
    """The wounds that are left. It keeps its own count, as events may not take effect at once."""
    wounds = list(patient.state.wounds)
    while points and wounds:
        place = wound or patient.most_pressing(range(1, len(wounds) + 1), wounds)
        severity = wounds[place - 1]
        # Once back within the limit, a wound may no longer be the most pressing.
        eased_to = patient.bearable if severity > patient.bearable and not wound else 0
        spent = min(points, severity - eased_to)
        left = severity - spent
        table.tell(Healed(patient.id, place, spent, left, by, cause(spent)))
        wounds[place - 1 : place] = [left] if left else []
        points, wound = points - spent, 0
    return wounds
