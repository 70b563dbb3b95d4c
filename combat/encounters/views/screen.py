"""The shared screen: no controls, and only what every player may know."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from characters.campaigns.access import for_gms, public
from characters.campaigns.links import link_at, link_to
from characters.campaigns.models import Invitation, Member, Role
from characters.common.requests import number_in
from combat.encounters import screen_links
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.live.broadcast import subscribe
from combat.encounters.live.display import version_of, whole_page
from combat.encounters.live.listeners import SharedScreen
from combat.encounters.live.pieces import macros
from combat.encounters.live.screens import Screens
from combat.encounters.live.streams import message, stream_of
from combat.encounters.models import Encounter, ScreenLink, Status
from combat.encounters.views.pictures import admit_screen
from combat.encounters.views.replies import version_in


def _link(token: str) -> ScreenLink:
    return get_object_or_404(ScreenLink.objects.select_related("campaign"), token=token)


def _latest_fight(link: ScreenLink) -> Encounter | None:
    fights = link.campaign.encounters.filter(rehearsal=False).exclude(status=Status.PREPARED)
    # "running" sorts after "ended".
    return fights.order_by("status", "started").last()


@public
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token)
    fight = _latest_fight(link)
    regions = whole_page(Screens(LoadedFight.of(fight)), None) if fight else {}
    stream = (
        f"{request.path}stream/?fight={fight.pk if fight else ''}&version={version_of(regions)}"
    )
    context = {"campaign": link.campaign, "regions": regions, "stream": stream}
    return admit_screen(render(request, "encounters/screen_page.html", context), link)


@public
@never_cache
def join_code(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token)
    invitations = Invitation.objects.live().filter(
        campaign=link.campaign, role=Role.PLAYER, seat=None
    )
    invitation = invitations.first() if link.shows_invitation else None
    return HttpResponse(macros("stage").join_code(link_to(request, invitation)).strip())


@public
def stream(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token)
    listener = SharedScreen(stream_of(request), link, None)

    def catch_up() -> None:
        fight = _latest_fight(link)
        if fight and fight.pk == number_in(request.GET.get("fight")):
            listener.encounter_id = fight.pk
            listener.catch_up(Screens(LoadedFight.of(fight)), version_in(request))
        elif fight:
            listener.stream.send(message("", "reload"))

    subscribe(listener, catch_up)
    return HttpResponse()


@for_gms
def manage(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        if "shows_invitation" in request.POST:
            screen_links.show_invitation(member, shown=request.POST["shows_invitation"] == "true")
        elif "revoke" in request.POST:
            screen_links.revoke(member)
        else:
            screen_links.renew(member)
        return redirect("encounters:screen_link", member.campaign_id)
    link = screen_links.links_of(member).first()
    path = reverse("screen", args=[link.token]) if link else ""
    context = {
        "member": member,
        "path": path,
        "link": link_at(request, path) if link else None,
        "shows_invitation": bool(link and link.shows_invitation),
    }
    return render(request, "encounters/screen_link.html", context)
