"""The rules reference, and the GM's page of house rules."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Campaign, Member
from characters.campaigns.requests import posted
from characters.forms.declared import DeclaredForm
from characters.forms.summary import summary
from combat.rules.sheets import HouseRules


@for_members
def reference(request: HttpRequest, member: Member) -> HttpResponse:
    system = member.campaign.rules
    switches = summary(system.house_rules, member.campaign.house.model_dump(mode="json"))
    placed = {key for section in system.reference for key in section.switches}
    context = {
        "member": member,
        "system": system,
        "switches": switches,
        "unplaced": [key for key in switches if key not in placed],
    }
    return render(request, "campaigns/rules.html", context)


@for_gms
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    declared, house = campaign.rules.house_rules, campaign.house
    presets = {name: declared.model_validate(own) for name, own in campaign.rules.presets.items()}
    if "preset" in request.POST:
        if request.POST["preset"] not in presets:
            raise BadRequest("There is no such preset.")
        return _adopt(request, campaign, presets[request.POST["preset"]])
    form = DeclaredForm(declared, data=posted(request), initial=house.model_dump(mode="json"))
    if form.is_valid():
        return _adopt(request, campaign, form.value)
    in_force = {name: preset == house for name, preset in presets.items()}
    context = {"member": member, "form": form, "presets": in_force}
    return render(request, "campaigns/house_rules.html", context)


def _adopt(request: HttpRequest, campaign: Campaign, house: HouseRules) -> HttpResponse:
    campaign.adopt(house)
    messages.success(request, "The house rules are saved. They apply from the next fight.")
    return redirect("campaigns:house_rules", campaign.pk)
