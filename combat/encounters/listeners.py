"""The pages that keep a stream open, and what each is sent."""

from django.urls import reverse

from characters.campaigns.models import Member
from combat.encounters.broadcast import Listener
from combat.encounters.models import Move
from combat.encounters.screens import Screens, partial
from combat.encounters.streams import Stream, message


class Lobby(Listener):
    """A player between fights, who is taken to the next one as it starts."""

    def hear(self, screens: Screens) -> None:
        encounter = screens.scene.encounter
        if screens.scene.step.move == Move.START and not (self.member.is_gm or encounter.rehearsal):
            address = reverse("encounters:fight", args=[encounter.campaign_id, encounter.pk])
            self.stream.send(message(address, "visit"))


class FightPage(Lobby):
    """Is sent only the regions that differ from what it shows, and only new lines of the log."""

    def __init__(self, stream: Stream, member: Member, encounter_id: int) -> None:
        super().__init__(stream, member)
        self.encounter_id = encounter_id
        self.ended = False
        self.step = 0
        self.round = 0
        self.wording: object = None
        self.regions: dict[str, str] = {}

    def hear(self, screens: Screens) -> None:
        scene = screens.scene
        if scene.encounter.pk != self.encounter_id:
            if self.ended:
                super().hear(screens)
        elif scene.step.number >= self.step and (changes := self.changes(screens)):
            self.stream.send(message(changes))

    def changes(self, screens: Screens) -> str:
        step = screens.scene.step
        member = screens.scene.attendance.members.get(self.member.pk, self.member)
        regions = screens.regions(member)
        changes = [
            partial(id_, html) for id_, html in regions.items() if self.regions.get(id_) != html
        ]
        wording = screens.wording(member.is_gm)
        follows = step.number - self.step <= 1 and step.move not in (Move.UNDO, Move.REDO)
        if not follows or wording != self.wording:
            html, self.round = screens.log(member.is_gm)
            changes.append(partial("log", html))
        elif step.number > self.step:
            html, self.round = screens.new_lines(member.is_gm, self.round)
            changes += [partial("log", html, "beforeend")] * bool(html)
        self.step, self.ended, self.wording, self.regions = (
            step.number,
            step.ended,
            wording,
            regions,
        )
        return "".join(changes)
