"""A campaign's home: the running fight, the party, and for the GM what comes next."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns import seat_requests
from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member, Role
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import go_to
from characters.roster.access import party_of
from characters.roster.models import Character
from characters.roster.visibility import KnownCharacter, KnownCharacters
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import running_for
from combat.encounters.preparation import entering, preparing

NEXT_SHOWN = 3
PAST_SHOWN = 5


class QuickFightForm(forms.Form):
    foe = forms.ModelChoiceField(
        Character.objects.none(),
        label="Against",
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a foe."),
    )
    count = forms.TypedChoiceField(
        label="How many",
        coerce=int,
        choices=[(count, count) for count in (1, 2, 3, 4, 5, 6, 8, 12, 20)],
        initial=1,
        widget=forms.RadioSelect,
    )

    def __init__(self, gm: Member, data: QueryDict | None = None) -> None:
        super().__init__(data)
        foe: Any = self.fields["foe"]
        foe.queryset = gm.campaign.characters.filter(is_foe=True).only("name", "campaign")


def _party(member: Member) -> list[KnownCharacter]:
    """His own characters first."""
    party = sorted(party_of(member), key=lambda each: each.player_id != member.pk)
    known = KnownCharacters(member)
    return [known.of(each) for each in party]


def _home(request: HttpRequest, member: Member, quick: QuickFightForm | None) -> HttpResponse:
    campaign, running = member.campaign, list(running_for(member))
    loaded = LoadedFight.of(running[0]) if running and not running[0].rehearsal else None
    context = {
        "member": member,
        "running": running,
        "loaded": loaded,
        "party": _party(member),
        "past": Paginator(preparing.past(campaign), PAST_SHOWN).get_page(request.GET.get("page")),
    }
    if member.is_gm:
        context |= {
            "upcoming": list(preparing.with_entrants(preparing.upcoming(campaign))[:NEXT_SHOWN]),
            "has_players": campaign.members.filter(role=Role.PLAYER).exists(),
            "has_foes": campaign.characters.filter(is_foe=True).exists(),
            "seat_requests": seat_requests.waiting_in(campaign),
            "quick": quick or QuickFightForm(member),
        }
    return render(request, f"site/{'campaign' if member.is_gm else 'player'}_home.html", context)


@for_members
@never_cache
def campaign_home(request: HttpRequest, member: Member) -> HttpResponse:
    return _home(request, member, None)


@for_gms
@require_POST
def quick_fight(request: HttpRequest, member: Member) -> HttpResponse:
    form = QuickFightForm(member, request.POST)
    if form.is_valid():
        with refusal_shown_in(form):
            fight = entering.quick_fight(member, **form.cleaned_data)
            for character in party_of(member):
                if preparing.why_left_out(character) == "bedridden":
                    messages.info(request, f"{character.name} is bedridden, and is left out.")
            return redirect("encounters:fight", member.campaign_id, fight.pk)
    return _home(request, member, form)


@for_members
@never_cache
def missed_fight(request: HttpRequest, member: Member) -> HttpResponse:
    """A player's home asks this whenever its stream connects, naming the fights that it shows."""
    shown = request.GET.getlist("shown")
    running = list(running_for(member).values_list("pk", flat=True))
    if missed := [pk for pk in running if str(pk) not in shown]:
        return go_to(request, "encounters:fight", member.campaign_id, missed[0])
    if len(running) < len(shown):
        return go_to(request, "campaign_home", member.campaign_id)
    return HttpResponse(status=204)
