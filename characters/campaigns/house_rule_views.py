"""The rules reference, and the GM's page of house rules."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from characters.campaigns.access import for_gms, for_members, one_at_a_time
from characters.campaigns.house_rules import adopt
from characters.campaigns.models import Campaign, Member
from characters.campaigns.rulebook import rulebook
from characters.common.requests import posted
from characters.forms.concurrent_edits import SharedForm
from characters.forms.schema_form import SchemaForm
from characters.forms.summary import summary
from combat.rules.conditions import condition_terms
from combat.rules.conditions.condition import Condition
from combat.rules.core.errors import Refused
from combat.rules.core.sheets import HouseRules
from combat.rules.live.sample_exchange import sample_exchange

CROSSED = (
    "Someone else changed the house rules while you had them open. They are now as below. "
    "Tap the preset again to put it in their place."
)


@for_members
def reference(request: HttpRequest, member: Member) -> HttpResponse:
    system = member.campaign.rules
    switches = summary(system.house_rules, member.campaign.switches.model_dump(mode="json"))
    standard = system.house_rules.model_validate(system.presets.get("Standard", {}))
    placed = {key for section in system.reference for key in section.switches}
    context = {
        "member": member,
        "system": system,
        "sections": rulebook(system),
        "switches": switches,
        "changed": {key for key, value in member.campaign.switches if value != dict(standard)[key]},
        "unplaced": [key for key in switches if key not in placed],
    }
    return render(request, "campaigns/rules.html", context)


@for_gms
@one_at_a_time
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    model, house = campaign.rules.house_rules, campaign.switches
    presets, brought = _presets(campaign), _brought(request, campaign)
    form = SharedForm(None if "preset" in request.POST else posted(request))
    switches = form.add(model, house.model_dump(mode="json"))
    if "preset" in request.POST:
        if request.POST["preset"] not in presets:
            raise BadRequest("There is no such preset.")
        preset = presets[request.POST["preset"]]
        if request.POST.get("seen", form.seen) == form.seen or preset == house:
            return _adopt(request, campaign, preset)
        messages.error(request, CROSSED)
    elif form.may_be_saved():
        try:
            return _adopt(request, campaign, switches.value, brought)
        except Refused as reason:
            campaign.refresh_from_db(fields=["house_rules"])
            messages.error(request, f"The file’s conditions do not fit. {reason}")
    return _page(request, member, form, brought)


def _brought(request: HttpRequest, campaign: Campaign) -> tuple[Condition, ...]:
    """An imported game's conditions, which wait in the form until it is saved."""
    try:
        house = HouseRules.model_validate_json(request.POST.get("brought", "{}"))
        condition_terms.check_list(campaign.rules, house)
    except (ValueError, Refused) as error:
        raise BadRequest("Those are not this game’s conditions.") from error
    return house.conditions or ()


def _presets(campaign: Campaign) -> dict[str, HouseRules]:
    model = campaign.rules.house_rules
    return {name: model.model_validate(own) for name, own in campaign.rules.presets.items()}


def _page(
    request: HttpRequest, member: Member, form: SharedForm, brought: tuple[Condition, ...]
) -> HttpResponse:
    campaign = member.campaign
    in_force = {name: preset == campaign.switches for name, preset in _presets(campaign).items()}
    context: dict[str, object] = {"member": member, "form": form, "presets": in_force}
    if brought:
        context["brought"] = HouseRules(conditions=brought)
    if campaign.rules.homemade:
        context |= _sample(campaign, form.data or QueryDict(), form.parts[0].root.value())
    return render(request, "campaigns/house_rules.html", context)


def page_filled_with(request: HttpRequest, member: Member, house: HouseRules) -> HttpResponse:
    """For the GM to look over before he saves them."""
    form, stored = SharedForm(None), member.campaign.switches
    form.add(type(stored), stored.model_dump(mode="json")).root.fill(house.model_dump(mode="json"))
    return _page(request, member, form, house.conditions or ())


def _sample(campaign: Campaign, data: QueryDict, initial: dict[str, Any]) -> dict[str, object]:
    form = SchemaForm(campaign.rules.house_rules, data=data, initial=initial)
    if form.is_valid():
        return {"sample": sample_exchange(campaign.rules, form.value)}
    return {"sample": None, "faults": form.faults}


@for_gms
def sample(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if not campaign.rules.homemade:
        return HttpResponse(status=204)
    context = _sample(campaign, request.GET, campaign.switches.model_dump(mode="json"))
    return render(request, "campaigns/sample_exchange.html", context)


def _adopt(
    request: HttpRequest, campaign: Campaign, house: HouseRules, brought: tuple[Condition, ...] = ()
) -> HttpResponse:
    adopt(campaign, house, brought)
    messages.success(request, "The house rules are saved. They apply from the next fight.")
    return redirect("campaigns:house_rules", campaign.pk)
