"""The GM's pages for the list of conditions."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters.campaigns import conditions
from characters.campaigns.access import for_gms, one_at_a_time
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in, refusal_shown_on
from characters.common.deletion import offer_undo
from characters.common.requests import posted
from characters.forms.concurrent_edits import SharedForm
from combat.rules.conditions import condition_terms
from combat.rules.conditions.condition import Condition

LIST = "campaigns:conditions"


@for_gms
@require_safe
def page(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    context = {
        "member": member,
        "conditions": condition_terms.described(campaign.rules, campaign.conditions.values()),
        "lacking": conditions.lacking(campaign),
    }
    return render(request, "campaigns/conditions.html", context)


@for_gms
@one_at_a_time
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, system = member.campaign, member.campaign.rules
    stored = _named(member, request.GET["name"]) if "name" in request.GET else None
    start = _named(member, request.GET["like"]) if "like" in request.GET else stored
    initial = start.model_dump(mode="json") if start else {}
    form = SharedForm(posted(request), is_new=stored is None)
    fields = form.add(
        Condition,
        initial if stored else initial | {"name": ""},
        exclude=["sets", "sets_to"] * (not system.own_states),
        choices=condition_terms.choices(system, campaign.house),
    )
    if form.may_be_saved():
        with refusal_shown_in(fields):
            if stored:
                conditions.replace(campaign, stored.name, fields.value)
            else:
                conditions.add(campaign, fields.value)
            messages.success(request, f"{fields.value.name} is saved.")
            return redirect(LIST, campaign.pk)
    context = {"member": member, "form": form, "condition": stored}
    return render(request, "campaigns/condition.html", context)


@for_gms
@require_POST
@one_at_a_time
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    condition = _named(member, request.POST.get("name", ""))
    conditions.remove(member.campaign, condition.name)
    request.session[_deleted_key(member)] = condition.model_dump(mode="json")
    undo = reverse("campaigns:restore_condition", args=[member.campaign_id])
    offer_undo(request, condition.name, undo)
    return redirect(LIST, member.campaign_id)


@for_gms
@refusal_shown_on(LIST)
@one_at_a_time
def restore(request: HttpRequest, member: Member) -> HttpResponse:
    """The one that he deleted last."""
    if deleted := request.session.get(_deleted_key(member)):
        conditions.add(member.campaign, Condition.model_validate(deleted))
        del request.session[_deleted_key(member)]
    return redirect(LIST, member.campaign_id)


@for_gms
@refusal_shown_on(LIST)
@one_at_a_time
def restock(request: HttpRequest, member: Member) -> HttpResponse:
    conditions.restock(member.campaign)
    return redirect(LIST, member.campaign_id)


def _named(member: Member, name: str) -> Condition:
    if (condition := member.campaign.conditions.get(name.casefold())) is None:
        raise Http404
    return condition


def _deleted_key(member: Member) -> str:
    return f"deleted condition {member.campaign_id}"
