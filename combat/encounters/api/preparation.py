"""Preparing encounters, and starting them."""

from collections.abc import Mapping
from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Query

from characters.campaigns.api.callers import CAMPAIGN, GMS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, paged
from characters.forms.json_values import checked
from characters.roster.models import Character
from characters.roster.sheet_forms import wound_choices
from combat.encounters import models
from combat.encounters.api import preparation_shapes as shapes
from combat.encounters.api.fight_shapes import Fight, fight_for
from combat.encounters.api.preparation_shapes import Encounter, EncounterInFull, Entrant
from combat.encounters.fight import starting
from combat.encounters.preparation import entering, fields, preparing, retinues
from combat.encounters.preparation.entering import Entrance
from combat.rules.core.errors import FieldError

routes = Routes("Encounters")
ENCOUNTER = CAMPAIGN + "/encounters/{int:encounter_id}"
SIDE, ENTRANT = ENCOUNTER + "/sides/{int:side}", ENCOUNTER + "/entrants/{int:entrant_id}"


def _entrant(gm: Member, encounter_id: int, entrant_id: int) -> models.Entrant:
    entrants = preparing.encounter_of(gm, encounter_id).entrants.prefetch_related(
        starting.with_sheets()
    )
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


@routes.serve(f"GET {CAMPAIGN}/encounters", GMS)
def list_encounters(
    request: MemberRequest,
    campaign_id: int,
    paging: Query[Paging],
    status: models.Status | None = None,
    archived: bool = False,
) -> Page[Encounter]:
    """List the encounters, in the GM’s order."""
    found = preparing.encounters_of(request.auth.campaign).filter(archived=archived)
    found = found.filter(status=status) if status else found
    return paged(found.order_by("position", "pk"), paging, Encounter.of)


@routes.serve(f"POST {CAMPAIGN}/encounters", GMS, status=201)
def add_encounter(
    request: MemberRequest, campaign_id: int, body: shapes.NewEncounter = shapes.NewEncounter()
) -> EncounterInFull:
    """Prepare an encounter.

    It has two sides, with the living party on the first.
    """
    encounter = preparing.create(request.auth, body.name)
    preparing.write_notes(request.auth, encounter.pk, body.notes)
    preparing.make_brawl(request.auth, encounter.pk, brawl=body.brawl)
    fields.set_field(request.auth, encounter.pk, body.field, body.starts)
    return get_encounter(request, campaign_id, encounter.pk)


@routes.serve(f"GET {ENCOUNTER}", GMS)
def get_encounter(request: MemberRequest, campaign_id: int, encounter_id: int) -> EncounterInFull:
    """Read an encounter as it was prepared."""
    return EncounterInFull.of(preparing.encounter_of(request.auth, encounter_id))


@routes.serve(f"PATCH {ENCOUNTER}", GMS)
def change_encounter(
    request: MemberRequest,
    campaign_id: int,
    encounter_id: int,
    body: shapes.EncounterChange = shapes.EncounterChange(),
) -> EncounterInFull:
    """Change an encounter’s name, notes or field, or archive it.

    A `field` replaces the whole of the old one, and null removes it. Those whose place is not in
    it go to where their side starts.
    """
    gm = request.auth
    before = Encounter.of(preparing.locked(gm, encounter_id))
    body.check(before.revision)
    given = body.given()
    if "name" in given:
        preparing.rename(gm, encounter_id, body.name)
    if "brawl" in given:
        preparing.make_brawl(gm, encounter_id, brawl=body.brawl)
    if "notes" in given:
        preparing.write_notes(gm, encounter_id, body.notes)
    if given.keys() & {"field", "starts"}:
        field = body.field if "field" in given else before.field
        fields.set_field(gm, encounter_id, field, body.starts)
    if "archived" in given:
        preparing.archive(gm, encounter_id, archived=body.archived)
    return get_encounter(request, campaign_id, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/copy", GMS, status=201)
def copy_encounter(request: MemberRequest, campaign_id: int, encounter_id: int) -> EncounterInFull:
    """Copy an encounter as it was prepared."""
    return EncounterInFull.of(preparing.copy(request.auth, encounter_id))


@routes.serve(f"POST {ENCOUNTER}/move", GMS)
def move_encounter(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: shapes.Shift
) -> None:
    """Move an encounter in the GM’s order."""
    preparing.move(request.auth, encounter_id, body.by)


@routes.serve(f"POST {ENCOUNTER}/sides", GMS, status=201)
def add_side(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: shapes.NamedSide
) -> EncounterInFull:
    """Add a side."""
    preparing.add_side(request.auth, encounter_id)
    last = len(preparing.encounter_of(request.auth, encounter_id).sides) - 1
    return rename_side(request, campaign_id, encounter_id, last, body)


@routes.serve(f"PUT {SIDE}", GMS)
def rename_side(
    request: MemberRequest, campaign_id: int, encounter_id: int, side: int, body: shapes.NamedSide
) -> EncounterInFull:
    """Rename a side."""
    preparing.rename_side(request.auth, encounter_id, side, body.name)
    return get_encounter(request, campaign_id, encounter_id)


@routes.serve(f"DELETE {SIDE}", GMS)
def remove_side(request: MemberRequest, campaign_id: int, encounter_id: int, side: int) -> None:
    """Remove an empty side.

    Those after it move up one.
    """
    preparing.remove_side(request.auth, encounter_id, side)


@routes.serve(f"POST {ENCOUNTER}/entrants", GMS, status=201)
def add_entrant(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: shapes.NewEntrant
) -> Entrant:
    """Enter a character, or a group of like foes."""
    entrant = entering.enter(
        request.auth, encounter_id, body.character, body.side, body.count, apart=True
    )
    return _arrange(request.auth, entrant, body.entrance(), body.state)


@routes.serve(f"POST {ENCOUNTER}/retinues", GMS, status=201)
def add_retinue(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: shapes.Boss
) -> EncounterInFull:
    """Enter a boss, with the retinue that his sheet names."""
    retinues.enter_with_retinue(request.auth, encounter_id, body.character, body.side)
    return get_encounter(request, campaign_id, encounter_id)


@routes.serve(f"PATCH {ENTRANT}", GMS)
def change_entrant(
    request: MemberRequest,
    campaign_id: int,
    encounter_id: int,
    entrant_id: int,
    body: shapes.EntrantChange = shapes.EntrantChange(),
) -> Entrant:
    """Change how many enter, and how."""
    gm = request.auth
    entrant = _entrant(gm, encounter_id, entrant_id)
    if body.given("count"):
        entering.set_count(gm, encounter_id, entrant_id, body.count)
    return _arrange(gm, entrant, body.given(*Entrance.model_fields), body.state)


@routes.serve(f"DELETE {ENTRANT}", GMS)
def remove_entrant(
    request: MemberRequest, campaign_id: int, encounter_id: int, entrant_id: int
) -> None:
    """Take an entrant out."""
    entrant = _entrant(request.auth, encounter_id, entrant_id)
    entering.take_out(request.auth, encounter_id, entrant.pk)


@routes.serve(f"POST {ENCOUNTER}/start", GMS)
def start_encounter(request: MemberRequest, campaign_id: int, encounter_id: int) -> Fight:
    """Start the fight.

    Starting it again changes nothing.
    """
    return fight_for(request.auth, starting.start(request.auth, encounter_id).pk)


@routes.serve(f"POST {ENCOUNTER}/rehearse", GMS, status=201)
def rehearse_encounter(request: MemberRequest, campaign_id: int, encounter_id: int) -> Fight:
    """Start a rehearsal.

    It is a fight with an id of its own, which players never see and which leaves no wounds. It
    replaces the campaign’s last rehearsal.
    """
    gm = request.auth
    with preparing.editing(gm, encounter_id):
        return fight_for(gm, starting.start(gm, encounter_id, rehearsal=True).pk)


@routes.serve(f"POST {CAMPAIGN}/quick-fight", GMS, status=201)
def quick_fight(request: MemberRequest, campaign_id: int, body: shapes.QuickFight) -> Fight:
    """Start a fight at once, of the party against so many of one foe."""
    gm = request.auth
    return fight_for(gm, entering.quick_fight(gm, foe_of(gm, body.foe), body.count).pk)


def foe_of(gm: Member, foe_id: int) -> Character:
    if (foe := gm.campaign.characters.filter(pk=foe_id, is_foe=True).first()) is None:
        raise FieldError("foe", "The bestiary has no such foe.")
    return foe
