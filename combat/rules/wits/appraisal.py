"""What one sheet can do to another, from the odds of the rules themselves.

All of it is for fighters who are fresh, bar their effects. So it is worked out once, and a forecast
comes out the same whichever of its fights happened to need it first.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from combat.rules.conditions.laid import Effect
from combat.rules.core.attack import AnyAttack, Losses
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet
from combat.rules.core.table import AnyTable
from combat.rules.forecast.table import ForecastTable
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.power import Power
from combat.rules.powers.using import MISS, lands_on
from combat.rules.prompts.questions import TooLargeError

FoundT = TypeVar("FoundT")

STAYING_POWER = 0.4
"""A fighter is worth his vigour to this power, since the last of it keeps his blows coming."""
LIFE = 4
"""The rounds over which a fighter is taken to spread his scarce powers."""
CONDITION_ROUNDS = 2
"""The most rounds for which a condition is taken to matter, to one who has not yet laid it."""
HITS = 0.5
"""The share of his rounds in which he is taken to wound."""
NEEDED = 0.5
"""The part of a healer's power that finds a wound to mend."""
OVERWHELMING: Losses = ((1.0, 1.0),)
"""Supposed of a blow with too many dice to count."""


class Build(NamedTuple):
    """A fighter, less his wounds."""

    sheet: Sheet
    modifiers: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(fighter: AnyFighter) -> "Build":
        if not fighter.effects:
            return Build(fighter.sheet)
        laid = (effect.modifiers for effect in fighter.effects if effect.since or effect.to)
        return Build(fighter.sheet, tuple([each for modifiers in laid for each in modifiers]))


def worth(vigour: float) -> float:
    return float(vigour**STAYING_POWER) if vigour > 0 else 0.0


def vigour_worth(so_much: float) -> float:
    return float(so_much ** (1 / STAYING_POWER)) if so_much > 0 else 0.0


class Toll:
    """What a blow may take of a fighter's vigour."""

    __slots__ = ("_drops", "_gains", "losses", "mean")

    def __init__(self, losses: Iterable[tuple[float, float]]) -> None:
        self.losses = sorted((loss, chance) for loss, chance in losses if loss > 0)
        self.mean = sum(loss * chance for loss, chance in self.losses)
        self._gains: dict[int, float] = {}
        self._drops: dict[int, float] = {}

    def gain(self, vigour: float) -> float:
        """The worth that it takes from one who has this much left."""
        step = int(vigour * 40 + 0.999)
        if (gain := self._gains.get(step)) is None:
            left = step / 40
            lost = (chance * (worth(left) - worth(left - loss)) for loss, chance in self.losses)
            gain = self._gains[step] = sum(lost)
        return gain

    def drop(self, vigour: float) -> float:
        first = bisect_left(self.losses, (vigour - 1e-9,))
        if (drop := self._drops.get(first)) is None:
            drop = self._drops[first] = sum(chance for _, chance in self.losses[first:])
        return drop


class RatedWeapon(NamedTuple):
    """With its plainest attack on one foe."""

    name: str
    range: int
    toll: Toll


class Sway(NamedTuple):
    """What a condition changes in each round, as vigour, allowing for its chance to land."""

    dealt: float
    taken: float
    """From each attacker."""
    suffered: float
    rounds: int | None


class Appraiser:
    """Its findings are kept with each sheet, so they last as long as a forecast or a campaign's."""

    def __init__(self, like: AnyFighter) -> None:
        self._system, self._house = like.system, like.house

    def weapons(self, one: Build, other: Build) -> list[RatedWeapon]:
        """Those with which he can hurt the other, the best first."""
        return self._kept("", one, other, self._weapons)

    def threat(self, one: Build, other: Build) -> float:
        """The vigour that he takes in a round, powers and all."""
        return self._kept(0, one, other, self._threat)

    def rating(self, one: Build, sheets: list[Sheet]) -> tuple[float, float]:
        """His mean threat to them, and the vigour that they would take from him in a round."""

        def rate() -> tuple[float, float]:
            # Without his effects, or a passing ward would draw the whole side off him.
            bare, foes = Build(one.sheet), [Build(sheet) for sheet in sheets]
            softness = sum([_best(self.weapons(foe, bare)) for foe in foes])
            return sum([self.threat(one, foe) for foe in foes]) / len(foes), softness

        return self.kept(one.sheet, (one.modifiers, *[sheet.digest for sheet in sheets]), rate)

    def harm(self, power: Power, one: Build, other: Build) -> Toll:
        return self._kept(("harm", power.name), one, other, partial(self._harm, power))

    def sway(self, power: Power, one: Build, bearer: Build, opponent: Build) -> Sway:
        key = "lay", power.name, opponent.sheet.digest
        return self._kept(key, one, bearer, partial(self._sway, power, Build(opponent.sheet)))

    def healing(self, power: Power, patient: AnyFighter) -> float:
        """His vigour afterwards."""

        def heal(table: AnyTable) -> float:
            copy = table.fight.fighters[patient.id]
            self._system.heal(table, copy, power.heal, power.name)
            return _vigour(copy)

        def mean() -> float:
            after = _played(Fight(self._house, {patient.id: patient}), heal)
            return sum(vigour * chance for vigour, chance in after)

        key = power.heal, repr(patient.state), Build.of(patient).modifiers
        return self.kept(patient.sheet, key, mean)

    def _kept(
        self, what: Hashable, one: Build, other: Build, find: Callable[[Build, Build], FoundT]
    ) -> FoundT:
        key = what, one.modifiers, other.sheet.digest, other.modifiers
        return self.kept(one.sheet, key, lambda: find(one, other))

    def kept(self, sheet: Sheet, key: Hashable, find: Callable[[], FoundT]) -> FoundT:
        """`find` may read nothing that the sheet, the house rules and the key do not settle."""
        known: dict[Hashable, FoundT] = sheet.findings(self._house)
        if (found := known.get(key)) is None:
            found = known[key] = find()
        return found

    @staticmethod
    def toll(attack: AnyAttack) -> Toll:
        """Of an attack between two who are `fresh`."""
        one, other = attack.attacker, attack.defender
        losses = attack.losses(Fight.between(one, other))
        return Toll(_losses(one, other, partial(_resolve, attack)) if losses is None else losses)

    def fresh(self, build: Build, id_: int) -> Any:
        effects = tuple([Effect("", to, by) for to, by in build.modifiers])
        return self._system.enlist(
            self._house, build.sheet, {}, id=id_, name="", side=id_, effects=effects
        )

    def _weapons(self, one: Build, other: Build) -> list[RatedWeapon]:
        return _weapons_between(self.fresh(one, 1), self.fresh(other, 2))

    def _threat(self, one: Build, other: Build) -> float:
        """Each power that beats his blow takes its place, in as many rounds as it can be used."""
        blow, besides, actions = _best(self.weapons(one, other)), 0.0, []
        for power in one.sheet.powers.values():
            if power.when == "action":
                actions.append((self._force(power, one, other), self._often(power)))
            elif power.when != "fall" and power.is_hostile:
                often = min(self._often(power), HITS if power.when == "hit" else 1)
                besides += often * self._force(power, one, other)
        threat, left = blow + besides, 1.0
        for force, often in sorted(actions, reverse=True):
            threat += min(often, left) * max(0, force - blow)
            left -= min(often, left)
        return threat

    def _often(self, power: Power) -> float:
        """The share of his rounds in which he would use it, unless he were stopped."""
        if power.cost == "uses":
            # Where all act at once, no blow comes in time to stop the first use. Healing must wait.
            is_sure = self._system.is_simultaneous(self._house) and power.does != "heal"
            return min(1, (power.uses - is_sure) / LIFE)
        return 1 / power.recharge if power.cost == "recharge" else 1

    def _force(self, power: Power, one: Build, other: Build) -> float:
        """The vigour that one use takes from his foes or saves his friends."""
        force = 0.0
        if power.does == "harm":
            force = self.harm(power, one, other).mean
        elif power.does == "heal":
            force = NEEDED * self._mending(power, one)
        if power.lays:
            bearer, opponent = (other, one) if power.is_hostile else (one, other)
            sway = self.sway(power, one, bearer, opponent)
            rounds = min(sway.rounds or CONDITION_ROUNDS, CONDITION_ROUNDS)
            good = (sway.dealt - sway.taken - sway.suffered) * rounds
            force += max(0, -good if power.is_hostile else good)
        return force if power.is_single else 2 * force

    def _mending(self, power: Power, one: Build) -> float:
        """About what it would restore to one like himself: as much as the same harm would take."""

        def hurt(table: AnyTable) -> None:
            self._system.harm(table, table.fight.fighters[2], power.heal, "nothing", "")

        return Toll(_losses(self.fresh(one, 1), self.fresh(one, 2), hurt)).mean

    def _harm(self, power: Power, one: Build, other: Build) -> Toll:
        def use(table: AnyTable) -> None:
            lands_on(table, table.fight.fighters[1], power, table.fight.fighters[2])

        return Toll(_losses(self.fresh(one, 1), self.fresh(other, 2), use))

    def _sway(self, power: Power, opponent: Build, one: Build, bearer: Build) -> Sway:
        me, him, foe = self.fresh(one, 1), self.fresh(bearer, 2), self.fresh(opponent, 3)
        duel, lands = Fight.between(me, him), _chance_to_lay(power, me, him)
        dealt, taken = _best(self.weapons(bearer, opponent)), _best(self.weapons(opponent, bearer))
        power.lay(ForecastTable(duel, Random(0)), me, him)
        dealt = _best(_weapons_between(him, foe)) * him.edge - dealt
        taken = _best(_weapons_between(foe, him)) - taken
        rules = self._system.condition(self._house, power.lays)

        def burn(table: AnyTable) -> None:
            self._system.harm(
                table, table.fight.fighters[2], rules.harm or rules.heal, "nothing", ""
            )

        suffered = Toll(_losses(me, him, burn)).mean if rules.harm or rules.heal else 0
        suffered = suffered if rules.harm else -suffered
        rounds = power.rounds or rules.rounds or (2 if rules.check or rules.sets else None)
        return Sway(lands * dealt, lands * taken, lands * suffered, rounds)


def _chance_to_lay(power: Power, me: AnyFighter, him: AnyFighter) -> float:
    try:
        outcomes = ExactTable(Fight.between(me, him), {}).distribution(lands_on, me, power, him)
    except TooLargeError:
        return 1
    return float(outcomes.chance(lambda o: o.wound if power.does == "harm" else o != MISS))


def _best(weapons: list[RatedWeapon]) -> float:
    return weapons[0].toll.mean if weapons else 0.0


def _vigour(fighter: AnyFighter) -> float:
    return 0.0 if fighter.down else fighter.vigour


def _weapons_between(one: AnyFighter, other: AnyFighter) -> list[RatedWeapon]:
    """With each weapon, its plainest attack."""
    duel, weapons = Fight.between(one, other), dict[str, RatedWeapon]()
    for attack in one.system.attack.every(one, other):
        if attack.weapon_name not in weapons and one.may_attack and not attack.fault(duel):
            toll = Appraiser.toll(attack.as_usual(duel))
            weapons[attack.weapon_name] = RatedWeapon(attack.weapon_name, attack.range, toll)
    able = [weapon for weapon in weapons.values() if weapon.toll.mean]
    return sorted(able, key=lambda weapon: -weapon.toll.gain(1))


def _resolve(attack: Any, table: AnyTable) -> None:
    fighters = table.fight.fighters
    attack.attacker, attack.defender = fighters[attack.attacker.id], fighters[attack.defender.id]
    attack.resolve(table)


def _losses(one: AnyFighter, other: AnyFighter, rule: Callable[[AnyTable], None]) -> Losses:
    def loss(table: AnyTable) -> float:
        rule(table)
        after: AnyFighter = table.fight.fighters[other.id]
        return _vigour(other) - _vigour(after) * after.edge / other.edge

    try:
        return _played(Fight.between(one, other), loss)
    except TooLargeError:
        return OVERWHELMING


def _played(fight: AnyFight, rule: Callable[[AnyTable], float]) -> Losses:
    """Each result with its chance. The fight is left as it was."""
    found = BranchingTable(fight, fight.fighters.values()).branches(frozenset(), rule)
    return [(result, ways / found.ways) for result, ways in found.outcomes]
