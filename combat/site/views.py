"""The front page, and a campaign's creation and name."""

from copy import copy

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_accounts, for_gms, for_signed_in, public
from characters.campaigns.models import Campaign, Member, User
from characters.campaigns.seats import check_may_start_campaign
from characters.common.requests import posted
from combat.encounters.views.fight import SAMPLE_FIGHT
from combat.rules.registry import SYSTEMS
from combat.site.forms import CampaignNameForm, NewCampaignForm
from combat.site.new_campaigns import create_campaign, start_sample_fight


@public
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()  # Healthy means that the database answers too.
    return HttpResponse("ok\n", content_type="text/plain")


@for_signed_in
def front(request: HttpRequest, user: User) -> HttpResponse:
    seats = list(user.seats.select_related("campaign").order_by("-campaign_id"))
    if len(seats) == 1 and not seats[0].is_gm and "all" not in request.GET:
        return redirect("campaign_home", seats[0].campaign_id)
    context = {"user": user, "seats": seats, "systems": SYSTEMS}
    return render(request, "site/front.html", context)


@for_accounts
def new_campaign(request: HttpRequest, user: User) -> HttpResponse:
    check_may_start_campaign(user)
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        gm = create_campaign(user, form.cleaned_data["name"], form.cleaned_data["system"])
        return redirect("campaign_home", gm.campaign_id)
    return render(request, "site/new_campaign.html", {"form": form, "systems": SYSTEMS})


@for_accounts
@require_POST
def sample_fight(request: HttpRequest, user: User) -> HttpResponse:
    if (system := request.POST.get("system", "")) not in SYSTEMS:
        raise BadRequest("Choose one of the systems on the front page.")
    encounter = start_sample_fight(user, system)
    request.session[SAMPLE_FIGHT] = encounter.pk
    return redirect("encounters:fight", encounter.campaign_id, encounter.pk)


@for_gms
def rename_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    form = CampaignNameForm(posted(request), instance=copy(member.campaign))
    if form.is_valid():
        form.instance.save(update_fields=["name"])
        return redirect("campaign_home", member.campaign_id)
    return render(request, "site/rename_campaign.html", {"member": member, "form": form})
