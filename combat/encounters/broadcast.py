"""Who is listening to each campaign in this process, and telling them what has changed."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from threading import RLock

from characters.campaigns.models import Member
from combat.encounters.scene import Scene
from combat.encounters.screens import Screens
from combat.encounters.streams import Stream, message

STREAMS_EACH = 12


class Listener(ABC):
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


_channels: defaultdict[int, Channel] = defaultdict(Channel)


def subscribe(listener: Listener, catch_up: Callable[[], None]) -> None:
    """`catch_up` sends the present state. Nothing can be missed between it and the first update."""
    channel = _channels[listener.member.campaign_id]
    with channel.lock:
        catch_up()
        # The oldest makes way: it is most likely a tab that was closed without a word.
        for oldest in [x for x in channel.listeners if x.member == listener.member][:-STREAMS_EACH]:
            oldest.stream.close()
        listener.stream.on_close = lambda: channel.listeners.remove(listener)
        channel.listeners.append(listener)


def broadcast(scene: Scene) -> None:
    channel, screens = _channels[scene.encounter.campaign_id], Screens(scene)
    with channel.lock:
        for listener in list(channel.listeners):
            if listener.is_welcome(scene.attendance.members):
                listener.hear(screens)


def dismiss_departed(campaign_id: int) -> None:
    """End the streams of anyone who has lost their seat."""
    channel = _channels[campaign_id]
    if channel.listeners:
        members = {seat.pk: seat for seat in Member.objects.filter(campaign_id=campaign_id)}
        for listener in list(channel.listeners):
            if not listener.is_welcome(members):
                listener.stream.send(message("", "reload"))
                listener.stream.close()
