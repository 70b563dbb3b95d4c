"""What a fighter may do with his turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from combat.rules import Action, Option, Pick, Turn
from combat.rules.systems.chimera.attack import Blow
from combat.rules.systems.chimera.events import Becomes
from combat.rules.systems.chimera.fighter import Fight, Fighter, Table, in_words
from combat.rules.systems.chimera.healing import tend, treat
from combat.rules.systems.chimera.tactics import Choice, choose_action


class Strike(Action):
    key = "attack"
    label = "Attack"
    means = "weapon"

    def choices(self, me: Fighter) -> dict[str, str]:
        return {name: f"d{weapon.die}" for name, weapon in me.sheet.profiles.items()}

    def targets(self, fight: Fight, me: Fighter, means: str) -> Sequence[Fighter]:
        return fight.foes(me, self.range(me, means))

    def range(self, me: Fighter, means: str) -> int:
        return me.sheet.profiles.get(means, me.weapon).range

    def attack(self, fight: Fight, me: Fighter, choice: Choice) -> Blow:
        weapon = me.sheet.profiles.get(choice.weapon, me.weapon)
        return Blow(me, fight.fighters[choice.target], weapon)


class OneTry(Action):
    once = True

    def option(self, me: Fighter) -> Option:
        return replace(super().option(me), cost="one try")


class Treat(OneTry):
    key = "heal"
    label = "Treat a wound"
    note = "Each wound gets one a day"

    def targets(self, fight: Fight, me: Fighter, means: str = "") -> Sequence[Fighter]:
        return [friend for friend in (me, *fight.allies(me)) if friend.treatable()]

    def controls(self, fight: Fight, me: Fighter) -> list[Pick]:
        """Wounds by their place on the track. Another's are in words, as he may be a stranger."""
        notes: dict[int, dict[int, str]] = {}
        for patient in self.targets(fight, me):
            for place in patient.treatable():
                severity = patient.state.wounds[place - 1]
                note = f"severity {severity}" if patient is me else in_words(severity)
                notes.setdefault(place, {})[patient.id] = note
        wounds = [
            Option(
                place,
                f"Wound {place}",
                when=[{"target": list(by_patient)}],
                notes={str(patient): note for patient, note in by_patient.items()},
            )
            for place, by_patient in sorted(notes.items())
        ]
        return [Pick("wound", "Wound", wounds, "target", when=[{"action": [self.key]}])]

    def is_possible(self, fight: Fight, me: Fighter, choice: Choice) -> bool:
        untried = fight.fighters[choice.target].treatable()
        return super().is_possible(fight, me, choice) and choice.wound in untried

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        if treat(table, me, table.fight.fighters[choice.target], choice.wound):
            table.tell(Becomes(choice.target, "woken"))


class Tend(OneTry):
    key = "tend"
    label = "Save the dying"
    note = "If it fails, nobody can try again"

    def targets(self, fight: Fight, me: Fighter, means: str) -> Sequence[Fighter]:
        return [ally for ally in fight.allies(me) if ally.state.condition == "dying"]

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        tend(table, me, table.fight.fighters[choice.target])


@dataclass
class TakeTurn(Turn[Choice]):
    answer = Choice
    own_actions = (Strike(), Treat(), Tend())
    fighter: Fighter

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Choice:
        return choose_action(fight, self.fighter, sees_numbers=sees_numbers)
