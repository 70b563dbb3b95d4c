"""The GM's page that forecasts one encounter, and finds how many of a foe would make it fair."""

from functools import partial

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.roster.access import to_read
from combat.encounters.models import Encounter
from combat.lab.batches import next_batch
from combat.lab.experiments import MOST_FIGHTS, fights_to_play
from combat.lab.fairness import DANGERS
from combat.lab.findings import Findings, scale_for
from combat.lab.forecasts import FIRM_FIGHTS, OneFight, Tactics
from combat.lab.forms import NO_PARTY, lacking, pick, with_defaults
from combat.lab.setups import groups, has_party, open_encounters, setup_of
from combat.lab.workers import workers
from combat.rules.core.errors import Refused
from combat.rules.forecast.setup import Setup

RISKS = (5, 10, 25, 50)
"""Per cent."""


class Fairness(forms.Form):
    foe = pick("Foe", ())
    risk = pick("At most", [(risk, f"a {risk}% risk") for risk in RISKS])
    danger = pick("That", ())
    alone = pick("They come", [("yes", "with no other foes"), ("no", "beside the other foes")])

    def __init__(self, member: Member, setup: Setup, data: QueryDict) -> None:
        bestiary = dict(member.campaign.characters.filter(is_foe=True).values_list("pk", "name"))
        there = {group.name for group in groups(setup)}
        usual = min(bestiary, key=lambda pk: bestiary[pk] not in there, default="")
        super().__init__(with_defaults(data, foe=usual, risk=10, danger="defeat", alone="yes"))
        self.bestiary = bestiary
        self.fields["foe"] = pick("Foe", bestiary.items())
        dangers = [d for d in DANGERS.items() if d[0] != "killed" or member.campaign.rules.mortal]
        self.fields["danger"] = pick("That", dangers)


def _encounter(member: Member, encounter_id: int) -> tuple[Encounter, Setup]:
    encounter = get_object_or_404(open_encounters(member), pk=encounter_id)
    try:
        return encounter, setup_of(encounter)
    except Refused as refusal:
        raise BadRequest(str(refusal)) from refusal


def _nothing_to_play(words: str) -> JsonResponse:
    html = render_to_string("lab/results/nothing.html", {"words": words})
    return JsonResponse({"html": html, "played": 0, "total": 0})


@for_gms
def forecast(
    request: HttpRequest, member: Member, encounter_id: int, *, brief: bool = False
) -> HttpResponse:
    encounter, setup = _encounter(member, encounter_id)
    tactics = Tactics(setup, request.GET)
    if request.method != "POST":
        workers.warm_up(member.campaign.rules)
        context = {
            "encounter": encounter,
            "tactics": tactics,
            "fairness": Fairness(member, setup, request.GET),
        }
        return render(request, "lab/forecast.html", {"member": member, **context})
    if words := lacking(setup):
        return _nothing_to_play(words)
    setup = tactics.applied()
    most = FIRM_FIGHTS if brief else MOST_FIGHTS
    run = OneFight(setup, min(most, fights_to_play(len(setup.fighters))))
    outlook = partial(Findings, member.campaign.rules, setup)
    template = "lab/results/brief.html" if brief else "lab/results/forecast.html"
    return next_batch(request, member, run, template, outlook=outlook, scale_for=scale_for)


@for_gms
@require_POST
def fair_fight(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    _, setup = _encounter(member, encounter_id)
    form, tactics = Fairness(member, setup, request.GET), Tactics(setup, request.GET)
    if not has_party(setup):
        return _nothing_to_play(NO_PARTY)
    if not form.is_valid():
        return _nothing_to_play("That foe is no longer in the bestiary. Reload the page.")
    chosen = form.cleaned_data
    foe, risk = to_read(member, int(chosen["foe"])), int(chosen["risk"]) / 100
    run = tactics.fair_fight(foe, chosen["danger"], risk, alone=chosen["alone"] == "yes")
    return next_batch(request, member, run, "lab/results/fair.html", danger=DANGERS[run.danger])
