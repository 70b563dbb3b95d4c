"""One fighter's turn: what he may do, and doing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.core.common_events import common_actions, take_common_action
from combat.rules.prompts.controls import Control, Option, Pick
from combat.rules.prompts.questions import Chances, Question, Risk
from combat.rules.systems.chimera.events import Becomes, Wields
from combat.rules.systems.chimera.fighter import Fight, Fighter, Table, in_words
from combat.rules.systems.chimera.harm import strike
from combat.rules.systems.chimera.healing import tend, treat
from combat.rules.systems.chimera.odds import blow_chances
from combat.rules.systems.chimera.risk import Peril
from combat.rules.systems.chimera.tactics import Action, choose_action


@dataclass
class TakeTurn(Question[Action]):
    key = "turn"
    title = "Your turn"
    answer = Action
    fighter: Fighter

    def controls(self, fight: Fight) -> Sequence[Control]:
        me = self.fighter
        reach = {n: fight.foes(me, melee=not w.ranged) for n, w in me.sheet.weapons.items()}
        weapons = [Option(n, n, f"d{w.die}") for n, w in me.sheet.weapons.items() if reach[n]]
        friends = [me, *fight.allies(me)]
        wounded = [friend for friend in friends if friend.treatable()]
        dying = [friend for friend in friends if friend.state.condition == "dying"]
        actions = [
            (Option("attack", "Attack"), weapons),
            (Option("heal", "Treat a wound", "One try for each wound a day", once=True), wounded),
            (Option("tend", "Save the dying", "There is only one try", once=True), dying),
        ]
        close, usable = set(fight.foes(me)), tuple(name for name, foes in reach.items() if foes)
        missiles = tuple(name for name in usable if me.sheet.weapons[name].ranged)
        targets = [
            *(
                fight.option(foe.id, weapons=names)
                for foe in fight.foes(me, melee=False)
                if (names := usable if foe in close else missiles)
            ),
            *(Option(f.id, fighter=f.id, when=[{"action": ["heal"]}]) for f in wounded),
            *(Option(f.id, fighter=f.id, when=[{"action": ["tend"]}]) for f in dying),
        ]
        return [
            Pick(
                "action", "Action", [*(action for action, on in actions if on), *common_actions(me)]
            ),
            Pick("weapon", "Weapon", weapons, when=[{"action": ["attack"]}]),
            Pick("target", "Target", targets, when=[{"action": ["attack", "heal", "tend"]}]),
            Pick("wound", "Wound", _wounds(me, wounded), "target", when=[{"action": ["heal"]}]),
        ]

    def tactic(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter, sees_numbers=True)

    def advice(self, fight: Fight) -> Action:
        return choose_action(fight, self.fighter, sees_numbers=False)

    def chances(self, fight: Fight, answer: Action) -> Sequence[Chances]:
        me = self.fighter
        taken = Peril(fight, me, answer).chances()
        if answer.action != "attack":
            return taken
        foe, weapon = fight.fighters[answer.target], me.sheet.weapons[answer.weapon]
        return [blow_chances(fight, me, foe, weapon), *taken]

    def risk(self, fight: Fight, answer: Action) -> Risk | None:
        return Peril(fight, self.fighter, answer).risk()


def _wounds(me: Fighter, patients: Sequence[Fighter]) -> list[Option]:
    """By their place on the track. Another's are put in words, as he may be a stranger."""
    notes: dict[int, dict[int, str]] = {}
    for patient in patients:
        for place in patient.treatable():
            severity = patient.state.wounds[place - 1]
            note = f"severity {severity}" if patient is me else in_words(severity)
            notes.setdefault(place, {})[patient.id] = note
    return [
        Option(
            place,
            f"Wound {place}",
            when=[{"target": list(by_patient)}],
            notes={str(patient): note for patient, note in by_patient.items()},
        )
        for place, by_patient in sorted(notes.items())
    ]


def take_turn(table: Table, fighter: Fighter) -> None:
    choice = table.ask(TakeTurn(fighter))
    action = choice.action
    if take_common_action(table, fighter, action, choice.target if action == "attack" else 0):
        return
    target = table.fight.fighters[choice.target]
    if action == "attack" and choice.weapon != fighter.weapon.name:
        table.tell(Wields(fighter.id, choice.weapon))
    if not _is_possible(table.fight, fighter, target, choice):
        # The GM has stepped in since the choice was made, which should not cost him his turn.
        if fighter.active and not table.fight.seems_decided:
            take_turn(table, fighter)
    elif action == "attack":
        strike(table, fighter, target, fighter.weapon)
    elif action == "tend":
        tend(table, fighter, target)
    elif treat(table, fighter, target, choice.wound):
        table.tell(Becomes(target.id, "woken"))


def _is_possible(fight: Fight, fighter: Fighter, target: Fighter, choice: Action) -> bool:
    if not fighter.active:
        return False
    if choice.action == "attack":
        return fight.can_target(fighter, target, melee=not fighter.weapon.ranged)
    if target is not fighter and target not in fight.allies(fighter):
        return False
    if choice.action == "tend":
        return target.state.condition == "dying"
    return choice.wound in target.treatable()
