"""The choices that follow a hit: aim, pull and chink. Each can be left as a standing order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from combat.rules import (
    Chances,
    Control,
    ExactTable,
    Number,
    Option,
    Outcome,
    Question,
    Several,
    Tick,
    chances_of,
)
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.charts import (
    DISABLING,
    LEAST_DAMAGE,
    LEGS,
    PENALTIES,
    Chart,
    Grade,
    grade_of,
    worded,
)
from combat.rules.systems.jorune.events import Blow, Wounded
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table

AnswerT = TypeVar("AnswerT")

BY_TACTIC = Question.BY_TACTIC
EXCEPTIONAL = 5
MOST_PULL = 99
WORTH_AIMING = 1.1
HEAVY_ARMOUR = 5
"""From here up, a fresh d10 without the armour beats a 10 with it more often than not."""


Damage = tuple[Grade, int, bool]
"""The wound's grade, what comes back on a bare hand or foot, and whether the die showed 10."""


@dataclass(slots=True)
class Hit:
    """A blow that has got through, as far as it has been worked out."""

    attacker: Fighter
    defender: Fighter
    profile: WeaponProfile
    heavy_hit: int
    exceptional: bool
    chart: Chart
    quarter: str = ""
    location: str = ""
    pull: int = 0
    damage: Damage = ("none", 0, False)

    @property
    def tries(self) -> int:
        return 2 * self.profile.tries if self.exceptional else self.profile.tries

    @property
    def bonus(self) -> int:
        return self.profile.damage + self.heavy_hit + (EXCEPTIONAL if self.exceptional else 0)


@dataclass
class AfterHit(Question[AnswerT]):
    fighter: Fighter
    hit: Hit
    rest: Callable[[Table, Hit], Blow]
    """The rule that asks this, and finishes the blow."""

    def about(self) -> int:
        return self.hit.defender.id

    def chances(self, fight: Fight, answer: AnswerT) -> Sequence[Chances]:
        table = ExactTable(fight, {**standing_answers(fight), self.key: answer})
        outcomes = table.distribution(lambda table: outcome_of(self.rest(table, self.hit)))
        return [Chances(self.fighter.id, self.hit.defender.id, *chances_of(outcomes))]


@dataclass
class Aiming:
    aim: Sequence[str] = ()


UNAIMED = Aiming()


def can_aim(fighter: Fighter, profile: WeaponProfile) -> bool:
    return fighter.house.aiming and profile.tries > 0


class Aim(AfterHit[Aiming]):
    key = "aim"
    title = "Aim your blow at"
    verb = "Strike"
    answer = Aiming
    orders = {
        "never": "Never aim",
        BY_TACTIC: "Aim round armour when it pays",
        "head_and_body": "Aim for the head and body",
        "head": "Aim for the head",
        "weapon_arm": "Aim for the weapon arm",
        "legs": "Aim for the legs",
    }

    def controls(self, fight: Fight) -> Sequence[Control]:
        chart, locations = self.hit.chart, self.hit.defender.sheet.locations
        options = [
            Option(key, label, f"{len(chart.faces_of([key]))} in 20")
            for key, label in locations.items()
        ]
        return [Several("aim", "Locations", options, look="body")]

    def body(self) -> int:
        return self.hit.defender.id

    def hint(self, fight: Fight) -> str:
        tries = f"{self.hit.tries} tries to roll one of them, or the blow misses"
        return f"You get {tries}. Choose none to let it fall where it may."

    def tactic(self, fight: Fight) -> Aiming:
        hit, (locations, places) = self.hit, self.hit.chart
        stops = tuple(map(hit.defender.sheet.stops.get, locations))
        aim = _best_aim(places, stops, hit.bonus, hit.tries)
        return Aiming([locations[place] for place in aim]) if aim else UNAIMED

    def by_order(self, fight: Fight, order: str) -> Aiming:
        sheet = self.hit.defender.sheet
        wanted = {
            "head_and_body": ("head", "body"),
            "head": ("head",),
            "weapon_arm": (self.hit.defender.weapon_arm,),
            "legs": LEGS,
        }
        return Aiming([key for key in wanted.get(order, ()) if key in sheet.locations])


@lru_cache(4096)
def _best_aim(
    places: tuple[int, ...], stops: tuple[int, ...], bonus: int, tries: int
) -> tuple[int, ...]:
    """A rough guide: the softest places, where the harm gained outweighs the misses."""
    weights = {**PENALTIES, "none": 0, "critical": 10, "death": 10}
    harm = [
        sum(weights[grade_of(roll + bonus - stopped)] for roll in range(1, 11)) for stopped in stops
    ]

    def worth(least: int) -> float:
        faces = [harm[place] for place in places if harm[place] >= least]
        return (1 - (1 - len(faces) / len(places)) ** tries) * sum(faces) / len(faces)

    least = max(sorted(set(harm)), key=worth)
    if least == min(harm) or worth(least) < WORTH_AIMING * worth(0):
        return ()
    return tuple(place for place, done in enumerate(harm) if done >= least)


@dataclass
class Pulling:
    pull: int = 0


UNPULLED = Pulling()


class Pull(AfterHit[Pulling]):
    key = "pull"
    title = "Pull your blow against"
    verb = "Roll damage"
    answer = Pulling
    orders = {
        "never": "Never pull a blow",
        "death": "Pull enough never to kill",
        "critical": "Pull enough to do no worse than a major wound",
        "major": "Pull enough to do no worse than a minor wound",
    }

    def controls(self, fight: Fight) -> Sequence[Control]:
        return [Number("pull", "Take off the damage", 0, MOST_PULL)]

    def hint(self, fight: Fight) -> str:
        return f"It lands on the {worded(self.hit.location)}."

    def tactic(self, fight: Fight) -> Pulling:
        return UNPULLED

    def by_order(self, fight: Fight, order: str) -> Pulling:
        # Armour is left out, since a chink would get round it and its figure may be secret.
        hit = self.hit
        frailty = max(0, -hit.defender.sheet.protection[hit.location].size)
        most = 10 + hit.bonus + frailty + self.fighter.modifier("Damage")
        for severity, least in LEAST_DAMAGE.items():
            if severity == order:
                return Pulling(min(max(0, most - least + 1), MOST_PULL))
        return UNPULLED


@dataclass
class Seeking:
    chink: bool = False


class Chink(AfterHit[Seeking]):
    key = "chink"
    title = "Look for a chink in the armour of"
    answer = Seeking
    orders = {
        BY_TACTIC: "Roll a 10 again if heavy armour blunts it",
        "always": "Roll a 10 again against any armour",
        "never": "Always keep the 10",
    }

    @property
    def _armour(self) -> int:
        return self.hit.defender.sheet.protection[self.hit.location].armour

    def controls(self, fight: Fight) -> Sequence[Control]:
        return [Tick("chink", "Roll again, ignoring armour", "The new roll stands")]

    def hint(self, fight: Fight) -> str:
        return f"You rolled a natural 10 for damage to the {worded(self.hit.location)}."

    def settled(self, fight: Fight) -> Seeking | None:
        return None if self._armour else Seeking()

    def tactic(self, fight: Fight) -> Seeking:
        grade, _, _ = self.hit.damage
        return Seeking(self._armour >= HEAVY_ARMOUR and grade not in DISABLING)

    def by_order(self, fight: Fight, order: str) -> Seeking:
        return Seeking(order == "always")


def standing_answers(fight: Fight) -> dict[str, object]:
    """For odds: each choice by its fighter's standing order, or else by the first order."""

    def answer(question: AfterHit[Any]) -> object:
        order = question.fighter.orders.get(question.key)
        if order not in question.orders and order != BY_TACTIC:
            order = next(iter(question.orders))
        if order == BY_TACTIC:
            return question.tactic(fight)
        return question.settled(fight) or question.by_order(fight, str(order))

    return dict.fromkeys((Aim.key, Pull.key, Chink.key), answer)


def outcome_of(blow: Wounded) -> Outcome:
    if not blow.location:
        return Outcome("miss")
    wound, drop = blow.grade != "none", blow.grade in DISABLING
    return Outcome(f"{blow.location}:{blow.grade}", hit=True, wound=wound, drop=drop)
