"""An attack: ATT against DEF, for a wound, the foe's weapon or a change of range."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Literal, Self, cast

from combat.rules import Attack as BaseAttack
from combat.rules import Distribution, Event, ExactTable, Losses, Outcome
from combat.rules.systems.jorune import calculator, tolls
from combat.rules.systems.jorune.blow import dropped, hurt_himself, strike
from combat.rules.systems.jorune.charts import ARMS, D10, Grade, worded
from combat.rules.systems.jorune.choices import Aim, Chink, Hit, Pull, outcome_of
from combat.rules.systems.jorune.events import (
    Blow,
    Disarmed,
    Falls,
    Moves,
    Progress,
    Takes,
    Wounded,
)
from combat.rules.systems.jorune.fighter import CORNERED, Fight, Fighter, Table
from combat.rules.systems.jorune.items import HELD
from combat.rules.systems.jorune.reach import (
    goal_of,
    is_smothered,
    is_useless,
    set_range,
    within_reach,
)
from combat.rules.systems.jorune.round_state import (
    AMBUSHED,
    BEHIND,
    MOST_HEAVY,
    Declaration,
    RoundState,
    throw,
)
from combat.rules.systems.jorune.state import State

Result = Literal["fall", "miss", "hit", "exceptional"]
Purpose = Literal["wound", "disarm", "move", "none"]
LANDED: tuple[Result, ...] = ("hit", "exceptional")

OUTNUMBERED = 2
TOO_CLOSE_ATT = 3
TOO_CLOSE_DEF = 5
SMOTHERED_DEF = 10
COVER = 3


class Attack(BaseAttack[Fighter]):
    positions = {
        "in_cover": f"+{COVER} DEF",
        "beset": f"−{COVER} ATT",
        "from_behind": f"−{BEHIND} DEF",
        "from_hiding": f"−{AMBUSHED} DEF",
    }
    sides = calculator.Attacker, calculator.Defender
    own_locations = ("state.wounds.location",)
    others_locations = ("choices.aim",)
    ganging, blunts = (1.5,), True

    in_cover = beset = wounded = False

    def __init__(self, mine: RoundState, his: RoundState, distance: int | None) -> None:
        """What his declaration comes to at their range, which is None where reach has no part."""
        self.attacker, self.defender = mine.fighter, his.fighter
        self.mine, self.his, self.distance = mine, his, distance
        profile, move = mine.profile, mine.declared.move
        self.paces = profile.range
        self.purpose: Purpose = "wound" if profile.wounds else "disarm"
        # The foe's new weapon may have changed the range since he declared.
        if distance is not None and (distance != profile.reach or move != "strike"):
            if is_useless(self.attacker, profile, distance):
                self.purpose = "none"
            elif (goal := goal_of(mine, distance)) is not None:
                self.purpose, self.goal = "move", goal
                self.direction: Progress = "closes" if goal < distance else "withdraws"

    @property
    def range(self) -> int:
        return self.paces

    @property
    def weapon_name(self) -> str:
        return self.mine.profile.name

    def take_ground(self, fight: Fight) -> None:
        """Let the field bear on it. One who comes unforeseen also hinders the blow in return."""
        me, his, relation = self.attacker, self.his, self.relation(fight)
        self.in_cover, self.beset = relation.in_cover, relation.beset
        his.in_tight_place = fight.place_of(self.defender).tight
        if relation.from_behind:
            his.quarters = {**his.quarters, me.id: "behind"}
        if relation.from_hiding:
            his.ambushers += (me.id,)

    def fault(self, fight: Fight) -> str:
        return self.mine.fault() or self.his.fault()

    def resolve(self, table: Table, foes_attack: "Attack | None" = None) -> Event | None:
        """With the dice that the two have thrown, since each one's d10 serves his whole round."""
        mine, his = self.mine, self.his
        result = self.contest(table, mine.roll, mine.confirming, his.roll)
        told = self._follow_through(table, result, foes_attack)
        if isinstance(told, Blow):
            if told.recoil:
                hurt_himself(table, mine, told.recoil)
            if told.location:
                his.struck, self.wounded = True, told.grade != "none"
                return told
        elif isinstance(told, Disarmed) and told.weapon:
            his.disarmed = True
            table.tell(Takes(self.attacker.id, told.weapon))
        if result == "fall":
            table.tell(Falls(self.attacker.id))
        return told

    def contest(self, table: Table, roll: int, confirming: int, foes_roll: int) -> Result:
        """The higher figure wins. Two 1s make it one step worse, and two 10s one step better."""
        wins = self.margin(table, roll, foes_roll) > 0
        if confirming:
            show_confirming(table, self.attacker, confirming)
        if confirming != roll:
            return "hit" if wins else "miss"
        if roll == 1:
            return "miss" if wins else "fall"
        return "exceptional" if wins else "hit"

    def margin(self, table: Table, roll: int, foes_roll: int) -> int:
        """How far the attacker's ATT is above the defender's DEF."""
        me, foe, mine, his = self.attacker, self.defender, self.mine, self.his
        attack = mine.terms(roll, mine.profile.attack, foe)
        if mine.opponents > 1 and me.house.outnumbered_lowers_attack:
            attack["outnumbered"] = -OUTNUMBERED * (mine.opponents - 1)
        if self.paces:
            defence = his.terms(foes_roll, his.profile.evasion, me)
            attack["foe on the shooter"] = -COVER if self.beset else 0
            defence["cover"] = COVER if self.in_cover else 0
            return table.sum("ATT", me, attack) - table.sum("DEF", foe, defence)
        defence = his.terms(foes_roll, his.profile.defence, me)
        if his.opponents > 1:
            defence["outnumbered"] = -OUTNUMBERED * (his.opponents - 1)
        if foe.state.cornered:
            defence["cornered"] = -CORNERED
        elif his.in_tight_place:
            defence["tight place"] = -CORNERED
        if his.declared.action == "play_for_time":
            defence["playing for time"] = his.profile.weapon.defence
        if (distance := self.distance) is not None:
            if distance < mine.profile.reach:
                attack["too close"] = -TOO_CLOSE_ATT
            if distance < his.profile.reach:
                smothered = is_smothered(foe, his.profile, distance)
                defence["too close"] = -SMOTHERED_DEF if smothered else -TOO_CLOSE_DEF
        return table.sum("ATT", me, attack) - table.sum("DEF", foe, defence)

    def _follow_through(
        self, table: Table, result: Result, foes_attack: "Attack | None" = None
    ) -> Event | None:
        if self.purpose == "wound":
            if result in LANDED:
                return strike(table, self.hit(result))
            me, foe = self.attacker, self.defender
            return table.tell(Blow(foe.id, "", "none", "", "", me.id, shot=self.paces > 0))
        if self.purpose == "move":
            return self._move(table, result, foes_attack)
        return self._disarm(table, result) if self.purpose == "disarm" else None

    def hit(self, result: Result) -> Hit:
        me, mine, exceptional = self.attacker, self.mine, result == "exceptional"
        where = self.his.chart(me.id), self.his.quarters.get(me.id, "")
        return Hit(me, self.defender, mine.profile, mine.declared.heavy_hit, exceptional, *where)

    def _disarm(self, table: Table, result: Result) -> Disarmed:
        weapon, arsenal = self.his.began_with.weapon, self.defender.arsenal
        # The GM may have changed his gear since the round began.
        is_there = weapon.grip in HELD and weapon in arsenal.at_hand and not self.his.disarmed
        taken = weapon if is_there and result in LANDED else None
        stowed = weapon != arsenal.held.weapon
        return table.tell(Disarmed(self.defender.id, self.attacker.id, taken, stowed))

    def _move(self, table: Table, result: Result, foes_attack: "Attack | None") -> Moves:
        """If both fighters move, opposite ways cancel, and otherwise the longer move counts."""
        me, foe, rival = self.attacker, self.defender, self
        if foes_attack and foes_attack.purpose == "move" and foes_attack.defender is me:
            # In a branch of its own, so that the foe's sums do not explain this fighter's line.
            (gets_there,) = table.together(_gets_there, [foes_attack])
            rival = foes_attack if gets_there else self
        progress = self.direction
        if result not in LANDED:
            progress = "fails"
        elif self.mine.is_stopped:
            progress = "stopped"
        elif rival.direction != progress:
            progress = "cancelled"
        told = table.tell(Moves(me.id, foe.id, progress, self.goal))
        if told.progress in ("closes", "withdraws"):
            furthest = min if told.progress == "closes" else max
            set_range(table, me, foe, furthest(told.range, rival.goal))
        return told

    def outcome(self, result: Event | None) -> Outcome:
        if isinstance(result, Blow):
            return outcome_of(result)
        if isinstance(result, Disarmed) and result.weapon:
            return Outcome("disarmed", hit=True)
        if isinstance(result, Moves) and result.progress != "fails":
            return Outcome("moved", hit=True)
        return Outcome("miss")

    @classmethod
    def wording(cls, key: str) -> str:
        location, _, grade = key.rpartition(":")
        if not location:
            return key.capitalize()
        harm = "no harm" if grade == "none" else f"{grade} wound"
        return f"{worded(location).capitalize()}: {harm}"

    @property
    def deed(self) -> str:
        """What a success does, where it is no blow."""
        if self.purpose == "disarm" and self.his.began_with.weapon.grip in HELD:
            return "Take the weapon"
        return "Change the range" if self.purpose == "move" else ""

    def outcomes(self, fight: Fight, answers: Mapping[str, object] | None = None) -> Distribution:
        faces = ExactTable(fight, {}).distribution(lambda table: table.roll(self.defender, D10, ""))
        results = faces.then(lambda foes_roll: self.results(fight, foes_roll))
        return results.then(lambda result: self.outcomes_of(fight, result, answers or {}))

    def results(self, fight: Fight, foes_roll: int) -> Distribution:
        """Each Result of the contest, once the defender's d10 is known."""

        def contest(table: Table) -> Result:
            roll, confirming = table.subrule(_telling_throw, self.attacker)
            return self.contest(table, roll, confirming, foes_roll)

        return ExactTable(fight, {}).distribution(contest)

    def outcomes_of(
        self, fight: Fight, result: Result, answers: Mapping[str, object]
    ) -> Distribution:
        table = ExactTable(fight, answers)
        return table.distribution(lambda table: self.outcome(self._follow_through(table, result)))

    def wound(self, outcome: Outcome) -> Hashable:
        """Where its place makes no difference, one stands for all, which keeps the cases few."""
        if not outcome.wound:
            return None
        foe, (location, _, key) = self.defender, outcome.key.rpartition(":")
        grade = cast("Grade", key)
        drops = "" if outcome.drop else dropped(foe, location, grade)
        if not (drops or (grade == "major" and location in ARMS)):
            location = "body" if "body" in foe.sheet.locations else location
        return Wounded, foe.id, location, grade, "", drops

    def losses(self, fight: Fight) -> Losses:
        return tolls.losses(self.hit("hit"), self.margin(ExactTable(fight, {}), 0, 0))

    def likeness(self) -> Hashable:
        """Equal for attacks that do the same once they have won the contest."""
        me, hit = self.attacker, self.hit("hit")
        blow = hit.bonus, hit.tries, hit.chart, self.paces > 0, me.effects, *me.orders.items()
        return self.purpose, self.defender.id, blow

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> Iterable[Self]:
        """Each blow, at its weapon's own range."""
        his = RoundState(defender, Declaration())
        heavy_hits = range(MOST_HEAVY + 1) if attacker.house.heavy_hitting else [0]
        declarations = [
            Declaration("attack", weapon=name, heavy_hit=heavy_hit)
            for name, profile in attacker.arsenal.profiles.items()
            if profile.wounds
            for heavy_hit in ([0] if profile.range else heavy_hits)
        ]
        return [cls(RoundState(attacker, declared), his, None) for declared in declarations]

    @classmethod
    def state_of(cls, side: Any, number: int) -> State:
        return calculator.state_of(side, number)

    @classmethod
    def from_question(
        cls, fight: Fight, attacker: Any, defender: Any
    ) -> tuple[Self, Mapping[str, object]]:
        mine = calculator.round_state_of(fight.fighters[1], attacker)
        his = calculator.round_state_of(fight.fighters[2], defender)
        calculator.check_attack(mine, his, attacker)
        choices, distance = attacker.choices, attacker.state.range
        if distance is None:
            distance = within_reach(None, mine.profile.reach, his.profile.reach)
        attack = cls(mine, his, distance if fight.house.reach and not mine.profile.range else None)
        attack.take_ground(fight)
        if attack.purpose == "move" or choices.play_for_time or mine.fighter.down:
            attack.purpose = "none"
        # The choices have the field that each of these answers has.
        return attack, dict.fromkeys((Aim.key, Pull.key, Chink.key), choices)


def show_confirming(table: Table, fighter: Fighter, roll: int) -> None:
    table.sum("Confirming roll", fighter, roll=roll)


def _gets_there(table: Table, move: Attack) -> bool:
    mine = move.mine
    result = move.contest(table, mine.roll, mine.confirming, move.his.roll)
    return result in LANDED and not mine.is_stopped


def _telling_throw(table: Table, who: Fighter) -> tuple[int, int]:
    """Every confirming die that fails to confirm comes to the same."""
    roll, confirming = throw(table, who)
    return roll, confirming if confirming == roll else 0
