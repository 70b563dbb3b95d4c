"""The recap, the replay, the transcript, loot, cards and a character's history."""

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member
from characters.common.requests import number_in
from characters.roster.access import to_read
from combat.encounters.fight.steps import load_fight, viewer_for
from combat.encounters.live.boards import arena
from combat.encounters.models import WoundHistory
from combat.encounters.recap import cards, character_history, loot
from combat.encounters.recap.chart import chart
from combat.encounters.recap.replay import replay
from combat.encounters.recap.summary import recap
from combat.encounters.recap.transcript import transcript_file
from combat.encounters.visibility.maps import map_for
from combat.rules.core.errors import Refused

FIGHTS_ON_A_PAGE = 20
LARGEST_ID = 2**31 - 1


class GiftForm(forms.Form):
    to = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    # The fighter, the copy and the item's name, since a button has only one value.
    find = forms.RegexField(r"(?s)\A[0-9]{1,4} [0-9]{1,4} .{1,60}\Z")


def _page(request: HttpRequest, member: Member, name: str, **context: object) -> HttpResponse:
    return render(request, f"encounters/recap/{name}.html", {"member": member, **context})


@for_members
def recap_page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    viewer = viewer_for(member, encounter_id)
    encounter, summary = viewer.loaded.encounter, recap(viewer)
    return _page(
        request,
        member,
        "recap",
        encounter=encounter,
        recap=summary,
        chart=chart(summary.courses),
        gifts=list(loot.gifts_of(encounter)),
        can_loot=member.is_gm and bool(loot.beaten(viewer.loaded)),
    )


@for_members
def replay_page(
    request: HttpRequest, member: Member, encounter_id: int, round_: int
) -> HttpResponse:
    viewer = viewer_for(member, encounter_id)
    shown = replay(viewer, round_)
    board = arena(shown.sides, shown.field, map_for(viewer), choosable=False).html
    encounter = viewer.loaded.encounter
    return _page(request, member, "replay", encounter=encounter, replay=shown, board=board)


@for_members
def markdown(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    viewer = viewer_for(member, encounter_id)
    return transcript_file(viewer, for_players=request.GET.get("for") == "players")


@for_gms
def loot_page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            _hand_over(request, member, encounter_id)
            return redirect(f"{request.path}?to={number_in(request.POST.get('to')) or ''}")
        except Refused as reason:
            refusal = str(reason)
    loaded = load_fight(member, encounter_id)
    living, dead = loot.takers(member)
    response = _page(
        request,
        member,
        "loot",
        encounter=loaded.encounter,
        piles=loot.piles(loaded),
        living=living,
        dead=dead,
        chosen=number_in(request.POST.get("to") or request.GET.get("to")),
        refusal=refusal,
    )
    response.status_code = 409 if refusal else 200
    return response


def _hand_over(request: HttpRequest, gm: Member, encounter_id: int) -> None:
    if gift := number_in(request.POST.get("take_back")):
        loot.take_back(gm, encounter_id, gift)
        return
    form = GiftForm(request.POST)
    if not form.is_valid():
        raise Refused("Choose who takes it, then tap an item.")
    to: int = form.cleaned_data["to"]
    fighter, copy, item = form.cleaned_data["find"].split(" ", 2)
    loot.give(gm, encounter_id, int(fighter), item, int(copy), to)


@for_gms
def cards_page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(member.campaign.encounters, pk=encounter_id)
    deck = cards.cards(encounter)
    return _page(request, member, "cards", encounter=encounter, cards=deck, boxes=cards.boxes)


@for_members
def history_page(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = to_read(member, character_id)
    if character.is_foe:
        raise Http404
    entries = Paginator(character_history.entries_of(member, character), FIGHTS_ON_A_PAGE)
    page = entries.get_page(request.GET.get("page"))
    accounts = {
        e.pk: character_history.account_for(member, e) for e in page if isinstance(e, WoundHistory)
    }
    return _page(request, member, "history", character=character, page=page, accounts=accounts)
