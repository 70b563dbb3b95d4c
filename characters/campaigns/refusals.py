"""For a button that has no form to show a refusal in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_POST

from characters.campaigns.access import View
from characters.campaigns.models import Member
from characters.common.requests import go_to
from combat.rules.core.errors import Refused


def refusal_shown_on(page: str, *id_names: str) -> Callable[[View], View]:
    """Within `for_members`: takes only a POST. The page's address takes the view's ids so named."""

    def decorate(view: View) -> View:
        @require_POST
        @wraps(view)
        def trying(request: HttpRequest, member: Member, **given: Any) -> HttpResponseBase:
            try:
                return view(request, member, **given)
            except Refused as reason:
                messages.error(request, str(reason))
                return go_to(request, page, member.campaign_id, *(given[id_] for id_ in id_names))

        return trying

    return decorate
