"""What the pages of the armoury and of the roster share."""

from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase

from characters.campaigns.access import View
from characters.campaigns.models import Member
from characters.equipment.armoury import lock


def one_at_a_time(view: View) -> View:
    """Runs a POST in one transaction, while nobody else changes items or characters."""

    @wraps(view)
    def alone(request: HttpRequest, member: Member, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, member, **kwargs)
        with transaction.atomic():
            lock(member.campaign)
            return view(request, member, **kwargs)

    return alone


def searched(request: HttpRequest) -> str:
    """What was typed into the search box. PostgreSQL refuses a null character."""
    return request.GET.get("q", "").replace("\0", "").strip()[:60]
