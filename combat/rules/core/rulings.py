"""Something else: what a player tries in his own words, and the GM's ruling on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.limits import LONGEST_NARRATION
from combat.rules.prompts.controls import Control, Words
from combat.rules.prompts.prompt import Prompt
from combat.rules.prompts.questions import Question

LONGEST_STUNT = 140


@dataclass
class Tries(Event):
    kind = "tries"
    words: str
    target: int = 0

    def sentence(self, reader: Reader) -> str:
        on = f" on {reader.name(self.target)}" if self.target else ""
        return f"{reader.name(self.who)} tries something{on}: “{self.words}”"


@dataclass
class Verdict:
    outcome: str = ""


@dataclass
class Ruling(Question[Verdict]):
    """Play waits on it, while the GM makes whatever changes he sees fit."""

    key = "ruling"
    title = "Something else"
    verb = "Done"
    answer = Verdict
    for_gm = True

    tried: Tries

    def controls(self, fight: AnyFight) -> Sequence[Control]:
        return [Words("outcome", "What comes of it, for the log", LONGEST_NARRATION)]

    def tactic(self, fight: AnyFight) -> Verdict:
        return Verdict()

    def about(self) -> int:
        return self.tried.target

    def hint(self, fight: AnyFight) -> str:
        return self.tried.words


def is_a_ruling(prompt: Prompt) -> bool:
    return prompt.for_gm and f":{Ruling.key}#" in prompt.key
