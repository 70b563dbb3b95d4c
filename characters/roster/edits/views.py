"""What players have lately changed, and the GM's button that takes it back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, one_at_a_time
from characters.campaigns.models import Member
from characters.roster.edits import undoing
from characters.roster.edits.wording import in_words
from characters.roster.models import Character, SheetEdit
from combat.rules.core.errors import Refused

LATEST = 3


def latest_edits(
    member: Member, character: Character | None = None
) -> list[tuple[SheetEdit, list[str]]]:
    """The last few to one character, or to any, each with its words. A player is shown none."""
    if not member.is_gm or (character and character.is_foe):
        return []
    found = undoing.edits_of(member)
    found = found.filter(character=character) if character else found
    return [(edit, in_words(edit)) for edit in found[:LATEST]]


@for_gms
@require_POST
@one_at_a_time
def take_back(request: HttpRequest, member: Member, edit_id: int) -> HttpResponse:
    edit = get_object_or_404(undoing.edits_of(member), pk=edit_id)
    try:
        undoing.take_back(member, edit)
        messages.success(request, f"{edit.by}’s change is taken back.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    match request.POST.get("back"):
        case "sheet":
            return redirect("roster:character", member.campaign_id, edit.character_id)
        case "party":
            return redirect("roster:party", member.campaign_id)
        case _:
            journal = reverse("journal:journal", args=[member.campaign_id])
            return redirect(f"{journal}?{request.GET.urlencode()}".rstrip("?"))
