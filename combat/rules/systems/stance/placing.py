"""The choices made with the dice in view: where the blow lands, and the Stance spent on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from combat.rules import Mind, Option, Pick, Question, Working, rolled, summed
from combat.rules.systems.stance.body import BodyState
from combat.rules.systems.stance.events import Attacks, Fate
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.pool import BASE, KEPT, POOL, ROLL, Throw
from combat.rules.systems.stance.tactics import (
    FALL,
    STANCE_PRICE,
    Defence,
    as_seen,
    best_aim,
    best_defence,
    left_by,
)
from combat.rules.systems.stance.tiers import NUMERALS, WORST, tier_name

AnswerT = TypeVar("AnswerT")

DAMAGE_TIER, TIER_TAKEN = "Damage tier", "Tier taken"


def fate_of(before: BodyState, after: BodyState) -> Fate:
    if after.dead and not before.dead:
        return "dead"
    if after.out and not before.out:
        return "out"
    if after.lost != before.lost:
        return "lost"
    return "disabled" if after.disabled != before.disabled else ""


@dataclass
class AfterTheRoll(Question[AnswerT]):
    fighter: Fighter
    foe: Fighter
    attack: Attacks
    throw: Throw
    tier: int
    """The blow's, before the defender does anything about it."""

    def about(self) -> int:
        return self.foe.id

    def workings(self) -> Sequence[Working]:
        attack, throw = self.attack, self.throw
        return [
            summed(POOL, 0, {"base": BASE, **attack.reasons}).working,
            rolled(ROLL, attack.who, attack.dice, throw.faces).working,
            summed(KEPT, 0, {attack.keep: throw.kept}).working,
        ]

    def _blow(self) -> str:
        tier = min(self.tier, WORST)
        return f"a tier {NUMERALS[tier]} blow" if tier > 0 else "a harmless blow"

    def _match(self) -> str:
        return "A double" if self.throw.meets_armour else "A triple, which ignores armour"


def _label(fighter: Fighter, location: str) -> str:
    body = fighter.sheet.body
    name = body.names[location]
    return f"{name} (weapon)" if location == body.weapon_arm else name


@dataclass(frozen=True)
class Aimed:
    location: str = ""


class Aim(AfterTheRoll[Aimed]):
    key = "aim"
    title = "Place your blow on"
    verb = "Strike"
    answer = Aimed
    orders = {
        Question.ASK_ME: "Ask me each time",
        "vitals": "Go for a vital location",
        "weapon_arm": "Go for the weapon arm",
    }

    def controls(self, fight: Fight) -> Sequence[Pick]:
        foe, body = self.foe, self.foe.sheet.body
        options = []
        for key in foe.body_state.remaining():
            armour = body.armour[key]
            vital, armoured = "vital" if key in body.vitals else "", "armoured" if armour else ""
            note = ", ".join(filter(None, [vital, armoured, foe.look_of(key)]))
            options.append(Option(key, _label(foe, key), note))
        return [Pick("location", "Location", options, look="body")]

    def body(self) -> int:
        return self.foe.id

    def hint(self, fight: Fight) -> str:
        return f"{self._match()}: you choose where {self._blow()} lands."

    def tactic(self, fight: Fight) -> Aimed:
        foe = self.foe
        return Aimed(best_aim(foe.body_state, self.tier, self.throw.meets_armour, foe.stance))

    def advice(self, fight: Fight) -> Aimed:
        return Aimed(best_aim(as_seen(self.foe.body_state), self.tier, self.throw.meets_armour, 0))

    def by_order(self, fight: Fight, order: str) -> Aimed:
        seen = as_seen(self.foe.body_state)
        if order == "weapon_arm":
            wanted = [arm for arm in seen.body.arms if arm not in seen.disabled][:1]
        else:
            wanted = [key for key in seen.tiers if key in seen.body.vitals]
        if not wanted:
            return self.advice(fight)

        def depth(key: str) -> int:
            return left_by(seen, Defence(key), self.tier, armoured=self.throw.meets_armour).tiers[
                key
            ]

        return Aimed(max(wanted, key=depth))


ORDER_PRICES = {"spend": 0.01, "stay_up": FALL / 10, "keep": FALL * 10}


@dataclass
class Defend(AfterTheRoll[Defence]):
    key = "defend"
    title = "Defend against"
    verb = "Take the blow"
    answer = Defence
    orders = {
        Question.ASK_ME: "Ask me each time",
        "spend": "Take it where it hurts least, and spend Stance freely",
        "stay_up": "Take it where it hurts least, and spend Stance only to stay in the fight",
        "keep": "Take it where it hurts least, and keep my Stance",
    }

    aimed: str = ""
    """Where the attacker has placed it, on a double."""

    def weight(self) -> int:
        """The tier that meets his armour."""
        me = self.fighter
        return self.tier + me.modifier(TIER_TAKEN) if me.effects else self.tier

    def armour(self, location: str) -> int:
        return self.fighter.body_state.body.armour[location] if self.throw.meets_armour else 0

    def most_to_spend(self, location: str) -> int:
        return max(0, min(self.fighter.stance, self.weight() - self.armour(location)))

    def controls(self, fight: Fight) -> Sequence[Pick]:
        me = self.fighter
        places = [self.aimed] if self.aimed else me.body_state.guards()
        spends = range(max(map(self.most_to_spend, places)) + 1)
        options = [
            Option(key, _label(me, key), notes={str(n): self._result(key, n) for n in spends})
            for key in places
        ]
        return [
            Pick("spend", "Stance to spend", [Option(spend, str(spend)) for spend in spends]),
            Pick("location", "Location", options, "spend", look="body"),
        ]

    def _result(self, location: str, spend: int) -> str:
        before, armoured = self.fighter.body_state, self.throw.meets_armour
        after = left_by(before, Defence(location, spend), self.weight(), armoured=armoured)
        tier = 0 if after is before else after.tiers[location]
        return ", ".join(filter(None, [tier_name(tier), fate_of(before, after)]))

    def hint(self, fight: Fight) -> str:
        if not self.aimed:
            return f"Choose where {self._blow()} lands."
        place = self.fighter.sheet.body.names[self.aimed].lower()
        return f"{self._match()}: {self._blow()} lands on your {place}."

    def tactic(self, fight: Fight) -> Defence:
        return self._at_a_price(STANCE_PRICE[self.fighter.tactic])

    def by_wits(self, mind: Mind) -> Defence:
        return self._at_a_price(STANCE_PRICE["balanced"])

    def by_order(self, fight: Fight, order: str) -> Defence:
        return self._at_a_price(ORDER_PRICES[order])

    def _at_a_price(self, price: float) -> Defence:
        me, armoured = self.fighter, self.throw.meets_armour
        return best_defence(me.body_state, self.weight(), self.aimed, armoured, me.stance, price)
