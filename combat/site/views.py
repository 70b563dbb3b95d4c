"""The front page, and a campaign's creation and home."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.campaigns.access import for_members
from characters.campaigns.models import Member


@for_members
def campaign_home(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "site/campaign_home.html", {"member": member})
