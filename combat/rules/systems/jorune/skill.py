"""A skilled fighter's weapon, range and heavy hit, once the kernel has picked his foe."""

from collections.abc import Iterator
from math import inf
from operator import attrgetter
from typing import NamedTuple

from combat.rules import ExactTable, Mind
from combat.rules.systems.jorune.attack import Attack
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.house_rules import House
from combat.rules.systems.jorune.reach import (
    CLOSE_TO,
    LONG,
    FoeReach,
    is_useless,
    moves,
    within_reach,
)
from combat.rules.systems.jorune.round_state import (
    Declaration,
    RoundState,
    can_play_for_time,
)
from combat.rules.systems.jorune.tactics import hand_to_hand
from combat.rules.systems.jorune.tolls import chance_to_land, mean_tolls

DISARMED, DISARMED_WITH_A_SPARE = 0.9, 0.4
"""What a foe loses with his weapon, as vigour."""
OUTCLASSED = 4
"""A weapon that is worth this much less than his best is weighed only if that one is cramped."""
MOST_COUNTED = 3
UNEXPECTED = 0.4
"""The assailants to allow for when none is on him."""

_NO_TABLE: Table = ExactTable(Fight(House(), {}), {})
"""It only adds up."""


class Odds(NamedTuple):
    """Who is on whom."""

    comrades: int
    assailants: int


def skilled_declaration(mind: Mind, me: Fighter, usual: Declaration, foe: Fighter) -> Declaration:
    fight, arsenal = mind.fight, me.arsenal
    if not arsenal.profiles:
        return usual
    if usual.action == "attack" and (paces := arsenal.profile(usual.weapon).range):
        return usual.but(target=foe.id) if fight.can_target(me, foe, paces) else usual
    if mind.strangers or me.wits == "beast" or arsenal.recoverable or not fight.can_target(me, foe):
        return hand_to_hand(fight, me, foe, sees_numbers=not mind.strangers)
    on_me = [one for one in mind.attackers_of(me) if not one.range]
    rival = on_me[0] if on_me and foe not in on_me else foe
    unknown = not foe.target
    odds = Odds(
        min(MOST_COUNTED, max(0, mind.planned(me, foe) - 1)),
        min(MOST_COUNTED, len(on_me) or unknown),
    )
    reach = FoeReach.of(fight, me, foe)
    rivals_reach = reach if rival is foe else FoeReach.of(fight, me, rival)
    key = _figures(me), _figures(foe), rival is foe or _figures(rival), reach, rivals_reach, odds
    best = mind.appraiser.kept(
        me.sheet, key, lambda: _Exchange(me, foe, rival, [reach, rivals_reach], odds).best()
    )
    if not best.weapon:
        return hand_to_hand(fight, me, foe, sees_numbers=True)
    target = foe.id if best.action == "attack" else 0
    return best.but(target=target)


def _figures(fighter: Fighter) -> tuple[object, ...]:
    """All that an `_Exchange` reads of him. His sheet keeps each of his arsenals."""
    state, own = fighter.state, (id(fighter.arsenal), fighter.hindered, fighter.hurt)
    if fighter.effects or state.behind or state.just_taken or not fighter.can_back_up:
        return *own, fighter.sheet.digest, fighter.id, fighter.effects, repr(state)
    return *own, fighter.sheet.digest


class _Weighed(NamedTuple):
    worth: float
    heavy_hit: int
    lands: float
    """His chance to win the contest with no heavy hit."""
    goal: int | None
    """The range that it would buy him."""


class _Exchange:
    """A round between him and his foe. `rival` stands for each of those who are on him."""

    def __init__(
        self, me: Fighter, foe: Fighter, rival: Fighter, reaches: list[FoeReach], odds: Odds
    ) -> None:
        self._me, self._foe, self._rival, self._odds = me, foe, rival, odds
        self._reach, self._rivals_reach = reaches

    def best(self) -> Declaration:
        weighed = []
        for declared in _declarations(self._me, self._reach, self._odds):
            kept = 1 if declared.move == "step_back" else self._reach.kept
            weighed.append((declared, self._weigh(declared, kept)))
        as_he_is = max((own.worth for _, own in weighed), default=0)
        most, best = -inf, Declaration()
        for declared, (worth, heavy_hit, lands, goal) in weighed:
            later = 0.0
            if goal is not None:
                later = lands * (self._weigh(declared.but(move="strike"), goal).worth - as_he_is)
            if worth + later > most:
                most, best = worth + later, declared.but(heavy_hit=heavy_hit)
        return best

    def _weigh(self, declared: Declaration, kept: int | None) -> _Weighed:
        me, foe, odds, reach = self._me, self._foe, self._odds, self._reach._replace(kept=kept)
        mine, his = RoundState(me, declared), RoundState(foe, Declaration())
        mine.opponents, his.opponents = odds.assailants, 1 + odds.comrades
        blow = Attack(mine, his, _distance(mine, his, reach))
        reply = self._reply(mine, reach if self._rival is foe else self._rivals_reach)
        lead, their_lead = blow.margin(_NO_TABLE, 0, 0), reply.margin(_NO_TABLE, 0, 0)
        stake = max(odds.assailants, UNEXPECTED) * (_left(me) / _left(foe)) ** 0.5
        danger = stake * mean_tolls(reply.hit("hit"))[0] if reply.purpose == "wound" else 0
        purpose, prizes = blow.purpose if declared.action == "attack" else "none", [0.0]
        if purpose == "wound":
            prizes = mean_tolls(blow.hit("hit"))[: None if me.house.heavy_hitting else 1]
        elif purpose == "disarm":
            prizes = [DISARMED_WITH_A_SPARE if len(foe.arsenal.at_hand) > 1 else DISARMED]
        worths = [
            chance_to_land(lead - heavy) * prize - chance_to_land(their_lead + heavy) * danger
            for heavy, prize in enumerate(prizes)
        ]
        goal = blow.goal if purpose == "move" else None
        return _Weighed(max(worths), worths.index(max(worths)), chance_to_land(lead), goal)

    def _reply(self, mine: RoundState, reach: FoeReach) -> Attack:
        """With what he holds, unless it is too long to use."""
        rival = self._rival
        his = RoundState(rival, Declaration())
        distance = _distance(mine, his, reach)
        if distance is not None and is_useless(rival, his.profile, distance):
            harmful = (p for p in rival.arsenal.profiles.values() if p.wounds and not p.range)
            short = [profile for profile in harmful if profile.reach < LONG] or [his.profile]
            his = RoundState(rival, Declaration(weapon=max(short, key=attrgetter("worth")).name))
        return Attack(his, mine, distance)


def _left(fighter: Fighter) -> float:
    return max(0.01, fighter.edge * fighter.vigour)


def _distance(mine: RoundState, his: RoundState, reach: FoeReach) -> int | None:
    if not mine.fighter.house.reach:
        return None
    own = mine.profile.reach
    return own if reach.unawares else within_reach(reach.kept, own, his.profile.reach)


def _declarations(me: Fighter, reach: FoeReach, odds: Odds) -> Iterator[Declaration]:
    """Less those that could not be the best."""
    best = me.arsenal.for_melee
    distance = reach.range_for(best) if me.house.reach else best.reach
    for profile in me.arsenal.profiles.values():
        gap = best.worth - profile.worth if profile.wounds else best.attack - profile.attack
        if profile.range or (distance >= best.reach and gap > OUTCLASSED):
            continue
        for move in moves(me, profile, reach):
            if CLOSE_TO.get(move, profile.reach) == profile.reach or reach.reach == LONG:
                yield Declaration("attack", 0, profile.name, move, profile.stances[0])
    # Against one foe, two who both played for time would never finish.
    if odds.assailants > 1 and best.name in me.arsenal.profiles and can_play_for_time(me, best):
        yield Declaration("play_for_time", 0, best.name, "strike", best.stances[0])
