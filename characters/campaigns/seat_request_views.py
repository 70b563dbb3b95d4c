"""The pages on which a player asks for his seat and waits, and on which a GM answers."""

import secrets

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns import seat_requests
from characters.campaigns.access import for_gms, public, user_of
from characters.campaigns.accounts import sign_in_as
from characters.campaigns.forms import AskForm
from characters.campaigns.models import Invitation, Member, SeatRequest
from characters.campaigns.refusals import refusal_shown_in
from characters.campaigns.seat_requests import Asker
from characters.common.requests import posted
from combat.rules.core.errors import Refused

COOKIE = "roundkeeper_asking"
# In the order of search, since an Android says Linux too, and an iPhone Mac.
DEVICES = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "an Android device",
    "Windows": "a Windows computer",
    "Mac": "a Mac or an iPad",
    "Linux": "a Linux computer",
}


@public
@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    form = AskForm(posted(request))
    if form.is_valid():
        invitation = Invitation.objects.live().filter(token=form.cleaned_data["invitation"]).first()
        asker = _asker(request)
        with refusal_shown_in(form):
            seat_requests.ask(
                asker, form.cleaned_data["name"], invitation.campaign if invitation else None
            )
            seat_requests.withdraw(request.COOKIES.get(COOKIE, ""))
            return _to_wait(asker)
    return render(request, "campaigns/ask.html", {"form": form})


def _asker(request: HttpRequest) -> Asker:
    browser = request.headers.get("User-Agent", "")
    device = next((words for mark, words in DEVICES.items() if mark in browser), "a browser")
    return Asker(secrets.token_urlsafe(), request.META["REMOTE_ADDR"], device, user_of(request))


def _to_wait(asker: Asker) -> HttpResponse:
    response = redirect("campaigns:wait")
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, asker.secret, secure=secure, httponly=True, samesite="Lax")
    return response


@public
@never_cache
def wait(request: HttpRequest) -> HttpResponse:
    """The GM's tap has moved the seat already, so a reply that is lost here loses nothing."""
    asked = seat_requests.made_with(request.COOKIES.get(COOKIE, ""))
    for each in asked:
        if way_in := _let_in(request, each):
            return way_in
    context = {"asking": asked[0] if asked else None, "refused": seat_requests.is_refused(asked)}
    return render(request, "campaigns/wait.html", context)


def _let_in(request: HttpRequest, asking: SeatRequest) -> HttpResponse | None:
    if (way_in := seat_requests.way_in(asking)) is None:
        return None
    if isinstance(way_in, Invitation):
        return redirect("campaigns:join", way_in.token)
    if way_in.is_guest and not request.user.is_authenticated:  # An account needs its password.
        sign_in_as(request, way_in)
    assert asking.seat
    return redirect("campaign_home", asking.seat.campaign_id)


@for_gms
@never_cache
def waiting(request: HttpRequest, member: Member) -> HttpResponse:
    """Each of a GM's pages fetches this while it is in sight."""
    context = {"member": member, "seat_requests": seat_requests.waiting_in(member.campaign)}
    return render(request, "campaigns/waiting.html", context)


@for_gms
@require_POST
def answer(request: HttpRequest, member: Member, request_id: int, *, allowed: bool) -> HttpResponse:
    try:
        if allowed:
            seat = seat_requests.allow(member.campaign, request_id)
            news = f"{seat.name} can come in."
        else:
            seat_requests.refuse(member.campaign, request_id)
            news = "That request is refused."
    except Refused as reason:
        news = str(reason)
    if not request.accepts("text/html"):  # The page's script, which stays where it is.
        return HttpResponse(news, content_type="text/plain; charset=utf-8")
    messages.info(request, news)
    return redirect("campaigns:people", member.campaign_id)
