from dataclasses import dataclass

from combat.rules.core.common_events import COMMON_ACTIONS, take_common_action
from combat.rules.core.deeds import Deed
from combat.rules.core.dice import D6
from combat.rules.core.events import FighterChange
from combat.rules.odds.exact import exact_odds
from combat.rules.prompts.controls import Option, Pick
from combat.rules.prompts.questions import Chances, Question


@dataclass
class Swung(FighterChange):
    kind = "knuckles.swung"
    by: int
    lands: bool

    def change(self, fighter):
        fighter.state.bruises += self.lands

    def sentence(self, reader):
        verb = "bruises" if self.lands else "misses"
        return f"{reader.name(self.by)} {verb} {reader.name(self.who)}."

    def tone(self):
        return "wound" if self.lands else "miss"

    def blow(self):
        return self.by, self.who


@dataclass
class Rested(FighterChange):
    kind = "knuckles.rested"

    def change(self, fighter):
        fighter.state.bruises = 0

    def sentence(self, reader):
        return f"{reader.name(self.who)} sleeps it off."


def swing(table, attacker, defender):
    sheet, roll = attacker.sheet, table.roll(attacker, D6, "Swing roll")
    total = table.sum("Swing", attacker, roll=roll, brawn=sheet.brawn, weapon=sheet.weapon.bonus)
    return table.tell(Swung(defender.id, attacker.id, total >= 5)).lands


def chance_to_land(fight, attacker, defender):
    return exact_odds(fight, lambda table: swing(table, attacker, defender)).get(True, 0)


@dataclass
class Action:
    action: str = "wait"
    target: int = 0


@dataclass
class TakeTurn(Question):
    key = "turn"
    title = "Your turn"
    answer = Action

    def controls(self, fight):
        foes = [Option(foe.id, fighter=foe.id) for foe in fight.foes(self.fighter)]
        actions = [Option("attack", "Swing")] if foes else []
        return [
            Pick("action", "Action", [*actions, *COMMON_ACTIONS]),
            Pick("target", "Target", foes, when=[{"action": ["attack"]}]),
        ]

    def tactic(self, fight):
        foe = fight.choose_foe(self.fighter)
        return Action("attack", foe.id) if foe else Action()

    def chances(self, fight, answer):
        if answer.action != "attack":
            return []
        foe = fight.fighters[answer.target]
        lands = chance_to_land(fight, self.fighter, foe)
        drops = lands * (foe.state.bruises + 1 >= foe.house.bruises)
        return [Chances(self.fighter.id, foe.id, lands, lands, drops)]


def take_turn(table, fighter):
    choice = table.ask(TakeTurn(fighter))
    if not take_common_action(table, fighter, choice.action, choice.target):
        swing(table, fighter, table.fight.fighters[choice.target])


class Rest(Deed):
    key = "rest"
    label = "Sleep it off"
    for_party = True

    def happen(self, table, fighter):
        table.tell(Rested(fighter.id))
