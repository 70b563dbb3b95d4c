"""A program's stream of a campaign's fights."""

from characters.campaigns.models import Member
from combat.encounters.api.fight_shapes import Fight, NewLines
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import fights_for
from combat.encounters.live.broadcast import Listener
from combat.encounters.live.screens import Screens
from combat.encounters.live.streams import Stream, message
from combat.encounters.models import Status
from combat.encounters.visibility.log import lines_of
from combat.encounters.visibility.viewer import Viewer


class Watcher(Listener):
    def __init__(self, stream: Stream, member: Member) -> None:
        super().__init__(stream, member)
        self._steps: dict[int, int] = {}
        self._views: dict[int, int] = {}
        """By fight, the last step heard of and the hash of what was last sent."""

    def catch_up(self) -> None:
        for encounter in fights_for(self.member).filter(status=Status.RUNNING).order_by("pk"):
            self._show(LoadedFight.of(encounter), self.member)

    def hear(self, screens: Screens) -> None:
        loaded = screens.loaded
        member, number = loaded.attendance.members[self.member.pk], loaded.step.number
        last = self._steps.get(loaded.encounter.pk, number - 1)
        if number < last or (loaded.encounter.rehearsal and not member.is_gm):
            return
        # Steps that commit together can be announced out of order.
        missed = loaded.encounter.steps.filter(number__gt=last, number__lt=number, undone=False)
        steps = [*(missed.order_by("number") if number > last + 1 else ()), loaded.step]
        viewer = Viewer.of(loaded, member)
        if number > last and (lines := [x for step in steps for x in lines_of(viewer, step)]):
            self._send("log", NewLines(fight=loaded.encounter.pk, lines=lines).model_dump_json())
        self._show(loaded, member)

    def _show(self, loaded: LoadedFight, member: Member) -> None:
        id_, view = loaded.encounter.pk, Fight.of(loaded, member).model_dump_json()
        if self._views.get(id_) != hash(view):
            self._send("fight", view)
        self._steps[id_], self._views[id_] = loaded.step.number, hash(view)

    def _send(self, event: str, json: str) -> None:
        self.stream.send(message(json, event))
