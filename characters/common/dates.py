"""Dates in the viewer's time zone, which `static/js/zone.js` puts in a cookie."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

COOKIE = "zone"

_zones = cache(available_timezones)


def in_viewers_zone(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get(COOKIE)
        with timezone.override(zone if zone and zone in _zones() else None):
            return get_response(request)

    return middleware


def day_of(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "j F Y")


def day_element(moment: datetime) -> SafeString:
    """The templates' `day` filter."""
    exactly = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-day>{}</time>', exactly, day_of(moment))
