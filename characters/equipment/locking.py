"""Keeps two changes to a campaign's items or characters from crossing."""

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
