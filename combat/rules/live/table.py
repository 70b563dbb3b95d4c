"""The table that people sit at. It keeps no suspended code.

It runs the current exchange again from its start, with the answers so far, and stops at those
that are still missing. Answers, dice and events are keyed by who and what for, so they can arrive
in any order.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from combat.rules.core.dice import Dice
from combat.rules.core.errors import FieldError
from combat.rules.core.fight import Fight
from combat.rules.core.fighter import Fighter, FighterT, HouseT
from combat.rules.core.table import LOTS, EventT, ItemT, ResultT, Table, Terms
from combat.rules.core.workings import Explained, Working, multiplied, rolled, summed
from combat.rules.live.retelling import Retelling
from combat.rules.live.seats import AnswerPolicy
from combat.rules.prompts.controls import Faces, Values
from combat.rules.prompts.prompt import Prompt, outdated_splits
from combat.rules.prompts.questions import AnswerT, Question


class Waiting(Exception):
    """The rules need an answer that has not come."""


class LiveTable(Table[FighterT, HouseT]):
    def __init__(
        self, fight: Fight[FighterT, HouseT], retelling: Retelling, people: AnswerPolicy
    ) -> None:
        super().__init__(fight)
        self.open: dict[str, Prompt] = {}
        self.questions: dict[str, Question[Any]] = {}
        self.sealed: list[Prompt] = []
        self.thrown: list[tuple[str, Faces, Working]] = []
        self._chosen: list[tuple[FighterT, str, Values]] = []
        self._retelling = retelling
        self._answers = retelling.exchange.answers
        self._people = people
        self._scope = ""
        self._seen: dict[str, int] = {}
        self._workings: list[Working] = []
        self._held_keys: list[str] = []

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        fighter: Any = question.fighter
        prompt = question.prompt(self._key(fighter.id, question.key), self.fight)
        values = self._recorded(prompt)
        if values is None:
            values = self._people.consult(question, prompt)
        if values is None:
            self.open[prompt.key], self.questions[prompt.key] = prompt, question
            raise Waiting
        self._answers[prompt.key] = values
        if question.sealed and self._scope:
            prompt.default = values
            self.sealed.append(prompt)
        if not question.orders:
            self._chosen.append((fighter, question.key, values))
        return question.read(values)

    def refer(self, question: Question[AnswerT]) -> AnswerT:
        return self.ask(question)

    def remember_choices(self) -> None:
        """Once the exchange is over they are no secret, and fill in each fighter's next prompts."""
        for fighter, key, values in self._chosen:
            fighter.last = {**fighter.last, key: values}
            self._retelling.changed.add(fighter.id)

    def roll(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> int:
        return self._throw(who, Faces("faces", what, dice), against)

    def pool(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> tuple[int, ...]:
        throw = self._throw(who, Faces("faces", what, dice, pool=True), against)
        return tuple(sorted(throw.working.faces, reverse=True))

    def throw_together(self, who: FighterT, *rolls: tuple[Dice, str], against: int = 0) -> None:
        for dice, what in rolls:
            key = self._key(who.id, f"{what} {dice}", claim=False)
            self._faces(key, who, Faces("faces", what, dice), against)

    def lurks(self, fighter: FighterT) -> bool:
        begun = any(key.startswith(f"{fighter.id}:") for key in self._answers)
        return fighter.hidden and not (begun or self._people.is_played(fighter))

    def finish_acting(self) -> None:
        self._retelling.finish_acting()

    def lot(self) -> int:
        return self._people.throw(LOTS)

    def sum(self, label: str, who: FighterT, given: Terms | None = None, /, **named: int) -> int:
        terms = given or named
        return self._explain(who.total(label, **terms), terms.values())

    def product(self, label: str, who: FighterT, /, **factors: int) -> int:
        return self._explain(multiplied(label, who.id, factors), factors.values())

    def show(self, label: str, terms: Mapping[str, int]) -> None:
        self._explain(summed(label, 0, terms), terms.values())

    def _explain(self, total: Explained, terms: Iterable[int]) -> Explained:
        # What becomes a term is shown within its total, and not beside it as well.
        used = [abs(term.working) for term in terms if isinstance(term, Explained)]
        if used:
            self._workings = [w for w in self._workings if abs(w) not in used]
        self._workings.append(total.working)
        return total

    def together(
        self, act: Callable[[Any, ItemT], ResultT], items: Iterable[ItemT]
    ) -> list[ResultT]:
        scope, workings = self._scope, self._workings
        results, waiting = [], False
        for index, item in enumerate(items):
            self._scope = f"{scope}{item.id if isinstance(item, Fighter) else f'+{index}'}/"
            self._workings = []
            try:
                results.append(act(self, item))
            except Waiting:
                waiting = True
        self._scope, self._workings = scope, workings
        if waiting:
            raise Waiting
        if not scope:
            self.sealed.clear()
            self._retelling.release(self._held_keys)
            self._held_keys = []
        return results

    def tell(self, event: EventT) -> EventT:
        key = self._key(event.who, event.kind)
        shown: EventT = self._retelling.show(key, event, tuple(self._workings))
        self._workings = []
        if self._scope:
            self._held_keys.append(key)
        else:
            self._retelling.land(key)
        return shown

    def _key(self, who: int, what: str, *, claim: bool = True) -> str:
        key = f"{self._scope}{who}:{what}"
        count = self._seen.get(key, 0)
        if claim:
            self._seen[key] = count + 1
        return f"{key}#{count}"

    def _recorded(self, prompt: Prompt) -> Values | None:
        """The answer given before, unless it is no longer legal."""
        if prompt.key in self._answers:
            given = self._answers[prompt.key]
            if not outdated_splits(prompt.controls, given):
                with suppress(FieldError):
                    return prompt.check(given)
            del self._answers[prompt.key]
        return None

    def _throw(self, who: FighterT, control: Faces, against: int) -> Explained:
        key = self._key(who.id, f"{control.label} {control.dice}")
        faces = self._faces(key, who, control, against)
        if faces is None:
            raise Waiting
        throw = rolled(control.label, who.id, control.dice, faces)
        self._workings.append(throw.working)
        self.thrown.append((key, control, throw.working))
        return throw

    def _faces(self, key: str, who: FighterT, control: Faces, against: int) -> list[int] | None:
        if key not in self._answers and self._people.throws_real_dice(who):
            self.open[key] = Prompt(key, who.id, control.label, [control], {"faces": []}, against)
            return None
        number, sides = control.dice
        typed: list[int] = self._answers.get(key, {}).get("faces", [])
        faces = typed or [self._people.throw(sides) for _ in range(number)]
        self._answers[key] = {"faces": faces}
        return faces
