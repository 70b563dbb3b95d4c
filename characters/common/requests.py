"""Reading a request, and sending its browser on, for the views of every app."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

LONGEST_SEARCH = 60


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, an empty POST is still validated."""
    return request.POST if request.method == "POST" else None


def searched(query: QueryDict) -> str:
    """What was typed into the search box. PostgreSQL refuses a null character."""
    return query.get("q", "").replace("\0", "").strip()[:LONGEST_SEARCH]


def number_in(text: str | None, *, most_digits: int = 9) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) <= most_digits else None


def from_htmx(request: HttpRequest) -> bool:
    return bool(request.headers.get("HX-Request"))


def go_to(request: HttpRequest, name: str, *arguments: int) -> HttpResponse:
    address = reverse(name, args=arguments)
    if from_htmx(request):
        return HttpResponseClientRedirect(address)
    return redirect(address)
