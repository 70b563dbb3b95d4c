"""A player's phone in a frame beside the GM's screen, so that one person at a laptop sees both."""

from csp.decorators import csp_replace
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, one_at_a_time
from characters.campaigns.models import Member
from characters.campaigns.sample_player import (
    dismiss_sample_player,
    sample_player,
    seat_sample_player,
)
from characters.roster.assignment import assign
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import load_fight
from combat.encounters.live.screens import Screens
from combat.encounters.views.fight import SAMPLE_FIGHT, page_context
from combat.rules.core.errors import Refused


@csp_replace({"frame-ancestors": ["'self'"]})
@for_gms
@never_cache
@xframe_options_sameorigin
def page(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    if not (player := sample_player(member.campaign)):
        return redirect("encounters:fight", member.campaign_id, encounter_id)
    screens = Screens(load_fight(player, encounter_id))
    return render(request, "encounters/sample_phone.html", page_context(screens, player))


@for_gms
@require_POST
@one_at_a_time
def switch(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    loaded = load_fight(member, encounter_id)
    if request.POST.get("shown") != "true":
        dismiss_sample_player(member.campaign)
        request.session.pop(SAMPLE_FIGHT, None)
    elif not sample_player(member.campaign):
        try:
            _hand_out(loaded)
        except Refused as reason:
            messages.error(request, str(reason))
    return redirect("encounters:fight", member.campaign_id, encounter_id)


def _hand_out(loaded: LoadedFight) -> None:
    campaign = loaded.encounter.campaign
    standing = [
        one.character
        for id_, one in loaded.record.now.combatants.items()
        if one.character and loaded.fight.fighters[id_].active
    ]
    free = campaign.characters.filter(pk__in=standing, is_foe=False, player=None)
    if not (hero := free.order_by("pk").first()):
        raise Refused("The phone needs a hero who is still fighting, and whom nobody plays.")
    assign(hero, seat_sample_player(campaign))
