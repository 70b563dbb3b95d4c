"""Who is listening to each campaign in this process, and telling them what has changed anywhere."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from threading import RLock

from django.db import transaction
from django.http import Http404

from characters.campaigns.credentials import Credential, lapsed
from characters.campaigns.models import Member
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.live import relay
from combat.encounters.live.relay import News
from combat.encounters.live.screens import Drawings, Screens
from combat.encounters.live.streams import Stream, message
from combat.encounters.models import Encounter, Step

STREAMS_EACH = 12
CROWDED = (
    f"You had more than {STREAMS_EACH} live pages and streams open in this campaign, "
    "so this one, the oldest, no longer updates."
)


class Listener(ABC):
    encounter_id: int | None = None
    """The fight that it shows, if any."""
    credential: Credential | None = None
    """The shared screen has none."""

    def __init__(self, stream: Stream, member: Member) -> None:
        self.stream = stream
        self.member = member

    @abstractmethod
    def hear(self, screens: Screens) -> None:
        """A fight of the campaign has changed. `screens` renders each thing once for everyone."""

    def is_welcome(self, members: dict[int, Member]) -> bool:
        seat = members.get(self.member.pk)
        return seat is not None and seat.user_id == self.member.user_id


class Channel:
    def __init__(self) -> None:
        # Held while rendering, so that no screen is sent an older step after a newer one.
        self.lock = RLock()
        self.listeners: list[Listener] = []
        self.tiles: Drawings = {}
        """Kept only while a page is open."""

    def leave(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        if not self.listeners:
            self.tiles = {}


_channels: defaultdict[int, Channel] = defaultdict(Channel)


def subscribe(
    listener: Listener, catch_up: Callable[[], None], credential: Credential | None = None
) -> None:
    """`catch_up` sends the present state. Nothing can be missed between it and the first update."""
    channel, listener.credential = _channels[listener.member.campaign_id], credential
    with channel.lock:
        if credential and lapsed([credential]):  # Since it was let in, too late to be dismissed.
            raise Http404
        catch_up()
        listener.stream.on_close = lambda: channel.leave(listener)
        channel.listeners.append(listener)
        # The oldest makes way: it is most likely a tab that was closed without a word.
        for oldest in [x for x in channel.listeners if x.member == listener.member][:-STREAMS_EACH]:
            oldest.stream.send(message(CROWDED, "crowded"))
            oldest.stream.close()


def announce(loaded: LoadedFight) -> None:
    """Show the fight on every screen, in every process, once its transaction commits."""
    encounter = loaded.encounter
    relay.send(News.STEP, encounter.campaign_id, encounter.pk, loaded.step.number)
    transaction.on_commit(lambda: broadcast(loaded), robust=True)


def broadcast(loaded: LoadedFight) -> None:
    channel = _channels[loaded.encounter.campaign_id]
    with channel.lock:
        screens = Screens(loaded, channel.tiles)
        # The GM's screen takes longest to draw, so nobody else waits for it.
        for listener in sorted(channel.listeners, key=lambda listener: listener.member.is_gm):
            if listener.is_welcome(loaded.attendance.members):
                listener.hear(screens)


def dismiss_departed(campaign_id: int, **_signal: object) -> None:
    """End the streams that have lost their seat, credential or fight, in every process."""
    relay.send(News.SEATS, campaign_id)
    _dismiss_departed(campaign_id)


def hear(news: News, ids: list[int]) -> None:
    """Act on what another process has done."""
    match news:
        case News.STEP:
            _show_step(*ids)
        case News.SEATS:
            _dismiss_departed(*ids)
        case News.PASSWORDS:
            for campaign_id in list(_channels):
                _dismiss_departed(campaign_id)
        case News.RESTORED | News.MISSED:
            # A screen that connects again is authorised again, and sent the present state.
            for campaign_id in list(_channels):
                for listener in _listeners(campaign_id):
                    _let_go(listener, reload=news == News.RESTORED)


def _show_step(campaign_id: int, encounter_id: int, number: int) -> None:
    steps = Step.objects.select_related("encounter__campaign").filter(encounter_id=encounter_id)
    if _listeners(campaign_id) and (step := steps.filter(number=number).first()):
        broadcast(LoadedFight.of(step.encounter, step))


def _dismiss_departed(campaign_id: int) -> None:
    if listeners := _listeners(campaign_id):
        members = {seat.pk: seat for seat in Member.objects.filter(campaign_id=campaign_id)}
        shown = {listener.encounter_id for listener in listeners if listener.encounter_id}
        fights = {None, *Encounter.objects.filter(pk__in=shown).values_list("pk", flat=True)}
        void = lapsed([listener.credential for listener in listeners if listener.credential])
        for listener in listeners:
            seated = listener.is_welcome(members) and listener.credential not in void
            if not seated or listener.encounter_id not in fights:
                _let_go(listener, reload=True)


def _listeners(campaign_id: int) -> list[Listener]:
    """Waits for any who are still catching up, from a state that may already be old."""
    channel = _channels[campaign_id]
    with channel.lock:
        return list(channel.listeners)


def _let_go(listener: Listener, *, reload: bool) -> None:
    if reload:
        listener.stream.send(message("", "reload"))
    listener.stream.close()
