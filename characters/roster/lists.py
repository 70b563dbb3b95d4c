"""The party and the bestiary, and who plays whom."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, for_members, one_at_a_time
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_on
from characters.common.requests import searched
from characters.roster import assignment
from characters.roster.access import bestiary_of, party_of
from characters.roster.characters import add_sample_party, lacking_foes, stock_bestiary
from characters.roster.deed_views import news
from characters.roster.edits.views import latest_edits
from characters.roster.ready_foes import unchanged_sample
from characters.roster.resting import deeds_of
from characters.roster.retinues import retinue_of
from characters.roster.visibility import KnownCharacters

FOES_ON_A_PAGE = 24


@for_members
def party(request: HttpRequest, member: Member) -> HttpResponse:
    characters = sorted(party_of(member), key=lambda each: each.player_id != member.pk)
    context = {
        "member": member,
        "characters": characters,
        "known_characters": KnownCharacters(member),
        "edits": latest_edits(member),
        "invited": not member.is_gm and all(each.player_id != member.pk for each in characters),
        "deeds": [deed for deed in deeds_of(member.campaign).values() if deed.for_party],
        "news": news(request.session),
    }
    return render(request, "roster/party.html", context)


@for_members
def bestiary(request: HttpRequest, member: Member) -> HttpResponse:
    query = searched(request.GET)
    found = bestiary_of(member).matching(query)
    page = Paginator(found, FOES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "member": member,
        "page": page,
        "query": query,
        "lacking": len(lacking_foes(member.campaign)),
        "retinue_of": retinue_of,
        "unchanged_sample": unchanged_sample,
    }
    return render(request, "roster/bestiary.html", context)


@for_gms
@require_POST
@one_at_a_time
def sample_party(request: HttpRequest, member: Member) -> HttpResponse:
    if not party_of(member).exists():
        add_sample_party(member.campaign)
    return redirect("roster:party", member.campaign_id)


@for_gms
@require_POST
@one_at_a_time
def sample_foes(request: HttpRequest, member: Member) -> HttpResponse:
    stock_bestiary(member.campaign)
    return redirect("roster:bestiary", member.campaign_id)


@for_members
@refusal_shown_on("roster:party")
def take(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = get_object_or_404(party_of(member), pk=character_id)
    assignment.take(member, character)
    messages.success(request, f"You play {character}.")
    return redirect("campaign_home", member.campaign_id)


@for_gms
@require_POST
def assign(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = get_object_or_404(party_of(member), pk=character_id)
    seats = {"": None} | {str(seat.pk): seat for seat in member.campaign.members.all()}
    chosen = request.POST.get("player", "")
    if chosen not in seats:
        raise BadRequest("That player has left the campaign.")
    assignment.assign(character, seats[chosen])
    messages.success(request, f"{character.player or 'Nobody'} plays {character}.")
    return redirect("roster:character", member.campaign_id, character.pk)
