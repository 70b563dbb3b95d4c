"""What the foes on a fighter may do to him before his next turn, by playing it out on a copy."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from combat.rules.conditions import effects
from combat.rules.core.attack import AnyAttack
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.field.moving import go
from combat.rules.field.tactics import better_stand
from combat.rules.odds.branching import BranchingTable, Version, Versions
from combat.rules.odds.distributions import Distribution
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.attacks import PowerUsed, RoundsEnd, with_triggers
from combat.rules.powers.odds import known_foes_with_powers, threat_each_round, threat_of
from combat.rules.powers.tactics import action_planned
from combat.rules.powers.triggers import after_falls, each_round
from combat.rules.prompts.questions import Chances, Risk

if TYPE_CHECKING:
    from combat.rules.core.turn import Turn

STEPS_FOR_A_BLOW = 25
EACH_ROUND = "with what a foe does each round on a line of its own"


class RiskOdds:
    """It keeps the blows that it works out, since most of his options lead to the same ones."""

    def __init__(self, turn: "Turn[Any]") -> None:
        self.turn = turn
        self.versions: dict[Hashable, Version] = {}
        self.blows: dict[Hashable, Distribution] = {}
        self.single_blows: dict[Hashable, Chances] = {}

    def chances(self, fight: AnyFight, choice: Any) -> list[Chances]:
        """Each foe's attack, as if it were the first to land."""
        ahead = self._ahead(fight, choice)
        return ahead.chances() if ahead else []

    def risk(self, fight: AnyFight, choice: Any) -> Risk | None:
        ahead = self._ahead(fight, choice)
        return ahead.risk() if ahead else None

    def _ahead(self, fight: AnyFight, choice: Any) -> "_UntilNextTurn | None":
        me = self.turn.fighter
        if self.turn.actions[choice.action].gives_up:
            return None
        on_him = self._foes(fight, choice)
        others = [
            foe
            for foe in known_foes_with_powers(fight, me, self.turn.strangers)
            if foe not in on_him
            if threat_each_round(fight, foe, me) or self.attack_of(fight, foe, me, on_him=False)
        ]
        return _UntilNextTurn(self, fight, choice, on_him, others) if on_him or others else None

    def attack_of(
        self, fight: AnyFight, foe: AnyFighter, me: AnyFighter, *, on_him: bool, first: bool = True
    ) -> AnyAttack | None:
        """What to expect of his turn. One who is on someone else may still catch him in an area."""
        if foe.id not in self.turn.strangers and foe.sheet.powers:
            if replace(self.turn, fighter=foe).is_lost(ExactTable(fight, {})):
                return None
            if plan := action_planned(fight, foe, usual=me.id if on_him else 0):
                return threat_of(fight, foe, plan, me)
        return self.turn.system.attack.likely(fight, foe, me, first=first) if on_him else None

    def _foes(self, fight: AnyFight, choice: Any) -> list[AnyFighter]:
        """Those on him once he has acted, for a foe goes back to one whom he brings round."""
        me, action = self.turn.fighter, self.turn.actions[choice.action]
        target, attacks = fight.fighters.get(choice.target, me), action.attack(fight, me, choice)

        def after(table: BranchingTable) -> tuple[int, ...]:
            self.show_himself(table, choice)
            if not attacks:
                action.perform(table, table.fight.fighters[me.id], choice)
            return self._on_him(table.fight, choice.target)

        if me.hidden or (not attacks and (choice.target or fight.field)):
            table = BranchingTable(fight, {me, target})
            cases = table.branches(frozenset(), after).outcomes
            if len(cases) == 1:
                return [fight.fighters[foe] for foe in cases[0][0]]
        return [fight.fighters[foe] for foe in self._on_him(fight, choice.target)]

    def show_himself(self, table: BranchingTable, choice: Any) -> None:
        """He comes out of hiding and turns on his target, who may be an archer."""
        me = table.fight.fighters[self.turn.fighter.id]
        self.turn.actions[choice.action].begin(table, me, choice.target)

    def _on_him(self, fight: AnyFight, target: int) -> tuple[int, ...]:
        me, attack = fight.fighters[self.turn.fighter.id], self.turn.system.attack

        def longest_range(foe: AnyFighter) -> int:
            powers = () if foe.id in self.turn.strangers else foe.sheet.powers_at("action")
            aimed = [p.range for p in powers if p.is_hostile and p.is_ready(fight, foe)]
            return max([*aimed, *(each.range for each in attack.every(foe, me))], default=0)

        foes = fight.foes_on(me, target, longest_range)
        able = (f for f in foes if f.may_recover or self.attack_of(fight, f, me, on_him=True))
        return tuple(foe.id for foe in able)


class _Case(NamedTuple):
    him: Version
    foes: Versions = frozenset()
    hit: bool = False
    hurt: bool = False

    @property
    def everyone(self) -> Versions:
        return self.foes | {self.him}


class _UntilNextTurn:
    """All that follows one choice, up to his next turn."""

    def __init__(
        self,
        risk_odds: RiskOdds,
        fight: AnyFight,
        choice: Any,
        on_him: list[AnyFighter],
        others: list[AnyFighter],
    ) -> None:
        """The `others` may catch him with their powers."""
        turn, foes = risk_odds.turn, [*on_him, *others]
        self._on_him = {foe.id for foe in on_him}
        self._risk_odds, self._system, self._choice = risk_odds, turn.system, choice
        followed = [turn.fighter, *foes]
        self._table = BranchingTable(fight, followed, risk_odds.versions)
        self._fight = self._table.fight
        self._me = self._fight.fighters[turn.fighter.id]
        self._foes = {foe.id: self._fight.fighters[foe.id] for foe in foes}
        self._turn = replace(turn, fighter=self._me)
        self._have_attacked: list[AnyFighter] = []
        self._cases = Distribution.certain(_Case(self._table.version(self._me.id)))

    def chances(self) -> list[Chances]:
        before = self._cases
        self._play(self._own_action)
        if len(self._cases.outcomes) > 1:
            # Each figure is for one state of things, so a roll of his own is left out of it.
            self._cases = before
        found = {}
        for foe in self._turns_of_foes(with_end_of_round=False):
            ((case, _),) = self._cases.outcomes
            if attack := self._attack_of(foe, case):
                known, key = self._risk_odds.single_blows, self._key(attack, case)
                if key not in known:
                    self._spend_on(attack)
                    known[key] = attack.chances(self._fight, self._turn.assumed_of_foes)
                found[foe.id] = replace(known[key], attacker=foe.id)
        later = [threat.chances(self._fight, EACH_ROUND) for threat in self._threats_each_round()]
        return [*(found[foe] for foe in self._foes if foe in found), *later]

    def risk(self) -> Risk:
        self._play(self._own_action)
        for foe in self._turns_of_foes(with_end_of_round=True):
            self._then(partial(self._after_attack, partial(self._attack_of, foe)))
        chance = self._cases.chance
        drop = chance(lambda case: not case.him.active)
        return Risk(tuple(self._foes), chance(attrgetter("hit")), chance(attrgetter("hurt")), drop)

    def _own_action(self, table: BranchingTable) -> None:
        action = self._turn.actions[self._choice.action]
        self._turn.begin(table)
        self._risk_odds.show_himself(table, self._choice)
        # An attack goes no further, since that it would fell a foe is among the foe's secrets.
        if attack := action.attack(self._fight, self._me, self._choice):
            attack.prepare(table)
            if isinstance(attack, PowerUsed) and attack.is_sure:
                attack.resolve(table)
        else:
            action.perform(table, self._me, self._choice)

    def _turns_of_foes(self, *, with_end_of_round: bool) -> Iterator[AnyFighter]:
        """Each foe as his turn comes, in this round or the next, while the clock runs on."""
        fight, me = self._fight, self._me
        to_act = dict.fromkeys(fight.fighters[id_] for id_ in fight.queue or () if id_ != me.id)
        present = (f for f in fight.fighters.values() if f.presence == "present" and not f.dead)
        next_round = self._system.in_order([f for f in present if f not in to_act and f is not me])
        if self._turn.sealed:
            to_act, next_round = dict.fromkeys(next_round), []
        self._run_clock(effects.end_turn, me)
        yield from self._foes_among(list(to_act))
        if with_end_of_round:
            if fight.those(effects.UNDER_EFFECTS):
                self._play(self._take_toll)
            self._play(self._end_of_round)
        self._play(effects.end_round)
        if with_end_of_round:
            self._powers_of_the_round()
        fight.round += 1
        yield from self._foes_among(next_round)

    def _take_toll(self, table: BranchingTable) -> None:
        """Of those who are followed. The others' checks would only multiply the cases."""
        effects.take_toll(table, [self._me, *self._foes.values()])

    def _end_of_round(self, table: BranchingTable) -> None:
        self._system.end_of_round(table)
        after_falls(table, only=self._me)

    def _threats_each_round(self) -> list[RoundsEnd]:
        known = known_foes_with_powers(self._fight, self._me, self._turn.strangers)
        followed = (foe for foe in known if foe.id in self._foes)
        threats = (threat_each_round(self._fight, foe, self._me) for foe in followed)
        return [threat for threat in threats if threat]

    def _powers_of_the_round(self) -> None:
        me = self._me
        for owner in list(self._fight.with_triggers):
            if owner is me:
                self._play(lambda table: each_round(table, me, me.id))
            elif owner.id in self._foes and owner.id not in self._turn.strangers:
                self._then(partial(self._after_attack, partial(self._threat_of, owner)))

    def _threat_of(self, foe: AnyFighter, case: _Case) -> AnyAttack | None:
        self._table.go_to(case.everyone)
        return threat_each_round(self._fight, foe, self._me)

    def _foes_among(self, fighters: list[AnyFighter]) -> Iterator[AnyFighter]:
        for fighter in fighters:
            if fighter.id in self._foes:
                self._run_clock(effects.begin_turn, fighter)
                if self._fight.field and (fighter.range or fighter.place != self._me.place):
                    self._play(partial(self._take_position, fighter))
                yield fighter
                if fighter.id in self._on_him:
                    self._have_attacked.append(fighter)
            self._run_clock(effects.end_turn, fighter)

    def _take_position(self, foe: AnyFighter, table: BranchingTable) -> None:
        """He charges, or steps to where he would shoot from."""
        fight, me, on_him = self._fight, self._me, foe.id in self._on_him
        if not (on_him and foe.active and foe.may_attack):
            return
        if attack := self._risk_odds.attack_of(fight, foe, me, on_him=True):
            route = fight.ground.charge(foe, me, attack.range)
            if route == () and (step := better_stand(fight, foe, me, attack.range)):
                route = fight.ground.half_moves(foe)[step]
            attack.draw(table)
            go(table, foe, route or ())

    def _run_clock(self, rule: Callable[..., None], actor: AnyFighter) -> None:
        """Most turns bear on no effect that could run out."""
        changed = {version for case, _ in self._cases.outcomes for version in case.everyone}
        bearers: list[Version | AnyFighter] = [*changed, *self._foes.values()]
        borne = [(each.id, effect) for each in bearers for effect in each.effects]
        if any(e.source or (e.ends and actor.id in (bearer, e.after)) for bearer, e in borne):
            self._play(lambda table: rule(table, actor))

    def _play(self, rule: Callable[[BranchingTable], object]) -> None:
        def after(case: _Case, table: BranchingTable) -> _Case:
            rule(table)
            him = table.version(self._me.id)
            return case._replace(him=him, foes=table.versions() - {him})

        self._then(lambda case: self._table.branches(case.everyone, partial(after, case)))

    def _then(self, follows: Callable[[_Case], Distribution]) -> None:
        self._table.spend(len(self._cases.outcomes))
        stays = Distribution.certain
        self._cases = self._cases.then(lambda p: follows(p) if p.him.active else stays(p))

    def _attack_of(self, foe: AnyFighter, case: _Case) -> AnyAttack | None:
        self._table.go_to(case.everyone)
        if not (foe.active and foe.may_attack):
            return None
        on_him = foe.id in self._on_him
        first = not any(f.active and self._fight.reaches(f, self._me) for f in self._have_attacked)
        attack = self._risk_odds.attack_of(self._fight, foe, self._me, on_him=on_him, first=first)
        return attack and with_triggers(attack)

    def _after_attack(
        self, expected: Callable[[_Case], AnyAttack | None], case: _Case
    ) -> Distribution:
        attack = expected(case)
        if attack is None:
            return Distribution.certain(case)

        def blow(table: BranchingTable) -> tuple[Version, bool, bool]:
            outcome = attack.outcome(attack.resolve(table))
            return table.version(self._me.id), outcome.hit, outcome.wound

        def after(result: tuple[Version, bool, bool]) -> _Case:
            him, hit, wound = result
            return _Case(him, case.foes, case.hit or hit, case.hurt or wound)

        known, key = self._risk_odds.blows, self._key(attack, case)
        if key not in known:
            self._spend_on(attack)
            known[key] = self._table.branches(case.everyone, blow)
        return known[key].mapped(after)

    def _key(self, attack: AnyAttack, case: _Case) -> Hashable:
        where = attack.relation(self._fight), attack.attacker.place
        return attack.likeness(), where, case.him, self._table.counts_harm

    def _spend_on(self, attack: AnyAttack) -> None:
        foe = attack.attacker
        self._table.spend(STEPS_FOR_A_BLOW * attack.effort(foe.house, foe.sheet))
