"""The table for tests and worked examples: its choices and dice are given."""

from collections.abc import Iterable, Mapping

from combat.rules.core.dice import Dice
from combat.rules.core.events import Event
from combat.rules.core.fight import Fight
from combat.rules.core.fighter import FighterT, HouseT
from combat.rules.core.table import EventT, Table
from combat.rules.prompts.controls import Faces, Values
from combat.rules.prompts.prompt import Prompt
from combat.rules.prompts.questions import AnswerT, Question


class ScriptedTable(Table[FighterT, HouseT]):
    """`dice` lists each fighter's rolls in order, and `choices` his answers by question.

    Both are by name. A choice is checked as a player's would be; the tactic fills in the rest.
    """

    def __init__(
        self,
        fight: Fight[FighterT, HouseT],
        dice: Mapping[str, Iterable[int]] | None = None,
        choices: Mapping[str, Mapping[str, Values]] | None = None,
    ) -> None:
        super().__init__(fight)
        self.dice = {name: list(rolls) for name, rolls in (dice or {}).items()}
        self.choices = choices or {}
        self.told: list[Event] = []
        self.asked: list[Prompt] = []

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        fighter = question.fighter
        prompt = question.prompt(question.key, self.fight)
        prompt.default = vars(question.settled(self.fight) or question.tactic(self.fight))
        self.asked.append(prompt)
        return question.read(prompt.check(self.choices.get(fighter.name, {}).get(question.key, {})))

    def roll(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> int:
        if not self.dice.get(who.name):
            message = f"The script has no {dice} left for {who.name}: {what}"
            raise LookupError(message)
        return sum(Faces("faces", what, dice).check(self.dice[who.name].pop(0), {}))

    def tell(self, event: EventT) -> EventT:
        self.told.append(event)
        return super().tell(event)
