from combat.rules.core.fight import Fight
from combat.rules.core.reference import Section
from combat.rules.core.samples import Sample, Samples
from combat.rules.core.sheets import Slot, StrictModel
from combat.rules.core.system import TurnSystem
from combat.rules.odds.calculator import NoChoices, Odds, opponents
from combat.rules.odds.exact import exact_odds
from tests.sixth.knuckles.fighter import Fighter, State
from tests.sixth.knuckles.rules import Rest, swing, take_turn
from tests.sixth.knuckles.sheet import CATALOGUE, House, Sheet, Weapon


class Side(StrictModel):
    sheet: Sheet = Sheet()
    state: State = State()
    choices: NoChoices = NoChoices()


def outcomes(house, attacker, defender):
    one, other = opponents(Fighter, house, attacker, defender)
    fight = Fight(house, {1: one, 2: other})
    return exact_odds(fight, lambda table: "bruise" if swing(table, one, other) else "miss")


class Knuckles(TurnSystem):
    key = "knuckles"
    name = "Knuckles"
    credit = "The Roundkeeper project"
    blurb = "A tavern brawl on one die."
    mortal = False

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    items = {"weapon": Weapon}
    catalogue = CATALOGUE
    deeds = (Rest,)
    modifiable = ("Swing",)
    odds = Odds(Side, Side, outcomes, str.capitalize)
    samples = Samples(
        "The Leaky Jug",
        [Sample("Bess", "The landlady.", {"brawn": 2, "weapon": "Stool"})],
        [Sample("Drunk", "He has had enough.", {})],
        "Closing time",
        {"Drunk": 2},
    )
    reference = (
        Section(
            "swinging",
            "Swinging",
            ["Roll a d6, and add Brawn and the weapon’s bonus. On 5 or more you leave a bruise."],
            switches=["bruises"],
            terms=["Swing", "Swing roll", "brawn", "weapon"],
        ),
    )

    def slots(self, sheet):
        return [Slot("weapon", "Weapon", "weapon")]

    def can_hurt(self, attacker, defender):
        return True

    def turn(self, table, fighter):
        take_turn(table, fighter)
