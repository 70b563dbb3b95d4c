"""Checks what the GM would change of a fighter, and adds what follows from it."""

from collections.abc import Mapping
from typing import Any

from characters.campaigns.models import folded
from characters.forms.json_values import checked
from characters.roster.sheet_forms import wound_choices
from combat.encounters.fight.latecomers import must_wait
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.standing import Standing
from combat.rules.core.errors import FieldError
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet


def checked_state(
    loaded: LoadedFight, fighter: AnyFighter, changes: Mapping[str, Any], sheet: Sheet
) -> dict[str, Any]:
    system, others = loaded.system, _others(loaded, fighter)
    now = system.states.dump_python(fighter.state, mode="json")
    body = wound_choices(system.enlist(fighter.house, sheet, {}, id=0, name="", side=0))
    state = checked(system.state, changes, "state", over=now, choices=body, fighters=others)
    return dict(system.states.dump_python(state, mode="json", include=set(changes)))


def checked_standing(
    loaded: LoadedFight, fighter: AnyFighter, changes: Mapping[str, Any]
) -> dict[str, Any]:
    standing = Standing.model_validate(Standing.of(fighter) | dict(changes))
    changed = standing.model_dump(include=set(changes))
    if standing.side >= len(loaded.encounter.sides):
        raise FieldError("standing.side", "There is no such side.")
    for label in changed.keys() & {"name", "cover"}:
        _check_unique(loaded, fighter, label, changed[label])
    if changed.get("target") and standing.target not in _others(loaded, fighter):
        raise FieldError("standing.target", "There is no such target.")
    if changed.get("player"):
        if standing.player not in loaded.attendance.members:
            raise FieldError("standing.player", "There is no such player.")
        changed["opened"] = True
    if fighter.presence == "waiting" and standing.presence not in ("waiting", "present"):
        changed["hidden"] = True  # He never came, so the players must not learn of him.
    if fighter.presence != "present" and standing.presence == "present" and must_wait(loaded):
        changed |= {"presence": "waiting", "joins": loaded.fight.round + 1}
    return changed


def _others(loaded: LoadedFight, fighter: AnyFighter) -> set[int]:
    return loaded.fight.fighters.keys() - {fighter.id}


def _check_unique(loaded: LoadedFight, fighter: AnyFighter, label: str, name: str) -> None:
    """Neither the GM nor the players may see two of one name."""
    if name in ("", getattr(fighter, label)):
        return
    others = [f for f in loaded.fight.fighters.values() if f is not fighter]
    taken = [f.name for f in others] if label == "name" else []
    if label == "cover" or not fighter.cover:
        taken += [f.cover or f.name for f in others]
    if folded(name) in map(folded, taken):
        raise FieldError(f"standing.{label}", f"Someone in this fight is already called {name}.")
