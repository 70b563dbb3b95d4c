"""Who may see and change a character."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Member
from characters.roster.models import Character, CharacterQuerySet
from combat.rules.core.errors import Refused

IN_A_FIGHT = "{} is in a fight. Until it ends, wounds, sheet and gear are changed there."


def party_of(member: Member) -> CharacterQuerySet:
    return Character.objects.with_gear().filter(campaign=member.campaign, is_foe=False)


def bestiary_of(member: Member) -> CharacterQuerySet:
    if not member.is_gm:
        raise Http404
    return Character.objects.with_gear().filter(campaign=member.campaign, is_foe=True)


def to_read(member: Member, character_id: int) -> Character:
    return get_object_or_404(_known_to(member), pk=character_id)


def to_change(request: HttpRequest, member: Member, character_id: int) -> Character:
    """During a POST he is locked, so no fight can take hold of him once `held_by` is read."""
    return his(member, get_object_or_404(locked(request, _known_to(member)), pk=character_id))


def free_to_change(member: Member, character_id: int) -> Character:
    """Locks him and his campaign, and refuses if he is in a fight."""
    member.campaign.lock()
    known = _known_to(member).select_for_update(of=["self"])
    character = his(member, get_object_or_404(known, pk=character_id))
    check_free(character)
    return character


def his(member: Member, character: Character) -> Character:
    if not may_change(member, character):
        raise PermissionDenied("Only the GM and a character’s own player can change the sheet.")
    return character


def check_free(character: Character) -> None:
    if character.held_by is not None:
        raise Refused(IN_A_FIGHT.format(character))


def may_change(member: Member, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def locked(request: HttpRequest, characters: CharacterQuerySet) -> CharacterQuerySet:
    return characters.select_for_update(of=["self"]) if request.method == "POST" else characters


def _known_to(member: Member) -> CharacterQuerySet:
    return party_of(member) | bestiary_of(member) if member.is_gm else party_of(member)
