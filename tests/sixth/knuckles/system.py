from combat.rules import Dice, Outcome, Sample, Samples, Section, TurnSystem
from tests.sixth.knuckles.fighter import Fighter, State
from tests.sixth.knuckles.rules import Bruised, Swing, TakeTurn
from tests.sixth.knuckles.sheet import CATALOGUE, House, Power, Sheet, Weapon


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
    items = {"weapon": Weapon, "power": Power}
    catalogue = CATALOGUE
    modifiable = ("Swing",)
    attack = Swing
    question = TakeTurn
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
            terms=["Swing", "Swing roll", "brawn", "weapon", "Check"],
        ),
    )

    def harm(self, table, victim, amount, meets, cause, by=0):
        drops = victim.state.bruises + amount >= victim.house.bruises
        table.tell(Bruised(victim.id, amount, cause))
        return Outcome("bruise", hit=True, wound=True, drop=drops)

    def heal(self, table, patient, amount, cause, by=0):
        if patient.state.bruises:
            table.tell(Bruised(patient.id, -amount, cause))

    def check(self, table, fighter, test, difficulty=0, against=0):
        roll = table.roll(fighter, Dice(1, 6), "Swing roll", against)
        return table.sum("Check", fighter, roll=roll, brawn=fighter.sheet.brawn) >= 4 + difficulty

    def hits(self, table, attacker, defender, paces):
        return self.check(table, attacker, "Brawn", 1, defender.id)
