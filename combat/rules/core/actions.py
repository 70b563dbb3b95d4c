"""What a fighter can do, declared once for his prompt, the check that it is legal, and play."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

from combat.rules.conditions.spending import PicksUp
from combat.rules.core.attack import AnyAttack
from combat.rules.core.common_events import CannotAct, Holds, Leaves, Narrated, Targets
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.rulings import LONGEST_STUNT, Ruling, Tries
from combat.rules.core.table import AnyTable
from combat.rules.field.controls import approachable
from combat.rules.field.making_room import reveal
from combat.rules.prompts.controls import Control, Option, Pick, When, Words

Uses = Mapping[str, Sequence[AnyFighter]]
"""By each weapon, spell or the like that he can use now, those whom he can use it on."""


@dataclass
class ActionChoice:
    """The answer to the question of what to do. Each system adds its own controls to it."""

    action: str = "wait"
    target: int = 0
    _: KW_ONLY
    place: str = ""
    """Where he moves to."""
    toward: int = 0
    """Whom he approaches."""
    step: str = ""
    """Where he goes before he acts."""
    hold: bool = False
    """In a sealed round, he lets his target come to him."""
    words: str = ""
    """What else he tries."""
    whom: int = 0
    """Whom he tries that on. Unlike a target, he can be anyone and anywhere."""

    def but(self, **changes: object) -> Self:
        """A changed copy. Forecasts make many, and `dataclasses.replace` is five times slower."""
        changed = object.__new__(type(self))
        changed.__dict__ = self.__dict__ | changes
        return changed


class Action:
    """A `choice` is the answer to the question that offers it, with `action` and `target`."""

    key: str
    label: str
    note: ClassVar[str] = ""
    means: ClassVar[str] = ""
    """The control that says what it is done with: "weapon"."""
    once: ClassVar[bool] = False
    minor: ClassVar[bool] = False
    gives_up: ClassVar[bool] = False
    reveals: ClassVar[bool] = True
    """Whether it brings him out of hiding."""
    allows_step: ClassVar[bool] = False
    """Whether he can go half his pace first, though it takes no target."""

    def choices(self, me: Any) -> Mapping[str, str]:
        """His `means` by name, each with a note for the prompt."""
        return {"": ""}

    def cost(self, me: Any, means: str) -> str:
        """What that uses up, in a word or two."""
        return ""

    def targets(self, fight: AnyFight, me: Any, means: str) -> Sequence[Any] | None:
        """Whom he can do it to with that, or None if it takes no target."""
        return None

    def range(self, me: Any, means: str) -> int:
        """How near he must be to his target, in paces. With 0 they must be in one place."""
        return 0

    def range_for(self, me: Any, choice: Any) -> int:
        return self.range(me, getattr(choice, self.means) if self.means else "")

    def is_a_move(self, fight: AnyFight, me: Any) -> bool:
        """Whether it is spent on moving, which the kernel then does in place of `perform`."""
        return False

    def target_notes(self, fight: AnyFight, me: Any, target: Any) -> dict[str, str]:
        """For a system that draws its targets with a template of its own."""
        return {}

    def controls(self, fight: AnyFight, me: Any) -> Sequence[Control]:
        """Any further choices, which follow the target."""
        return ()

    def uses(self, fight: AnyFight, me: Any) -> Uses:
        found = {means: self.targets(fight, me, means) for means in self.choices(me)}
        if me.sheet.counters and self.means == "weapon":
            found = {means: on for means, on in found.items() if me.can_use(means)}
        if not me.may_attack:
            found = {
                means: on and [f for f in on if f.side == me.side] for means, on in found.items()
            }
        if fight.field:
            for means, on in found.items():
                found[means] = on and _within(fight, me, on, self.range(me, means))
        return {means: on or () for means, on in found.items() if on or on is None}

    def is_offered(self, fight: AnyFight, me: Any) -> bool:
        return bool(self.uses(fight, me))

    def option(self, me: Any) -> Option:
        return Option(
            self.key,
            self.label,
            self.note,
            once=self.once,
            minor=self.minor,
            gives_up=self.gives_up,
        )

    def attack(self, fight: AnyFight, me: Any, choice: Any) -> AnyAttack | None:
        """The attack that this choice comes to. For any other, `perform` is called."""
        return None

    def perform(self, table: AnyTable, me: Any, choice: Any) -> None:
        """What it does, unless it is an attack or a simultaneous round plays it out."""

    def is_possible(self, fight: AnyFight, me: Any, choice: Any) -> bool:
        """Whether he can still do as he chose, for the GM may have stepped in since."""
        on = self.uses(fight, me).get(getattr(choice, self.means) if self.means else "")
        if on is None or not (me.active and self.is_offered(fight, me)):
            return False
        if not me.may_act:
            return self.key == Wait.key
        return not on or fight.fighters.get(choice.target) in on

    def begin(
        self, table: AnyTable, me: AnyFighter, target: int = 0, *, leaving: bool = False
    ) -> None:
        """He shows himself, and turns to his foe."""
        if self.reveals:
            if me.hidden:
                reveal(table, me, leaving=leaving)
            self.turn_to(table, me, target)

    @staticmethod
    def turn_to(table: AnyTable, me: AnyFighter, target: int) -> None:
        """Unless that is a friend, or one who has fallen."""
        other = table.fight.fighters.get(target, me)
        if target != me.target and other.side != me.side and other.active:
            table.tell(Targets(me.id, target))


def _within(fight: AnyFight, me: AnyFighter, others: Sequence[Any], paces: int) -> list[Any]:
    """It asks once for each place, since a crowd stands in few."""
    samples = {(other.place, other.out_of_melee): other for other in others if other is not me}
    near = {where for where, other in samples.items() if fight.can_get_to(me, other, paces)}
    return [other for other in others if other is me or (other.place, other.out_of_melee) in near]


class Move(Action):
    key = "move"
    label = "Move"
    once = True
    reveals = False

    def is_offered(self, fight: AnyFight, me: AnyFighter) -> bool:
        return fight.field is not None and len(fight.ground.moves(me)) > 1

    def is_a_move(self, fight: AnyFight, me: AnyFighter) -> bool:
        return True


class Approach(Move):
    key = "approach"
    label = "Approach"

    def is_offered(self, fight: AnyFight, me: AnyFighter) -> bool:
        return fight.field is not None and bool(approachable(fight, me))


class Wait(Action):
    key = "wait"
    label = "Wait"
    once = minor = True
    reveals = False

    def perform(self, table: AnyTable, me: AnyFighter, choice: Any) -> None:
        for effect in me.effects:
            if effect.condition and effect.condition.forbids == "acting":
                table.tell(CannotAct(me.id, effect.phrase))
                return
        fight = table.fight
        # The back ranks would fill the log, waiting for room.
        if fight.field is None or fight.foes(me, me.range):
            table.tell(Holds(me.id, busy=False))


class PickUp(Action):
    key = "pick_up"
    label = "Pick up"
    note = "What you threw"
    once = True
    reveals = False

    def is_offered(self, fight: AnyFight, me: AnyFighter) -> bool:
        return not me.out_of_melee and any(place == me.place for _, place in me.thrown)

    def perform(self, table: AnyTable, me: AnyFighter, choice: Any) -> None:
        table.tell(PicksUp(me.id, me.place))


class SomethingElse(Wait):
    key = "other"
    label = "Something else"
    note = "The GM judges it"
    allows_step = True

    def wording(self, fight: AnyFight, me: AnyFighter) -> list[Control]:
        """The GM need not tell himself what his own fighters try."""
        if not (me.character or me.player):
            return []
        when: When = [{"action": [self.key]}]
        seen = (f for f in fight.fighters.values() if f.presence == "present" and not f.hidden)
        others = [Option(f.id, fighter=f.id, once=True) for f in seen if f is not me]
        return [
            Words("words", "What do you try?", LONGEST_STUNT, when=when),
            Pick("whom", "On whom", [Option(0, "Nobody"), *others], when=when),
        ]

    def perform(self, table: AnyTable, me: AnyFighter, choice: Any) -> None:
        """With no words, he has said it aloud and play does not wait."""
        if not choice.words:
            table.tell(Holds(me.id, busy=True))
            return
        tried = table.tell(Tries(me.id, choice.words, choice.whom))
        if outcome := table.refer(Ruling(me, tried)).outcome:
            table.tell(Narrated(0, outcome))


class Yield(Action):
    key = "yield"
    label = "Yield"
    once = minor = gives_up = True

    def perform(self, table: AnyTable, me: AnyFighter, choice: Any) -> None:
        table.tell(Leaves(me.id, "yielded"))


class Flee(Yield):
    key = "flee"
    label = "Flee"
    reveals = False

    def is_offered(self, fight: AnyFight, me: AnyFighter) -> bool:
        if not me.may_move:
            return False
        return me.can_flee and (not self.is_a_move(fight, me) or bool(fight.ground.way_out(me)))

    def is_a_move(self, fight: AnyFight, me: AnyFighter) -> bool:
        return fight.field is not None and not fight.ground.is_at_exit(me)

    def perform(self, table: AnyTable, me: AnyFighter, choice: Any) -> None:
        table.tell(Leaves(me.id, "fled"))


SOMETHING_ELSE, FLEE = SomethingElse(), Flee()
COMMON_ACTIONS = (Approach(), Move(), PickUp(), Wait(), SOMETHING_ELSE, Yield(), FLEE)
