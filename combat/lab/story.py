"""The story of a fight: the chance of winning round by round, its great moments, and its luck."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import pairwise
from math import ceil, sqrt

from django.core.cache import cache

from characters.campaigns.models import Member
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.storage import openings_of
from combat.encounters.recap.past import telling_steps
from combat.encounters.visibility import log
from combat.encounters.visibility.positions import known_setup, strangers
from combat.encounters.visibility.viewer import Viewer
from combat.lab.coach import too_little_known
from combat.lab.setups import home_side_of
from combat.lab.workers import workers
from combat.rules.coach.hindsight import Expectation, expectations, grade
from combat.rules.core.errors import Refused
from combat.rules.forecast.estimates import Estimate, share
from combat.rules.live.record import Snapshot

WORK = 24_000
"""Fights times fighters, over all the moments."""
FEWEST_FIGHTS, MOST_FIGHTS = 40, 400
ROUGH_FIGHTS = 25
MOST_MOMENTS = 30
KEPT_SECONDS = 24 * 60 * 60
ENOUGH_BLOWS = 20
"""To judge a blow by, before falling back on others that are less like it."""


@dataclass(frozen=True)
class Point:
    round: int
    """It is as this round left things. 0 is the start."""
    chance: float
    margin: float

    def minus(self, other: "Point") -> Estimate:
        return Estimate(self.chance, self.margin).minus(Estimate(other.chance, other.margin))


@dataclass(frozen=True)
class TurningPoint:
    before: Point
    after: Point


@dataclass(frozen=True)
class TellingBlow:
    text: str
    round: int
    step: int
    place: int
    side: int
    grade: int
    chance: float
    """Of doing as much or more."""
    wound_chance: float


@dataclass(frozen=True)
class Wounds:
    """Of the blows that one side struck."""

    struck: int
    landed: int
    expected: float
    variance: float

    @staticmethod
    def of(blows: Sequence[TellingBlow]) -> "Wounds":
        chances = [blow.wound_chance for blow in blows]
        landed = len([blow for blow in blows if blow.grade])
        return Wounds(len(blows), landed, sum(chances), sum(p * (1 - p) for p in chances))


@dataclass(frozen=True)
class Story:
    side: str
    """The name of the side that it is told from."""
    points: Sequence[Point]
    turning_point: TurningPoint | None
    best_blow: TellingBlow | None
    luckiest_roll: TellingBlow | None
    dealt: Wounds
    taken: Wounds
    verdict: str


def story(loaded: LoadedFight, member: Member) -> Story:
    return story_so_far(loaded, member, may_be_rough=False)[0]


def story_so_far(loaded: LoadedFight, member: Member, *, may_be_rough: bool) -> tuple[Story, bool]:
    """And whether it is firm. It is rough only where that saves most of the wait."""
    viewer, steps = Viewer.of(loaded, member), list(telling_steps(loaded))
    if not (viewer.is_gm or loaded.step.ended or loaded.encounter.coach):
        raise Refused("The chance of winning is drawn once the fight is over.")
    moments = {then.round - 1: then for step in steps for then in openings_of(step)}
    moments[loaded.record.now.round] = loaded.record.now
    known = [c for c in loaded.record.now.combatants.values() if viewer.knows(c.id)]
    if unknown := strangers(viewer, moments.values()):
        raise Refused(too_little_known(unknown))
    if not known:
        raise Refused("Nobody has been seen to fight.")
    home = home_side_of(known)
    moments = _thinned(moments, min(MOST_MOMENTS, WORK // (FEWEST_FIGHTS * len(known))))
    fights = min(MOST_FIGHTS, max(FEWEST_FIGHTS, WORK // (len(known) * len(moments))))
    setups = [known_setup(viewer, moment) for moment in moments.values()]
    # The setups hold only what he knows, so those who know the same share the work.
    key = f"story:{loaded.encounter.pk}:{fights}:{sha256(repr(setups).encode()).hexdigest()}"
    found = cache.get(key)
    is_firm = bool(found) or not may_be_rough or fights < 3 * ROUGH_FIGHTS
    if not found:
        fights = fights if is_firm else ROUGH_FIGHTS
        job = partial(expectations, type(loaded.system), setups, fights)
        found = workers.run(member.user_id or 0, job)
        if is_firm:
            cache.set(key, found, KEPT_SECONDS)
    expected = dict(zip(moments, found, strict=True))
    points = [Point(n, *share(one.tally.wins[home], fights)) for n, one in expected.items()]
    blows = _blows(viewer, log.told_in(viewer, steps), expected)
    return _told(loaded.encounter.sides[home], home, points, blows), is_firm


def _thinned(moments: dict[int, Snapshot], most: int) -> dict[int, Snapshot]:
    """Evenly, and with the first and the last."""
    rounds = list(moments)
    kept = [*rounds[: -1 : ceil(len(rounds) / max(1, most - 1))], rounds[-1]]
    return {round_: moments[round_] for round_ in kept}


def _blows(
    viewer: Viewer, lines: Sequence[log.Line], expected: dict[int, Expectation]
) -> list[TellingBlow]:
    by_pair: dict[tuple[int, int], Counter[int]] = {}
    by_attacker: dict[int, Counter[int]] = {}
    for expectation in expected.values():
        for pair, grades in expectation.blows.items():
            by_pair.setdefault(pair, Counter()).update(grades)
            by_attacker.setdefault(pair[0], Counter()).update(grades)
    blows = []
    for line in lines:
        if not (line.blow and line.blow.attacker in by_attacker and line.blow.attacker):
            continue
        pair = line.blow.attacker, line.blow.defender
        then = expected[max((n for n in expected if n < line.round), default=min(expected))]
        likes = then.blows[pair], by_pair.get(pair, Counter()), by_attacker[pair[0]]
        like = next((each for each in likes if each.total() >= ENOUGH_BLOWS), likes[-1])
        own, side = grade(line.tone, line.blow.force), viewer.loaded.fight.fighters[pair[0]].side
        chances = _at_least(like, own), _at_least(like, 1)
        blows.append(TellingBlow(line.text, line.round, line.step, line.place, side, own, *chances))
    return blows


def _at_least(grades: Counter[int], least: int) -> float:
    return sum(times for each, times in grades.items() if each >= least) / grades.total()


def _told(name: str, home: int, points: Sequence[Point], blows: Sequence[TellingBlow]) -> Story:
    """The turning point is the greatest swing towards the way that things ended."""
    towards = 1 if points[-1].chance >= 0.5 else -1
    swings = {(a, b): b.minus(a) for a, b in pairwise(points)}
    real = [pair for pair, s in swings.items() if towards * s.value > 0 and not s.is_noise]
    turn = max(real, key=lambda pair: abs(swings[pair].value), default=None)

    def worth(blow: TellingBlow) -> tuple[int, float]:
        swing = next((s.value for (_, b), s in swings.items() if blow.round <= b.round), 0)
        return blow.grade, swing

    wounding = [blow for blow in blows if blow.grade]
    own = [blow for blow in blows if blow.side == home]
    dealt, taken = Wounds.of(own), Wounds.of([blow for blow in blows if blow.side != home])
    return Story(
        side=name,
        points=points,
        turning_point=turn and TurningPoint(*turn),
        best_blow=max((blow for blow in own if blow.grade), key=worth, default=None),
        luckiest_roll=min(wounding, key=lambda blow: blow.chance, default=None),
        dealt=dealt,
        taken=taken,
        verdict=verdict(dealt, taken, is_ahead=towards > 0),
    )


def verdict(dealt: Wounds, taken: Wounds, *, is_ahead: bool) -> str:
    """Luck is a gain in wounds of more than one standard deviation."""
    gain = dealt.landed - dealt.expected - taken.landed + taken.expected
    if abs(gain) <= sqrt(dealt.variance + taken.variance):
        return "Good, not lucky." if is_ahead else "The dice were fair."
    if gain > 0:
        return "Lucky." if is_ahead else "Lucky, and it was not enough."
    return "Good, in spite of the dice." if is_ahead else "Unlucky."
