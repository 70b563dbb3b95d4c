"""The rules reference, and the GM's page of house rules."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns.access import for_gms, for_members, one_at_a_time
from characters.campaigns.models import Campaign, Member
from characters.common.requests import posted
from characters.forms.concurrent_edits import SharedForm
from characters.forms.summary import summary
from combat.rules.core.field_reference import THE_FIELD
from combat.rules.core.sheets import HouseRules

# Sent with `campaign` and the rules as they were `before`, within the transaction.
house_rules_changed = Signal()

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
        "sections": [*system.reference, THE_FIELD],
        "switches": switches,
        "changed": {key for key, value in member.campaign.switches if value != dict(standard)[key]},
        "unplaced": [key for key in switches if key not in placed],
    }
    return render(request, "campaigns/rules.html", context)


def adopt(campaign: Campaign, house: HouseRules) -> None:
    """Ask with the campaign locked. Wounds that the rules bear on are kept in proportion."""
    before = campaign.house
    campaign.adopt(house)
    if campaign.house != before:
        house_rules_changed.send(sender=None, campaign=campaign, before=before)


@for_gms
@one_at_a_time
def house_rules(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    campaign.refresh_from_db(fields=["house_rules"])  # It was read before it was locked.
    model, house = campaign.rules.house_rules, campaign.switches
    presets = {name: model.model_validate(own) for name, own in campaign.rules.presets.items()}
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
        return _adopt(request, campaign, switches.value)
    in_force = {name: preset == house for name, preset in presets.items()}
    context = {"member": member, "form": form, "presets": in_force}
    return render(request, "campaigns/house_rules.html", context)


def _adopt(request: HttpRequest, campaign: Campaign, house: HouseRules) -> HttpResponse:
    adopt(campaign, house)
    messages.success(request, "The house rules are saved. They apply from the next fight.")
    return redirect("campaigns:house_rules", campaign.pk)
