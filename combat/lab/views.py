"""The lab's pages. A POST to one plays the next batch of its fights, or shares it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.links import link_at
from characters.campaigns.models import Member
from combat.lab.batches import next_batch
from combat.lab.calculator import Calculator
from combat.lab.comparison import Comparison
from combat.lab.experiments import Experiment, ready_made, study_of
from combat.lab.findings import measures, results_of, stalls
from combat.lab.forms import SourceForm
from combat.lab.setups import listed_encounters
from combat.lab.sharing import SharedView, share, study_from
from combat.lab.sweep import Sweep
from combat.lab.workers import workers


@for_members
def home(request: HttpRequest, member: Member) -> HttpResponse:
    workers.warm_up(member.campaign.rules)
    context = {
        "member": member,
        "shared": member.campaign.shared_studies.defer("content"),
        "encounters": listed_encounters(member)[:6],
    }
    return render(request, "lab/home.html", context)


@for_members
def odds(request: HttpRequest, member: Member) -> HttpResponse:
    calculator = Calculator(member, request.GET)
    shown, address = calculator.attack, _address(request, calculator.usual)
    return _page(request, member, "lab/odds.html", shown, calculator=calculator, address=address)


@for_members
def compare(request: HttpRequest, member: Member) -> HttpResponse:
    return _on_an_encounter(request, member, "lab/compare.html", Comparison)


@for_members
def sweep(request: HttpRequest, member: Member) -> HttpResponse:
    return _on_an_encounter(request, member, "lab/sweep.html", Sweep)


def _on_an_encounter(
    request: HttpRequest, member: Member, template: str, kind: type[Comparison | Sweep]
) -> HttpResponse:
    source = SourceForm(member, request.GET)
    form = kind(member, source, request.GET) if source.is_valid() else None
    context = {"source": source, "form": form, "address": _address(request, source.usual)}
    shown = form.experiment() if form else None
    public = form.for_players(shown) if form and shown else None
    return _page(request, member, template, shown, public, **context)


def _address(request: HttpRequest, usual: Mapping[str, str]) -> str:
    """With the defaults spelt out, since they differ between members and from day to day."""
    return f"{request.path}?{urlencode({**usual, **dict(request.GET.lists())}, doseq=True)}"


@for_members
def study(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    system = member.campaign.system
    shown = ready_made(system, key)
    return _page(request, member, "lab/study.html", shown, answer=study_of(system, key).answer)


@for_members
def shared(request: HttpRequest, member: Member, study_id: int) -> HttpResponse:
    kept = get_object_or_404(member.campaign.shared_studies, pk=study_id)
    return _page(request, member, "lab/study.html", study_from(kept.content), kept=kept)


@for_gms
@require_POST
def unshare(request: HttpRequest, member: Member, study_id: int) -> HttpResponse:
    member.campaign.shared_studies.filter(pk=study_id).delete()
    messages.success(request, "It is no longer shared.")
    return redirect("lab:home", member.campaign_id)


def _page(
    request: HttpRequest,
    member: Member,
    template: str,
    shown: SharedView | None,
    public: SharedView | None = None,
    **context: Any,
) -> HttpResponse:
    """`public` is what sharing gives the players, where that is not what is shown."""
    public = public or shown
    if request.method != "POST":
        if isinstance(shown, Experiment):
            workers.warm_up(member.campaign.rules)
        link = link_at(request, context.get("address", request.path))
        return render(
            request,
            template,
            {"member": member, "shown": shown, "public": public, "link": link, **context},
        )
    if public and "share" in request.POST:
        return _share(request, member, public)
    if not isinstance(shown, Experiment):
        raise BadRequest("Something in this study has changed or gone. Reload the page.")
    readings = {
        "measures": partial(measures, shown),
        "stalls": stalls,
        "results_of": results_of,
        "answer": context.get("answer"),
    }
    return next_batch(request, member, shown, "lab/results/cases.html", **readings)


def _share(request: HttpRequest, member: Member, shown: SharedView) -> HttpResponse:
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that. Anyone here can open your link as it is.")
    kept = share(member.campaign, shown)
    messages.success(request, "Everyone in the campaign can now open this from the lab.")
    return redirect("lab:shared", member.campaign_id, kept.pk)
