"""A critical wound puts life in danger, and the GM says what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules import Control, Option, Pick, Question
from combat.rules.systems.jorune.events import MeetsFate
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table

FATES = {"saved": "Saved", "dies": "Dies"}


@dataclass
class Verdict:
    fate: str = "saved"


@dataclass
class Fate(Question[Verdict]):
    key = "fate"
    title = "Life in danger"
    verb = "Go on"
    answer = Verdict
    for_gm = True
    fighter: Fighter

    def controls(self, fight: Fight) -> Sequence[Control]:
        return [Pick("fate", "Life in danger", [Option(*fate) for fate in FATES.items()])]

    def hint(self, fight: Fight) -> str:
        return "The wound is critical. Judge whether help comes in time."

    def tactic(self, fight: Fight) -> Verdict:
        return Verdict()


def settle_fate(table: Table, fighter: Fighter) -> None:
    table.tell(MeetsFate(fighter.id, saved=table.ask(Fate(fighter)).fate == "saved"))
