"""A skilled fighter's weapon, range and heavy hit, once the kernel has picked his foe."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from combat.rules import ExactTable, Mind
from combat.rules.systems.jorune.attack import Attack
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.reach import FoeReach, goal_of, is_useless, moves, within_reach
from combat.rules.systems.jorune.round_state import (
    MOST_HEAVY,
    Declaration,
    RoundState,
    can_play_for_time,
)
from combat.rules.systems.jorune.tactics import hand_to_hand
from combat.rules.systems.jorune.tolls import chance_to_land, mean_toll

LATER_ROUNDS = 1
"""For which he expects a change of range to last."""
DISARMED, DISARMED_WITH_A_SPARE = 0.9, 0.4
"""What a foe loses with his weapon, as vigour."""
OUTCLASSED = 9
"""A weapon that is worth this much less than his best is not weighed where that one suits."""
MOST_COUNTED = 3
CAUTION = 1.0
UNEXPECTED = 0.4


class Odds(NamedTuple):
    """Who is on whom."""

    comrades: int
    assailants: int


def skilled_declaration(mind: Mind, me: Fighter, usual: Declaration, foe: Fighter) -> Declaration:
    fight, arsenal = mind.fight, me.arsenal
    if not arsenal.profiles:
        return usual
    if usual.action == "attack" and (paces := arsenal.profile(usual.weapon).range):
        return replace(usual, target=foe.id) if fight.can_target(me, foe, paces) else usual
    if mind.strangers or arsenal.recoverable or not fight.can_target(me, foe):
        return hand_to_hand(fight, me, foe, sees_numbers=not mind.strangers)
    on_me = [one for one in mind.foes_on(me) if not one.range]
    rival = on_me[0] if on_me and foe not in on_me else foe
    unknown = not foe.target
    odds = Odds(
        min(MOST_COUNTED, max(0, mind.planned(me, foe) - 1)), min(MOST_COUNTED, len(on_me) or unknown)
    )
    reach = FoeReach.of(fight, me, foe)
    rivals_reach = reach if rival is foe else FoeReach.of(fight, me, rival)
    key = _figures(me), _figures(foe), rival is foe or _figures(rival), reach, rivals_reach, odds
    best = mind.appraiser.kept(me.sheet, key, partial(_weigh, me, foe, rival, *key[3:]))
    if not best.weapon:
        return hand_to_hand(fight, me, foe, sees_numbers=True)
    target = foe.id if best.action == "attack" else 0
    return Declaration(best.action, target, best.weapon, best.move, best.stance, best.heavy_hit)


def _figures(fighter: Fighter) -> tuple[object, ...]:
    """All that `_weigh` reads of him. His sheet keeps each of his arsenals."""
    state, own = fighter.state, (id(fighter.arsenal), fighter.hindered, fighter.hurt)
    if fighter.effects or state.behind or state.just_taken or not fighter.can_back_up:
        return *own, fighter.sheet.digest, fighter.id, fighter.effects, repr(state)
    return *own, fighter.sheet.digest


def _weigh(
    me: Fighter, foe: Fighter, rival: Fighter, reach: FoeReach, rivals_reach: FoeReach, odds: Odds
) -> Declaration:
    """`rival` stands for each of those who are on him."""
    table = ExactTable(Fight.between(me, foe), {})
    stake = CAUTION * max(odds.assailants, UNEXPECTED) * (me.edge * me.vigour / (foe.edge * foe.vigour)) ** 0.5

    def round_of(declared: Declaration, kept: int | None) -> tuple[float, int, float]:
        """Its worth, with the best heavy hit, and his chance to win the contest without one."""
        mine, his = RoundState(me, declared), RoundState(foe, Declaration())
        between = reach._replace(kept=kept) if rival is foe else rivals_reach
        theirs = RoundState(rival, Declaration())
        if (distance := _distance(mine, theirs, between)) is not None:
            theirs = RoundState(rival, Declaration(weapon=_likely_weapon(rival, distance)))
        mine.opponents, his.opponents = odds.assailants, 1 + odds.comrades
        blow = Attack(mine, his, _distance(mine, his, reach._replace(kept=kept)))
        reply = Attack(theirs, mine, _distance(mine, theirs, between))
        lead, their_lead = blow.margin(table, 0, 0), reply.margin(table, 0, 0)
        danger = stake * mean_toll(reply.hit("hit")) if reply.purpose == "wound" else 0
        wounds = declared.action == "attack" and blow.purpose == "wound"
        hit, prize = blow.hit("hit"), _prize(blow, foe)
        worths = [
            chance_to_land(lead - heavy) * (mean_toll(hit, heavy) if wounds else prize)
            - chance_to_land(their_lead + heavy) * danger
            for heavy in range(1 + MOST_HEAVY * (wounds and me.house.heavy_hitting))
        ]
        return max(worths), worths.index(max(worths)), chance_to_land(lead)

    weighed = []
    for declared in _declarations(me, reach):
        profile = me.arsenal.profiles[declared.weapon]
        kept = 1 if declared.move == "step_back" else reach.kept
        now, declared.heavy_hit, lands = round_of(declared, kept)
        goal = goal_of(RoundState(me, declared), reach._replace(kept=kept).range_for(profile))
        weighed.append((declared, now, lands, kept, goal if me.house.reach else None))
    if not weighed:
        return Declaration()
    # What comes of this round leaves him as he is for the next, unless it changes the range.
    as_he_is = max(now for _, now, *_ in weighed)

    def in_all(entry: tuple[Declaration, float, float, int | None, int | None]) -> float:
        declared, now, lands, _, goal = entry
        if goal is None or declared.action != "attack":
            return now
        there = round_of(replace(declared, move="strike"), goal)[0]
        return now + LATER_ROUNDS * lands * (there - as_he_is)

    return max(weighed, key=in_all)[0]


def _likely_weapon(foe: Fighter, distance: int) -> str:
    arsenal = foe.arsenal
    if not is_useless(foe, arsenal.held, distance):
        return arsenal.held.name
    short = (p for p in arsenal.profiles.values() if p.wounds and not (p.range or p.reach > 1))
    return max(short, key=lambda profile: profile.worth, default=arsenal.held).name


def _distance(mine: RoundState, his: RoundState, reach: FoeReach) -> int | None:
    if not mine.fighter.house.reach:
        return None
    own = mine.profile.reach
    return own if reach.unawares else within_reach(reach.kept, own, his.profile.reach)


def _prize(blow: Attack, foe: Fighter) -> float:
    if blow.purpose != "disarm" or blow.mine.declared.action != "attack":
        return 0
    return DISARMED_WITH_A_SPARE if len(foe.arsenal.at_hand) > 1 else DISARMED


def _declarations(me: Fighter, reach: FoeReach) -> Iterator[Declaration]:
    best = me.arsenal.for_melee
    suits = not me.house.reach or reach.range_for(best) == best.reach
    for profile in me.arsenal.profiles.values():
        if profile.range or (suits and profile.wounds and profile.worth < best.worth - OUTCLASSED):
            continue
        for move in moves(me, profile, reach):
            yield Declaration("attack", 0, profile.name, move, profile.stances[0])
    if best.name in me.arsenal.profiles and can_play_for_time(me, best):
        yield Declaration("play_for_time", 0, best.name, "strike", best.stances[0])
