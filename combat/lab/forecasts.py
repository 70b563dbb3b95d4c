"""The GM's forecast of one encounter, and how many of a foe would make it fair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.roster.access import to_read
from characters.roster.models import Character
from combat.encounters.models import Encounter
from combat.lab.experiments import MOST_FIGHTS, Tallies, fights_to_play, next_batch
from combat.lab.fairness import DANGERS, Difficulty, FairFight
from combat.lab.findings import Findings, scale_for
from combat.lab.forms import NO_PARTY, lacking, pick, with_defaults
from combat.lab.setups import groups, has_party, home_side, open_encounters, setup_of, with_each
from combat.lab.workers import workers
from combat.rules.core.errors import Refused
from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.live.record import Combatant

FIRM_FIGHTS = 2500
"""Enough for any chance to be within 2 points."""
CARELESS = "careless"
RISKS = (5, 10, 25, 50)
"""Per cent."""


@dataclass(frozen=True)
class OneFight:
    setup: Setup
    fights: int

    def no_fights(self) -> Tally:
        return Tally()

    def wanted(self, tallies: Tallies) -> dict[str, Setup]:
        """The party is played carelessly as well, once the main figures are firm."""
        is_firm = tallies.get("", Tally()).fights >= min(self.fights, FIRM_FIGHTS)
        if not (is_firm and self.skilled_party):
            return {"": self.setup}
        careless = with_each(self.setup, self.skilled_party, partial(replace, wits="simple"))
        return {"": self.setup, CARELESS: careless}

    @property
    def skilled_party(self) -> list[int]:
        if not has_party(self.setup):
            return []
        home = home_side(self.setup)
        return [c.id for c in self.setup.fighters if c.side == home and c.wits == "skilled"]


class Tactics(forms.Form):
    def __init__(self, setup: Setup, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.setup = setup
        for side, name in setup.sides_in_play.items():
            self.fields[f"side{side}"] = _own_or(f"{name}: tactic", get_args(Tactic))
            self.fields[f"wits{side}"] = _own_or(f"{name}: wits", get_args(Wits))

    def applied_to(self, fighter: Combatant) -> Combatant:
        chosen, side = self.cleaned_data, fighter.side
        tactic, wits = chosen.get(f"side{side}"), chosen.get(f"wits{side}")
        return replace(fighter, tactic=tactic or fighter.tactic, wits=wits or fighter.wits)

    def applied(self) -> Setup:
        self.is_valid()
        return with_each(self.setup, self.setup.start.combatants, self.applied_to)

    def fair_fight(
        self, foe: Character, danger: Difficulty, risk: float, *, alone: bool
    ) -> FairFight:
        run = FairFight.of(self.applied(), foe, danger, risk, alone=alone)
        return replace(run, foe=self.applied_to(run.foe))


def _own_or(label: str, values: Sequence[str]) -> forms.ChoiceField:
    choices = [("", "Their own"), *[(value, value.capitalize()) for value in values]]
    return pick(label, choices, required=False)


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
