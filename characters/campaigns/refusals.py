"""Showing a refusal: in the form that was sent, or for a button, on the next page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_POST

from characters.campaigns.access import View
from characters.campaigns.models import Member
from characters.common.requests import go_to
from characters.forms.schema_form import SchemaForm
from combat.rules.core.errors import FieldError, Refused


@contextmanager
def refusal_shown_in(form: BaseForm | SchemaForm[Any], field: str = "") -> Iterator[None]:
    """Beside the field at fault, if the form has it. Otherwise beside `field`, or at its head."""
    try:
        yield
    except Refused as reason:
        fields = form.fields if isinstance(form, BaseForm) else form.root.fields
        if isinstance(reason, FieldError) and reason.field in fields:
            field = reason.field
        form.add_error(field or NON_FIELD_ERRORS, str(reason))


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
