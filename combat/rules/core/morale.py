"""Groups that break when their leader falls, or at half strength."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from combat.rules.core.actions import FLEE
from combat.rules.core.common_events import Leaves
from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.fighter_record import Breaks
from combat.rules.core.table import AnyTable
from combat.rules.prompts.controls import Option, Pick
from combat.rules.prompts.questions import Question

GivingUp = Literal["flee", "yield"]


@dataclass
class TakesFlight(Event):
    kind = "takes_flight"

    def touches_state(self) -> bool:
        return False

    def apply(self, fight: AnyFight) -> None:
        fight.fighters[self.who].fleeing = True

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} turns to run."


@dataclass
class Shaken(Event):
    """The same cause does not test him twice."""

    kind = "shaken"
    breaks: Breaks
    """What may yet break him."""

    def touches_state(self) -> bool:
        return False

    def apply(self, fight: AnyFight) -> None:
        fight.fighters[self.who].breaks = self.breaks


def giving_up(fight: AnyFight, fighter: AnyFighter, how: GivingUp) -> Event:
    """One who cannot get away yields."""
    if how == "flee" and FLEE.is_offered(fight, fighter):
        runs = FLEE.is_a_move(fight, fighter)
        return TakesFlight(fighter.id) if runs else Leaves(fighter.id, "fled")
    return Leaves(fighter.id, "yielded")


@dataclass
class Verdict:
    morale: GivingUp | Literal["hold"] = "flee"


@dataclass
class Morale(Question[Verdict]):
    key = "morale"
    title = "Do they break?"
    verb = "Go on"
    answer = Verdict
    for_gm = True
    group: Sequence[AnyFighter]
    leaderless: bool

    def controls(self, fight: AnyFight) -> Sequence[Pick]:
        ways = {"flee": "All flee", "yield": "All yield", "hold": "They fight on"}
        return [Pick("morale", "Morale", [Option(*way) for way in ways.items()])]

    def hint(self, fight: AnyFight) -> str:
        cause = "Their leader is out of the fight." if self.leaderless else "Half the side is out."
        return f"{cause} {len(self.group)} may break."

    def tactic(self, fight: AnyFight) -> Verdict:
        return Verdict()


def check_morale(table: AnyTable) -> None:
    """Only those in sight count, so a rout tells the players nothing of the hidden."""
    fight = table.fight
    if fight.seems_decided:
        return
    wavering = (f for f in fight.with_morale if f.breaks != "never")
    able = [f for f in wavering if f.active and not (f.hidden or f.fleeing)]
    for side in sorted({fighter.side for fighter in able}):
        causes = _causes(fight, side)
        group = [f for f in able if f.side == side and causes & _CAUSES[f.breaks]]
        if group:
            leaderless = "leader" in causes & _CAUSES[group[0].breaks]
            verdict = table.ask(Morale(group[0], group, leaderless)).morale
            for fighter in group:
                left = _CAUSES[fighter.breaks] - causes
                table.tell(Shaken(fighter.id, min(left, default="never")))
                if verdict != "hold":
                    table.tell(giving_up(fight, fighter, verdict))


_CAUSES: dict[Breaks, set[Breaks]] = {
    "never": set(),
    "leader": {"leader"},
    "half": {"half"},
    "either": {"leader", "half"},
}


def _causes(fight: AnyFight, side: int) -> set[Breaks]:
    """A side that has no leader marked looks to its bosses."""
    side_seen = (f for f in fight.fighters.values() if f.side == side and not f.out_of_sight)
    seen = [fighter for fighter in side_seen if fighter.presence != "removed"]
    leaders = [f for f in seen if f.leader] or [f for f in seen if f.sheet.boss]
    fighting = Counter(map(_fights_on, seen))
    causes: dict[Breaks, bool] = {
        "leader": bool(leaders) and not any(map(_fights_on, leaders)),
        "half": fighting[True] <= fighting[False],
    }
    return {cause for cause, holds in causes.items() if holds}


def _fights_on(fighter: AnyFighter) -> bool:
    return fighter.active and not fighter.fleeing
