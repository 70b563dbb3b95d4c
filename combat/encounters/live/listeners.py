"""The pages that keep a stream open, and what each is sent."""

from characters.campaigns.models import Member
from combat.encounters.live.broadcast import Listener
from combat.encounters.live.display import Display, version_of, whole_page
from combat.encounters.live.screens import Screens
from combat.encounters.live.streams import Stream, message
from combat.encounters.models import Move, ScreenLink


def _has_just_begun(screens: Screens) -> bool:
    return screens.loaded.step.move == Move.START and not screens.loaded.encounter.rehearsal


class Lobby(Listener):
    """A player between fights, who is taken to the next one as it starts."""

    def hear(self, screens: Screens) -> None:
        if _has_just_begun(screens) and not self.member.is_gm:
            self.stream.send(message(screens.address, "visit"))


class FightPage(Lobby):
    def __init__(self, stream: Stream, member: Member, encounter_id: int | None) -> None:
        super().__init__(stream, member)
        self.encounter_id = encounter_id
        self.ended = False
        self.display = Display()

    def catch_up(self, screens: Screens, version: str | None) -> None:
        """Send everything, unless the page was loaded with this very version."""
        everything = self._changes(screens)
        if version != version_of(whole_page(screens, self._reader(screens))):
            self.stream.send(message(everything))

    def hear(self, screens: Screens) -> None:
        loaded = screens.loaded
        if loaded.encounter.pk != self.encounter_id:
            self._hear_of_another(screens)
        elif loaded.step.number >= self.display.step and (changes := self._changes(screens)):
            self.stream.send(message(changes))

    def _hear_of_another(self, screens: Screens) -> None:
        if self.ended:
            super().hear(screens)

    def _changes(self, screens: Screens) -> str:
        self.ended = screens.loaded.step.ended
        return self.display.changes(screens, self._reader(screens))

    def _reader(self, screens: Screens) -> Member | None:
        return screens.loaded.attendance.members.get(self.member.pk, self.member)


class SharedScreen(FightPage):
    """Follows the campaign's latest fight, for as long as its link stands."""

    def __init__(self, stream: Stream, link: ScreenLink, encounter_id: int | None) -> None:
        # It has no seat. This stands in for one, so that its streams are counted together.
        super().__init__(stream, Member(pk=0, campaign_id=link.campaign_id), encounter_id)
        self.token = link.token

    def is_welcome(self, members: dict[int, Member]) -> bool:
        return ScreenLink.objects.filter(token=self.token).exists()

    def _hear_of_another(self, screens: Screens) -> None:
        if _has_just_begun(screens):
            self.stream.send(message("", "reload"))

    def _reader(self, screens: Screens) -> None:
        return None
