"""A fight as one of its steps left it, with who sits where."""

from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from django.db.models import F, QuerySet

from characters.campaigns.models import Member
from characters.common.precompiled import precompiled
from combat.encounters.fight.storage import entries_of, load_sheets, record_of
from combat.encounters.models import Encounter, Step
from combat.rules.coach.countdown import rounds_to_live
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.system import AnySystem
from combat.rules.live.record import LogEntry, Record, Sheets
from combat.rules.live.seats import Answerer, Seating
from combat.rules.prompts.prompt import Prompt


@precompiled
def _seats(campaign_id: int) -> QuerySet[Any]:
    """A row for each member and character of his."""
    return Member.objects.filter(campaign_id=campaign_id).annotate(plays=F("characters"))


@precompiled
def _latest_step(encounter_id: int) -> QuerySet[Step]:
    return Step.objects.filter(encounter_id=encounter_id).order_by("-number")[:1]


@dataclass(frozen=True)
class Attendance:
    members: dict[int, Member]
    players: dict[int, int]
    """The member who plays each character."""

    @staticmethod
    def at(campaign_id: int) -> "Attendance":
        seats = _seats(campaign_id)
        return Attendance({m.pk: m for m in seats}, {m.plays: m.pk for m in seats if m.plays})


@dataclass
class LoadedFight:
    encounter: Encounter
    step: Step
    record: Record
    sheets: Sheets
    attendance: Attendance
    unlocked: bool = False
    """A step is being worked out from it with no lock held."""

    @staticmethod
    def of(encounter: Encounter, step: Step | None = None) -> "LoadedFight":
        """As it stands now, unless an earlier step is given."""
        step = step or _latest_step(encounter.pk)[0]
        attendance = Attendance.at(encounter.campaign_id)
        return LoadedFight(encounter, step, record_of(step), load_sheets(encounter), attendance)

    @property
    def system(self) -> AnySystem:
        return self.encounter.campaign.rules

    @cached_property
    def fight(self) -> AnyFight:
        return self.record.now.restore(self.system, self.sheets)

    @cached_property
    def dying(self) -> list[tuple[int, AnyFighter]]:
        """Each with the rounds that he has left, soonest first."""
        fight = self.fight
        left = [(rounds_to_live(fight, f), f) for f in self.system.lingering(fight) if not f.dead]
        return sorted(((rounds, f) for rounds, f in left if rounds), key=itemgetter(0))

    @cached_property
    def entries(self) -> list[LogEntry]:
        return entries_of(self.step)

    def player_of(self, fighter: int) -> Member | None:
        """Whose character he is, whether or not that player is at the table tonight."""
        if self.encounter.rehearsal:
            return None
        combatant, attendance = self.record.now.combatants[fighter], self.attendance
        player = combatant.player or attendance.players.get(combatant.character or 0, 0)
        member = attendance.members.get(player)
        return None if member is None or member.is_gm else member

    def chooser_for(self, fighter: int) -> Member | None:
        """The player who chooses for him. With none, he is the GM's and follows a tactic."""
        player = self.player_of(fighter)
        return None if player is None or player.away else player

    def chooser_of(self, prompt: Prompt) -> Member | None:
        return None if prompt.for_gm else self.chooser_for(prompt.who)

    def seating(self) -> Seating:
        gms = [member for member in self.attendance.members.values() if member.is_gm]
        players = {
            fighter: Answerer(player=True, real_dice=player.real_dice)
            for fighter in self.record.now.combatants
            if (player := self.chooser_for(fighter))
        }
        absent = {f for f in self.record.now.combatants if f not in players and self.player_of(f)}
        return Seating(Answerer(real_dice=any(gm.real_dice for gm in gms)), players, absent=absent)

    def may_answer(self, member: Member, fighter: int) -> bool:
        return member.is_gm or self.player_of(fighter) == member

    def is_open_to(self, member: Member, prompt: Prompt) -> bool:
        return member.is_gm or (not prompt.for_gm and self.player_of(prompt.who) == member)
