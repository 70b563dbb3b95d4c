"""What a skilled side knows of a fight, and whom each of it should strike."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import VIGOUR_BY_LOOK, AnyFighter, FighterT
from combat.rules.core.sheets import Sheet
from combat.rules.wits.appraisal import Appraiser, Build, RatedWeapon, vigour_worth, worth

MOST_WEIGHED = 6
"""Of a crowd of foes, or of their sheets."""
MIXING = 0.3
"""How far chance sways the choice of a target in a sealed round."""
HINDERED = 0.7
"""Roughly what is left of a shot into cover, or from one who is beset."""
HARMLESS = 0.01
"""Added to every threat, or nobody would trouble with a foe who cannot hurt him."""
NEARLY_DOWN = 0.05


class Aim(NamedTuple):
    gain: float
    foe: AnyFighter
    weapon: RatedWeapon


class _Rating:
    """Of one fighter, for as long as his effects stay the same."""

    __slots__ = ("build", "effects", "pull", "threat", "weapons")

    def __init__(self, fighter: AnyFighter, build: Build) -> None:
        self.effects, self.build = fighter.effects, build
        self.threat = self.pull = 0.0
        """`pull` grows with what all his foes can do to him, so that they settle on one."""
        self.weapons: dict[_Rating, list[RatedWeapon]] = {}


class Mind:
    """It reads nothing of one who is hidden, and of a stranger only what anyone can see."""

    def __init__(
        self,
        fight: AnyFight,
        own: AnyFighter,
        draw: Callable[[int], float],
        strangers: Collection[int] = (),
        *,
        careful: bool = False,
    ) -> None:
        """A stranger is taken to be the match of `own`. `draw` is told whom a draw is about."""
        self.fight, self.draw, self.strangers, self.careful = fight, draw, strangers, careful
        self.appraiser = Appraiser(own)
        self._own, self._attack = own, own.system.attack
        self._ratings: dict[AnyFighter, _Rating] = {}
        self._opponents: dict[int, list[Sheet]] = {}
        self._plans: dict[int, tuple[int, dict[AnyFighter, Aim | None]]] = {}

    def vigour(self, fighter: AnyFighter) -> float:
        if fighter.id in self.strangers:
            return VIGOUR_BY_LOOK[fighter.appearance().harm]
        return fighter.vigour

    def build(self, fighter: AnyFighter) -> Build:
        return self._rating(fighter).build

    def weapons(self, one: AnyFighter, other: AnyFighter) -> list[RatedWeapon]:
        return self._weapons(self._rating(one), self._rating(other))

    def threat(self, fighter: AnyFighter) -> float:
        """The vigour that he takes from his foes in a round."""
        rating = self._rating(fighter)
        if not rating.threat:
            threat, softness = self.appraiser.rating(rating.build, self.opponents(fighter))
            rating.threat = HARMLESS + threat
            rating.pull = (HARMLESS + softness) ** 0.5 * (
                rating.threat if self._attack.blunts else 1
            )
        return rating.threat if fighter.id in self.strangers else rating.threat * fighter.edge

    def allure(self, fighter: AnyFighter) -> float:
        """As a target."""
        return self.threat(fighter) * self._rating(fighter).pull / max(0.1, self.vigour(fighter))

    def opponents(self, fighter: AnyFighter) -> list[Sheet]:
        """A few of the sheets that he is up against."""
        if not (found := self._opponents.get(fighter.side)):
            foes = self.fight.foes_in_sight(fighter) or [self._own]
            sheets = (self.build(foe).sheet for foe in foes[:MOST_WEIGHED])
            found = [*{sheet.digest: sheet for sheet in sheets}.values()]
            self._opponents[fighter.side] = found
        return found

    def strength(self, fighters: Sequence[AnyFighter]) -> float:
        """Of two sides, the one with the greater should win."""
        few = fighters[:MOST_WEIGHED]
        each = [(self.threat(fighter) * self.vigour(fighter)) ** 0.5 for fighter in few]
        return float(sum(each) * len(fighters) / max(1, len(few)))

    def attackers_of(self, me: FighterT) -> list[FighterT]:
        return [foe for foe in self.fight.foes_in_sight(me) if foe.target == me.id]

    def aim(self, me: AnyFighter, *, sealed: bool, stays: bool) -> Aim | None:
        """His best blow. One who `stays` will not move for it."""
        if not sealed or stays or me.hidden:
            on: dict[int, int] = {}
            if self._attack.ganging:
                for ally in self.fight.in_sight(me.side):
                    if ally is not me:
                        on[ally.target] = on.get(ally.target, 0) + 1
            stakes = {foe: [self.threat(foe), self.vigour(foe)] for foe in self.weighed(me)}
            return self._best(me, stakes, on, stays=stays)
        round_, plan = self._plans.get(me.side, (0, {}))
        if round_ != self.fight.round:
            plan = self._plan(me)
            self._plans[me.side] = self.fight.round, plan
        return plan.get(me)

    def planned(self, me: AnyFighter, foe: AnyFighter) -> int:
        """How many of his side mean to strike this foe in a sealed round."""
        plan = self._plans.get(me.side, (0, {}))[1]
        return len([aim for aim in plan.values() if aim and aim.foe is foe])

    def _plan(self, member: AnyFighter) -> dict[AnyFighter, Aim | None]:
        """Each in turn takes the best of what those before him should leave standing."""
        fight, plan, on = self.fight, {}, dict[int, int]()
        stakes = {
            foe: [self.threat(foe) * (1 + MIXING * self.draw(foe.id)), self.vigour(foe)]
            for foe in fight.foes_in_sight(member)
        }
        is_crowd = len(stakes) > MOST_WEIGHED
        for me in fight.in_sight(member.side):
            near = {foe: stakes[foe] for foe in self.weighed(me)} if is_crowd else stakes
            aim = plan[me] = self._best(me, near, on, stays=False)
            if aim is None:
                continue
            foe, toll, stake = aim.foe, aim.weapon.toll, stakes[aim.foe]
            # What is left of him if he stands, and what is at stake if he may not.
            drop = toll.drop(stake[1])
            stands = max(0.01, 1 - drop)
            left = (worth(stake[1]) - toll.gain(stake[1])) / (1.001 - drop)
            stake[:] = (
                stake[0] * stands,
                min(stake[1], max(NEARLY_DOWN, vigour_worth(left))),
            )
            on[foe.id] = on.get(foe.id, 0) + 1
        return plan

    def _boost(self, comrades: int) -> float:
        ganging = self._attack.ganging
        return ganging[min(comrades, len(ganging)) - 1] if comrades and ganging else 1

    def weighed(self, me: AnyFighter) -> list[AnyFighter]:
        """In a crowd, his own foe and the few who are nearest to his place in the line."""
        fight = self.fight
        foes = fight.foes_in_sight(me)
        if len(foes) <= MOST_WEIGHED:
            return foes
        paces = max([weapon.range for weapon in self.weapons(me, foes[0])], default=0)
        foes = fight.foes(me, paces) or foes
        start = me.id // MOST_WEIGHED * MOST_WEIGHED % len(foes)
        usual = fight.choose_foe(me, me.range)
        few = foes[start : start + MOST_WEIGHED] + foes[: max(0, start + MOST_WEIGHED - len(foes))]
        return [*dict.fromkeys([usual, *few] if usual else few)]

    def _best(
        self,
        me: AnyFighter,
        stakes: dict[AnyFighter, list[float]],
        on: dict[int, int],
        *,
        stays: bool,
    ) -> Aim | None:
        """`stakes` has each foe's threat and vigour, and `on` how many comrades are on him."""
        fight, mine, most, best = self.fight, self._rating(me), 0.0, None
        reaches = fight.reaches if stays else fight.can_get_to
        counts = me.sheet.counters and me.id not in self.strangers
        for foe, (threat, vigour) in stakes.items():
            his = self._rating(foe)
            for weapon in self._weapons(mine, his):
                if not reaches(me, foe, weapon.range) or (counts and not me.can_use(weapon.name)):
                    continue
                gain = threat * weapon.toll.gain(vigour)
                if foe.id in on:
                    gain *= self._boost(on[foe.id])
                is_hindered = False
                if weapon.range and fight.field:
                    relation = fight.relation(me, foe, weapon.range)
                    is_hindered = relation.in_cover or relation.beset
                    gain *= HINDERED ** (relation.in_cover + relation.beset)
                if (rank := gain * his.pull / weapon.toll.mean**0.5) > most:
                    most, best = rank, (gain, foe, weapon)
                if not is_hindered:
                    break
        return best and Aim(*best)

    def _weapons(self, one: _Rating, other: _Rating) -> list[RatedWeapon]:
        if (weapons := one.weapons.get(other)) is None:
            weapons = one.weapons[other] = self.appraiser.weapons(one.build, other.build)
        return weapons

    def _rating(self, fighter: AnyFighter) -> _Rating:
        rating = self._ratings.get(fighter)
        if rating is None or rating.effects is not fighter.effects:
            is_stranger = fighter.id in self.strangers
            build = Build(self._own.sheet) if is_stranger else Build.of(fighter)
            rating = self._ratings[fighter] = _Rating(fighter, build)
        return rating
