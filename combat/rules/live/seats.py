"""Who answers for each fighter, and when nobody need be asked."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.prompts.controls import Control, Values
from combat.rules.prompts.prompt import (
    Prompt,
    has_one_answer,
    settle,
    without_giving_up,
    without_one_offs,
)
from combat.rules.prompts.questions import ASK_ME, BY_TACTIC, Question
from combat.rules.wits.mind import Mind

STAY_HIDDEN = {"action": "wait"}
"""It is for the GM, and not a tactic, to spring a hidden fighter."""


@dataclass(frozen=True)
class Answerer:
    player: bool = False
    """A player chooses for him. Otherwise he is the GM's, and follows a tactic."""
    real_dice: bool = False


@dataclass(frozen=True)
class Seating:
    gm: Answerer = Answerer()
    players: Mapping[int, Answerer] = field(default_factory=dict)
    """By fighter."""
    dice: Random = field(default_factory=SystemRandom)
    absent: Collection[int] = ()
    """The fighters whose players are away. Each is skilled, and keeps himself safe."""

    def of(self, fighter: int) -> Answerer:
        return self.players.get(fighter, self.gm)


def standing_order(question: type[Question[Any]], fighter: AnyFighter, seat: Answerer) -> str:
    order = fighter.orders.get(question.key)
    if order in question.standing_orders():
        return order
    return next(iter(question.orders)) if seat.player else BY_TACTIC


def is_a_bosss_turn(fight: AnyFight, prompt: Prompt) -> bool:
    boss = fight.fighters[prompt.who]
    has_turn = bool(fight.queue and fight.queue[0] == boss.id)
    return has_turn and boss.sheet.boss and not (boss.hidden or prompt.after_roll)


class AnswerPolicy:
    """The people at a live table, for one run of an exchange."""

    def __init__(
        self, fight: AnyFight, seating: Seating, *, running: bool, asked: Collection[str] = ()
    ) -> None:
        """`asked` has the keys of the prompts that are open already, or have been reopened."""
        self._asked = asked
        self.consulted = False
        self._fight = fight
        self._seating = seating
        self._running = running
        self._minds: dict[tuple[int, int], Mind] = {}

    def consult(self, question: Question[Any], prompt: Prompt) -> Values | None:
        """Fill in the prompt's default, and give the answer if nobody need be asked."""
        fight, fighter, controls = self._fight, question.fighter, prompt.controls
        seat = self._seating.of(fighter.id)
        self.consulted = True
        if question.for_gm:
            prompt.default = settle(controls, vars(question.tactic(fight)))
            return None
        if prompt.key not in self._asked and (settled := question.settled(fight)) is not None:
            return settle(controls, vars(settled))
        order = standing_order(type(question), fighter, seat) if question.orders else ""
        if order not in ("", ASK_ME, BY_TACTIC):
            return settle(controls, vars(question.by_order(fight, order)))
        if seat.player:
            wishes = self._for_a_player(question, controls)
        else:
            wishes = [STAY_HIDDEN if fighter.hidden else {}, vars(self._unaided(question))]
        answer = settle(controls, *wishes)
        on_a_run = self._running and not (seat.player or order or is_a_bosss_turn(fight, prompt))
        if on_a_run or order == BY_TACTIC or not fighter.active or has_one_answer(controls):
            return answer
        # Controls that do not apply yet get a default too, for when another choice opens them.
        wished = {name: value for wish in reversed(wishes) for name, value in wish.items()}
        prompt.default = {c.name: wished[c.name] for c in controls if c.name in wished} | answer
        prompt.advised, prompt.draft = seat.player, {}
        return None

    def _for_a_player(self, question: Question[Any], controls: Sequence[Control]) -> list[Values]:
        """His last answer, and then advice. Advice to help an ally is taken whole or not at all."""
        fight, me = self._fight, question.fighter
        advice = without_giving_up(controls, vars(question.advice(fight)))
        last = without_one_offs(controls, me.last.get(question.key, {}))
        patient = fight.fighters.get(advice.get("target", 0))
        if patient and patient.side == me.side and "action" not in last:
            return [advice, last]
        return [last, advice]

    def _unaided(self, question: Question[Any]) -> object:
        fighter = question.fighter
        if fighter.wits == "simple" and fighter.id not in self._seating.absent:
            return question.tactic(self._fight)
        return question.by_wits(self._mind_of(fighter))

    def _mind_of(self, fighter: AnyFighter) -> Mind:
        """The GM's sides know what he does. The players' side knows no more than they do."""
        fight, seating = self._fight, self._seating
        heroes = {*seating.players, *seating.absent} & fight.fighters.keys()
        is_watched = any(fight.fighters[hero].side == fighter.side for hero in heroes)
        key = fighter.side, fighter.id if is_watched else 0
        if key not in self._minds:
            seen = (f for f in fight.fighters.values() if not f.out_of_sight)
            strangers = {f.id for f in seen if is_watched and not f.opened} - heroes - {fighter.id}
            own = fighter if is_watched else next(iter(fight.in_sight(fighter.side)), fighter)
            # No dice, so that each run of the exchange draws the same.
            seed = f"{own.sheet.digest}:{own.state}:{fight.round}"
            self._minds[key] = Mind(
                fight,
                own,
                lambda about: Random(f"{seed}:{about}").random(),
                strangers,
                careful=fighter.id in seating.absent,
            )
        return self._minds[key]

    def is_played(self, fighter: AnyFighter) -> bool:
        return self._seating.of(fighter.id).player

    def throws_real_dice(self, fighter: AnyFighter) -> bool:
        return fighter.presence != "removed" and self._seating.of(fighter.id).real_dice

    def throw(self, sides: int) -> int:
        return self._seating.dice.randint(1, sides)
