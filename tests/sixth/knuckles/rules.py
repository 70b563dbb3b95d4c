from dataclasses import dataclass

from combat.rules import Action, ActionChoice, Attack, Dice, FighterChange, Outcome, Turn


@dataclass
class Swung(FighterChange):
    kind = "knuckles.swung"
    by: int
    lands: bool
    drops: bool

    def change(self, fighter):
        if self.lands:
            fighter.state.bruises += 1

    def sentence(self, reader):
        verb = "bruises" if self.lands else "misses"
        return f"{reader.name(self.by)} {verb} {reader.name(self.who)}."

    def tone(self):
        if self.drops:
            return "fall"
        return "wound" if self.lands else "miss"

    def blow(self):
        return self.by, self.who


@dataclass
class Bruised(FighterChange):
    kind = "knuckles.bruised"
    more: int
    cause: str

    def change(self, fighter):
        fighter.state.bruises = max(0, fighter.state.bruises + self.more)

    def sentence(self, reader):
        feels = "worse" if self.more > 0 else "better"
        return f"{reader.name(self.who)} feels {feels} ({self.cause})."


class Swing(Attack):
    def resolve(self, table):
        me, foe, sheet = self.attacker, self.defender, self.attacker.sheet
        roll = table.roll(me, Dice(1, 6), "Swing roll")
        lands = table.sum("Swing", me, roll=roll, brawn=sheet.brawn, weapon=sheet.weapon.bonus) >= 5
        drops = lands and foe.state.bruises + 1 >= foe.house.bruises
        table.tell(Swung(foe.id, me.id, lands, drops))
        return Outcome("bruise" if lands else "miss", hit=lands, wound=lands, drop=drops)


class TakeASwing(Action):
    key = "attack"
    label = "Swing"

    def targets(self, fight, me, means):
        return fight.foes(me)

    def attack(self, fight, me, choice):
        return Swing(me, fight.fighters[choice.target])


class TakeTurn(Turn):
    own_actions = (TakeASwing(),)
    answer = ActionChoice

    def choose(self, fight, *, sees_numbers):
        foe = fight.choose_foe(self.fighter)
        return ActionChoice("attack", foe.id) if foe else ActionChoice()
