"""Serves a picture to its campaign's members and its shared screen, if they know its key."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from characters.campaigns import tokens
from characters.campaigns.access import public
from characters.campaigns.models import Member
from characters.pictures.models import Picture
from combat.encounters.models import ScreenLink

A_YEAR = 365 * 24 * 60 * 60


@public
@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Picture, pk=key, campaign__deleted=None)
    if not (_is_seated(request, found.campaign_id) or _is_screen(request, found.campaign_id)):
        raise Http404
    for_good = {"Cache-Control": f"private, max-age={A_YEAR}, immutable"}
    return HttpResponse(bytes(found.content), content_type="image/webp", headers=for_good)


def admit_screen(response: HttpResponse, link: ScreenLink) -> HttpResponse:
    """The shared screen has no session, so its link goes along with its requests for pictures."""
    response.set_cookie(
        _cookie(link.campaign_id),
        link.token,
        path="/pictures/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _cookie(campaign_id: int) -> str:
    return f"roundkeeper-screen-{campaign_id}"


def _is_seated(request: HttpRequest, campaign_id: int) -> bool:
    secret = tokens.secret_in(request)
    token = tokens.recognise(secret) if secret else None
    user_id = token.user_id if token else request.user.pk
    return Member.objects.filter(campaign=campaign_id, user=user_id or 0).exists()


def _is_screen(request: HttpRequest, campaign_id: int) -> bool:
    links = ScreenLink.objects.filter(campaign=campaign_id).values_list("token", flat=True)
    return request.COOKIES.get(_cookie(campaign_id)) in links
