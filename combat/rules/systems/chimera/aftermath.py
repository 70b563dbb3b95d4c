"""Once a fight is decided: the stunned wake, and the dying are saved or die."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules import Option, Question, Several
from combat.rules.systems.chimera.events import Becomes
from combat.rules.systems.chimera.fighter import Fight, Fighter, Table
from combat.rules.systems.chimera.healing import best_healer, can_heal, tend


@dataclass
class Spared:
    patients: Sequence[int] = ()


@dataclass
class ShowMercy(Question[Spared]):
    key = "mercy"
    title = "Try to save a dying foe?"
    verb = "Go on"
    answer = Spared
    fighter: Fighter
    dying: Sequence[Fighter]

    def controls(self, fight: Fight) -> Sequence[Several]:
        options = [Option(foe.id, fighter=foe.id) for foe in self.dying]
        return [Several("patients", "Make a Heal roll for", options)]

    def hint(self, fight: Fight) -> str:
        return "Nobody of their own side can help them. Anyone left untended dies."

    def tactic(self, fight: Fight) -> Spared:
        return Spared()


def settle_the_fallen(table: Table, fallen: Sequence[Fighter]) -> None:
    # The stunned wake first, since they may be all the help that their side has left.
    for fighter in fallen:
        if fighter.state.condition == "stunned":
            table.tell(Becomes(fighter.id, "woken"))
    at_risk = [fighter for fighter in fallen if fighter.state.condition in ("dying", "doomed")]
    for patient in at_risk:
        if patient.state.condition == "dying":
            side = [f for f in table.fight.fighters.values() if f.side == patient.side]
            if healer := best_healer(side):
                tend(table, healer, patient)
    _offer_mercy(table, [f for f in at_risk if f.state.condition == "dying" and not f.hidden])
    for patient in at_risk:
        if patient.state.condition in ("dying", "doomed"):
            table.tell(Becomes(patient.id, "dead"))


def _offer_mercy(table: Table, dying: Sequence[Fighter]) -> None:
    if dying and (victor := best_healer(table.fight.active())):
        spared = table.ask(ShowMercy(victor, dying)).patients
        for patient in dying:
            if patient.id in spared and patient.state.condition == "dying" and can_heal(victor):
                tend(table, victor, patient)
