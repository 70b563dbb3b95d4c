"""The dialog that lays a condition on one fighter or many, and the buttons of a counter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member
from characters.common.requests import number_in
from characters.roster.counters import amount_in
from combat.encounters.fight import conditions
from combat.encounters.fight.directing import each_fighter_in, fighter_in
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import load_fight
from combat.encounters.live.screens import Screens
from combat.encounters.views.replies import action, fighter_ids_in
from combat.rules.conditions.condition_terms import described
from combat.rules.core.errors import Refused
from combat.rules.core.fighter import AnyFighter

MOST_ROUNDS = 9999


@dataclass(frozen=True)
class Chip:
    name: str
    words: str
    borne: bool
    """Whether they are all under it, so that a tap ends it."""


def picker(loaded: LoadedFight, gm: Member, bearers: Sequence[AnyFighter]) -> dict[str, Any]:
    """What the `picker` macro draws."""
    listed = gm.campaign.conditions
    chips = [
        Chip(condition.name, words, all(bearer.is_under(condition.name) for bearer in bearers))
        for condition, words in described(loaded.system, listed.values())
    ]
    names = {effect.name.casefold(): effect.name for bearer in bearers for effect in bearer.effects}
    return {
        "address": Screens(loaded).address,
        "bearers": bearers,
        "chips": chips + [Chip(name, "", True) for key, name in names.items() if key not in listed],
        "sources": [fighter for fighter in loaded.fight.active() if fighter not in bearers],
        "campaign": gm.campaign_id,
    }


@for_gms
@require_safe
def dialog(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    loaded = load_fight(member, encounter_id)
    bearers = each_fighter_in(loaded, _ids(request.GET))
    return render(request, "encounters/lay.html", {"offer": picker(loaded, member, bearers)})


@for_gms
@action
def lay(request: HttpRequest, member: Member, encounter_id: int) -> None:
    sent = request.POST
    if "lift" in sent:
        conditions.lift(member, encounter_id, _ids(sent), sent.get("lift", ""))
        return
    typed = sent.get("for", "").strip()
    rounds, source = number_in(typed), number_in(sent.get("source")) or 0
    if typed and not (rounds and rounds <= MOST_ROUNDS):
        raise Refused(f"Give the rounds as a number from 1 to {MOST_ROUNDS}, or leave them empty.")
    name = sent.get("lay", "")
    conditions.lay(member, encounter_id, _ids(sent), name, rounds=rounds, source=source)


@for_members
@action
def count(request: HttpRequest, member: Member, encounter_id: int, fighter_id: int) -> HttpResponse:
    """Its dialog stays open, with the new count in it."""
    name = request.POST.get("counter", "")
    conditions.count(member, encounter_id, fighter_id, name, amount_in(request.POST))
    loaded = load_fight(member, encounter_id)
    context = {
        "counters": fighter_in(loaded, fighter_id).counters(),
        "address": f"{Screens(loaded).address}fighter/{fighter_id}/",
    }
    return render(request, "encounters/counters.html", context)


def _ids(sent: QueryDict) -> list[int]:
    if not (ids := fighter_ids_in(sent)):
        raise BadRequest("Say which fighters.")
    return ids
