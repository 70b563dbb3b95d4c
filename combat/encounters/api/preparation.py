"""Preparing encounters, and starting them."""

from collections.abc import Mapping
from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Query

from characters.campaigns.api.routes import CAMPAIGN, Routes
from characters.campaigns.models import Member
from characters.common.api_shapes import Page, Paging, paged
from characters.forms.checking import checked
from characters.roster.editing import wound_choices
from combat.encounters import models
from combat.encounters.api import preparation_shapes as shapes
from combat.encounters.api.fight_shapes import Fight, fight_for
from combat.encounters.api.preparation_shapes import Encounter, EncounterInFull, Entrant
from combat.encounters.fight import starting
from combat.encounters.preparation import entering, preparing
from combat.encounters.preparation.entering import Entrance
from combat.rules.core.errors import FieldError

routes = Routes("Encounters")
ENCOUNTER = CAMPAIGN + "/encounters/{int:encounter_id}"
SIDE, ENTRANT = ENCOUNTER + "/sides/{int:side}", ENCOUNTER + "/entrants/{int:entrant_id}"


def _encounter(gm: Member, encounter_id: int) -> models.Encounter:
    return get_object_or_404(preparing.encounters_of(gm.campaign), pk=encounter_id)


def _entrant(gm: Member, encounter_id: int, entrant_id: int) -> models.Entrant:
    entrants = _encounter(gm, encounter_id).entrants.prefetch_related(starting.with_sheets())
    return get_object_or_404(entrants, pk=entrant_id)


def _arrange(
    gm: Member, entrant: models.Entrant, entrance: Mapping[str, Any], state: Mapping[str, Any]
) -> Entrant:
    character = entrant.character
    for name in sorted(state.keys() & entering.unsettable(character)):
        raise FieldError(
            f"state.{name}", "This is set on his sheet, or once the fight has started."
        )
    choices, start = wound_choices(character.fighter()), starting.starting_state(entrant)
    checked(gm.campaign.rules.state, state, "state", over=start, choices=choices)
    entering.arrange(gm, entrant.encounter_id, entrant.pk, entrance, state)
    return Entrant.described(_entrant(gm, entrant.encounter_id, entrant.pk))


@routes.serve(f"GET {CAMPAIGN}/encounters", "gms")
def list_encounters(
    gm: Member, paging: Query[Paging], status: models.Status | None = None, archived: bool = False
) -> Page[Encounter]:
    """List the encounters, in the GM’s order."""
    found = preparing.encounters_of(gm.campaign).filter(archived=archived)
    found = found.filter(status=status) if status else found
    return paged(found.order_by("position", "pk"), paging, Encounter.of)


@routes.serve(f"POST {CAMPAIGN}/encounters", "gms", status=201)
def add_encounter(gm: Member, body: shapes.NewEncounter) -> EncounterInFull:
    """Prepare an encounter.

    It has two sides, with the living party on the first.
    """
    encounter = preparing.create(gm, body.name)
    preparing.write_notes(gm, encounter.pk, body.notes)
    return get_encounter(gm, encounter.pk)


@routes.serve(f"GET {ENCOUNTER}", "gms")
def get_encounter(gm: Member, encounter_id: int) -> EncounterInFull:
    """Read an encounter as it was prepared."""
    return EncounterInFull.of(_encounter(gm, encounter_id))


@routes.serve(f"PATCH {ENCOUNTER}", "gms")
def change_encounter(
    gm: Member, encounter_id: int, body: shapes.EncounterChange
) -> EncounterInFull:
    """Change an encounter’s name or notes, or archive it."""
    body.check(Encounter.of(preparing.locked(gm, encounter_id)).revision)
    given = body.given()
    if "name" in given:
        preparing.rename(gm, encounter_id, body.name)
    if "notes" in given:
        preparing.write_notes(gm, encounter_id, body.notes)
    if "archived" in given:
        preparing.archive(gm, encounter_id, archived=body.archived)
    return get_encounter(gm, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/copy", "gms", status=201)
def copy_encounter(gm: Member, encounter_id: int) -> EncounterInFull:
    """Copy an encounter as it was prepared."""
    return EncounterInFull.of(preparing.copy(gm, encounter_id))


@routes.serve(f"POST {ENCOUNTER}/move", "gms")
def move_encounter(gm: Member, encounter_id: int, body: shapes.Shift) -> None:
    """Move an encounter in the GM’s order."""
    preparing.move(gm, encounter_id, body.by)


@routes.serve(f"POST {ENCOUNTER}/sides", "gms", status=201)
def add_side(gm: Member, encounter_id: int, body: shapes.NamedSide) -> EncounterInFull:
    """Add a side."""
    preparing.add_side(gm, encounter_id)
    return rename_side(gm, encounter_id, len(_encounter(gm, encounter_id).sides) - 1, body)


@routes.serve(f"PUT {SIDE}", "gms")
def rename_side(
    gm: Member, encounter_id: int, side: int, body: shapes.NamedSide
) -> EncounterInFull:
    """Rename a side."""
    preparing.rename_side(gm, encounter_id, side, body.name)
    return get_encounter(gm, encounter_id)


@routes.serve(f"DELETE {SIDE}", "gms")
def remove_side(gm: Member, encounter_id: int, side: int) -> None:
    """Remove an empty side.

    Those after it move up one.
    """
    preparing.remove_side(gm, encounter_id, side)


@routes.serve(f"POST {ENCOUNTER}/entrants", "gms", status=201)
def add_entrant(gm: Member, encounter_id: int, body: shapes.NewEntrant) -> Entrant:
    """Enter a character, or a group of like foes."""
    entrant = entering.enter(gm, encounter_id, body.character, body.side, body.count, apart=True)
    return _arrange(gm, entrant, body.entrance(), body.state)


@routes.serve(f"PATCH {ENTRANT}", "gms")
def change_entrant(
    gm: Member, encounter_id: int, entrant_id: int, body: shapes.EntrantChange
) -> Entrant:
    """Change how many enter, and how."""
    entrant = _entrant(gm, encounter_id, entrant_id)
    if body.given("count"):
        entering.set_count(gm, encounter_id, entrant_id, body.count)
    return _arrange(gm, entrant, body.given(*Entrance.model_fields), body.state)


@routes.serve(f"DELETE {ENTRANT}", "gms")
def remove_entrant(gm: Member, encounter_id: int, entrant_id: int) -> None:
    """Take an entrant out."""
    entering.take_out(gm, encounter_id, _entrant(gm, encounter_id, entrant_id).pk)


@routes.serve(f"POST {ENCOUNTER}/start", "gms")
def start_encounter(gm: Member, encounter_id: int) -> Fight:
    """Start the fight.

    Starting it again changes nothing.
    """
    return fight_for(gm, starting.start(gm, encounter_id).pk)


@routes.serve(f"POST {ENCOUNTER}/rehearse", "gms", status=201)
def rehearse_encounter(gm: Member, encounter_id: int) -> Fight:
    """Start a rehearsal.

    It is a fight with an id of its own, which players never see and which leaves no wounds. It
    replaces the campaign’s last rehearsal.
    """
    with preparing.editing(gm, encounter_id):
        return fight_for(gm, starting.start(gm, encounter_id, rehearsal=True).pk)
