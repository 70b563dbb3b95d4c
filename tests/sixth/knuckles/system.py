from combat.rules import Sample, Samples, Section, TurnSystem
from tests.sixth.knuckles.fighter import Fighter, State
from tests.sixth.knuckles.rules import Rest, Swing, TakeTurn
from tests.sixth.knuckles.sheet import CATALOGUE, House, Sheet, Weapon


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
            terms=["Swing", "Swing roll", "brawn", "weapon"],
        ),
    )
