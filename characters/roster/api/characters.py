"""Making and changing characters and foes."""

from functools import partial

from django.shortcuts import get_object_or_404
from ninja import Query

from characters.campaigns.api.callers import CAMPAIGN, GMS, MEMBERS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, Words, paged
from characters.forms.json_values import checked
from characters.roster import access, assignment, characters, models, saving
from characters.roster.api import shapes
from characters.roster.api.shapes import Character
from characters.roster.api.sheets import sheet_change_from, unprocessable
from characters.roster.edits import undoing
from characters.roster.sheet_forms import wound_choices
from characters.roster.visibility import KnownCharacters
from combat.rules.core.errors import FieldError, Refused

routes = Routes("Characters and bestiary")
CHARACTER = CAMPAIGN + "/characters/{int:character_id}"


def _described(member: Member, character_id: int) -> Character:
    return Character.of(KnownCharacters(member), access.to_read(member, character_id))


def _create(member: Member, body: shapes.NewCharacter, *, is_foe: bool) -> Character:
    player, profile = None if member.is_gm else member, body.profile(member)
    character = models.Character(campaign=member.campaign, is_foe=is_foe, player=player, **profile)
    sheet = sheet_change_from(member, body.sheet, characters.blank_sheet(member.campaign)).sheet
    characters.add_character(character, sheet)
    return _described(member, character.pk)


@routes.serve(f"GET {CAMPAIGN}/party", MEMBERS)
def list_party(
    request: MemberRequest, campaign_id: int, paging: Query[Paging], q: Words = ""
) -> Page[Character]:
    """List the party.

    `q` is part of a name, or of the notes that you may read.
    """
    member = request.auth
    party = access.party_of(member)
    found = party.matching(q) if member.is_gm else party.matching_openly(q)
    return paged(found, paging, partial(Character.of, KnownCharacters(member)))


@routes.serve(f"POST {CAMPAIGN}/party", MEMBERS, status=201)
def add_character(request: MemberRequest, campaign_id: int, body: shapes.NewCharacter) -> Character:
    """Make a character.

    A player plays the one that he makes.
    """
    return _create(request.auth, body, is_foe=False)


@routes.serve(f"POST {CAMPAIGN}/party/samples", GMS)
def add_sample_party(request: MemberRequest, campaign_id: int) -> None:
    """Fill an empty party with the system’s ready-made characters."""
    gm = request.auth
    gm.campaign.lock()
    if access.party_of(gm).exists():
        raise Refused("The party is not empty.")
    characters.add_sample_party(gm.campaign)


@routes.serve(f"GET {CAMPAIGN}/bestiary", GMS)
def list_bestiary(
    request: MemberRequest, campaign_id: int, paging: Query[Paging], q: Words = ""
) -> Page[Character]:
    """List the bestiary.

    `q` is part of a name or of the notes.
    """
    found = access.bestiary_of(request.auth).matching(q)
    return paged(found, paging, partial(Character.of, KnownCharacters(request.auth)))


@routes.serve(f"POST {CAMPAIGN}/bestiary", GMS, status=201)
def add_foe(request: MemberRequest, campaign_id: int, body: shapes.NewCharacter) -> Character:
    """Add a kind of foe."""
    return _create(request.auth, body, is_foe=True)


@routes.serve(f"POST {CAMPAIGN}/bestiary/samples", GMS)
def add_sample_foes(request: MemberRequest, campaign_id: int) -> None:
    """Add those of the system’s own foes that the bestiary lacks."""
    request.auth.campaign.lock()
    characters.stock_bestiary(request.auth.campaign)


@routes.serve(f"GET {CHARACTER}", MEMBERS)
def get_character(request: MemberRequest, campaign_id: int, character_id: int) -> Character:
    """Read a character, or as a GM, a foe."""
    return _described(request.auth, character_id)


@routes.serve(f"PATCH {CHARACTER}", MEMBERS)
def change_character(
    request: MemberRequest,
    campaign_id: int,
    character_id: int,
    body: shapes.CharacterChange = shapes.CharacterChange(),
) -> Character:
    """Change a name, notes, tactic or sheet.

    A player changes only his own character. A GM can take that back.
    """
    member = request.auth
    character = access.free_to_change(member, character_id)
    body.check(character.revision)
    sheet_change = sheet_change_from(member, body.sheet, character.fighter().sheet_now())
    with unprocessable():
        saving.change(member, character, sheet_change, body.profile(member))
    return _described(request.auth, character_id)


@routes.serve(f"DELETE {CHARACTER}", GMS)
def delete_character(request: MemberRequest, campaign_id: int, character_id: int) -> None:
    """Delete a character or a foe.

    It can be restored.
    """
    access.free_to_change(request.auth, character_id).discard()


@routes.serve(f"POST {CHARACTER}/copy", GMS, status=201)
def copy_character(request: MemberRequest, campaign_id: int, character_id: int) -> Character:
    """Copy a character or a foe, unhurt."""
    original = access.to_read(request.auth, character_id)
    return _described(request.auth, characters.copy_character(original).pk)


@routes.serve(f"PATCH {CHARACTER}/wounds", GMS)
def change_wounds(
    request: MemberRequest,
    campaign_id: int,
    character_id: int,
    body: shapes.WoundsChange = shapes.WoundsChange(),
) -> Character:
    """Correct a character’s lasting wounds."""
    character, system = (
        access.free_to_change(request.auth, character_id),
        request.auth.campaign.rules,
    )
    body.check(character.revision)
    if character.is_foe:
        raise Refused("A foe in the bestiary has no wounds. Set them in an encounter.")
    choices = wound_choices(character.fighter())
    state = checked(system.state, body.state, "state", over=character.state, choices=choices)
    saving.correct_wounds(character, system.states.dump_python(state, mode="json"))
    return _described(request.auth, character_id)


@routes.serve(f"POST {CHARACTER}/gear", MEMBERS)
def move_gear(
    request: MemberRequest, campaign_id: int, character_id: int, body: shapes.GearMove
) -> Character:
    """Wield, wear, carry or drop an item.

    It is one that he has, or one from the armoury. A player equips only his own character.
    """
    character = access.free_to_change(request.auth, character_id)
    with unprocessable():
        saving.move_gear(request.auth, character, str(body.item or ""), body.to)
    return _described(request.auth, character_id)


@routes.serve(f"PATCH {CHARACTER}/orders", MEMBERS)
def give_character_orders(
    request: MemberRequest, campaign_id: int, character_id: int, body: shapes.Orders
) -> Character:
    """Set standing orders, between fights."""
    character = access.free_to_change(request.auth, character_id)
    assignment.check_orders(request.auth.campaign.rules, body.orders)
    assignment.give_orders(character, body.orders)
    return _described(request.auth, character_id)


@routes.serve(f"POST {CHARACTER}/take", MEMBERS)
def take_character(request: MemberRequest, campaign_id: int, character_id: int) -> Character:
    """Play a character whom nobody plays.

    While a fight runs, a player can take only one that he can see in it.
    """
    character = get_object_or_404(access.party_of(request.auth), pk=character_id)
    assignment.take(request.auth, character)
    return _described(request.auth, character_id)


@routes.serve(f"PUT {CHARACTER}/player", GMS)
def assign_character(
    request: MemberRequest, campaign_id: int, character_id: int, body: shapes.Assignment
) -> Character:
    """Give a character to a member, or to nobody."""
    character = get_object_or_404(access.party_of(request.auth), pk=character_id)
    player = request.auth.campaign.members.filter(pk=body.member or 0).first()
    if body.member and not player:
        raise FieldError("member", "There is no such member.")
    assignment.assign(character, player)
    return _described(request.auth, character_id)


@routes.serve(f"GET {CAMPAIGN}/party/edits", GMS)
def list_edits(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[shapes.Edit]:
    """List what players have changed on their own sheets, the latest first."""
    return paged(undoing.edits_of(request.auth), paging, shapes.Edit.of)


@routes.serve(f"POST {CAMPAIGN}/party/edits/{{int:edit_id}}/take-back", GMS)
def take_back_edit(request: MemberRequest, campaign_id: int, edit_id: int) -> Character:
    """Take back a player’s change.

    Whatever else has happened to the character since stands.
    """
    gm = request.auth
    gm.campaign.lock()
    edit = get_object_or_404(undoing.edits_of(gm), pk=edit_id)
    undoing.take_back(gm, edit)
    return _described(request.auth, edit.character_id)
