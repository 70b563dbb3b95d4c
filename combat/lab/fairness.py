"""How many of one foe the party can meet at a given risk, found by doubling and then halving."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from characters.roster.models import Character
from combat.lab.experiments import Tallies
from combat.lab.setups import home_side, with_fighters, with_foes, with_more, without
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.forecast.estimates import Estimate, share
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.live.record import Combatant

MOST_FOES = 60

Difficulty = Literal["defeat", "put_out", "killed"]
DANGERS: dict[Difficulty, str] = {
    "defeat": "the party does not win",
    "put_out": "one of the party is put out",
    "killed": "one of the party is killed",
}


@dataclass(frozen=True)
class FairFight:
    rest: Setup
    """Everyone else."""
    foe: Combatant
    danger: Difficulty
    most_risk: float
    fights: int = 2000

    @staticmethod
    def of(
        setup: Setup, foe: Character, danger: Difficulty, risk: float, *, alone: bool
    ) -> "FairFight":
        """They take the place of others of their kind, or if `alone` of all the party's foes."""
        home = home_side(setup)
        side = next(side for side in [*setup.sides_in_play, 0, 1] if side != home)
        joined = with_foes(setup, foe, side, 1)
        model = joined.start.combatants[max(joined.start.combatants)]
        foes = [c for c in setup.fighters if c.side != home]
        replaced = [c.id for c in foes if alone or c.sheet == model.sheet]
        rest = without(with_fighters(joined, setup.start.combatants.values()), replaced)
        return FairFight(rest, model, danger, risk)

    @cached_property
    def most(self) -> int:
        return max(1, min(MOST_FOES, MOST_FIGHTERS - len(self.rest.fighters)))

    def risk(self, tally: Tally) -> Estimate:
        home = home_side(self.rest)
        if self.danger == "defeat":
            return share(tally.fights - tally.wins[home], tally.fights)
        return share(tally.befell[self.danger][home], tally.fights)

    def risks(self, tallies: Tallies) -> dict[int, Estimate]:
        return {count: self.risk(tallies[str(count)]) for count in sorted(map(int, tallies))}

    def bounds(self, tallies: Tallies) -> tuple[int, int | None]:
        """The most that have been found fair, and the fewest that have been found too many."""
        risks = self.risks(tallies)
        too_many = next((n for n, risk in risks.items() if risk.value > self.most_risk), None)
        return max((n for n in risks if too_many is None or n < too_many), default=0), too_many

    def is_narrowed(self, tallies: Tallies) -> bool:
        fair, too_many = self.bounds(tallies)
        return fair + 1 == (too_many or self.most + 1)

    def no_fights(self) -> Tally:
        return Tally()

    def wanted(self, tallies: Tallies) -> dict[str, Setup]:
        fair, too_many = self.bounds(tallies)
        if self.is_narrowed(tallies):
            # More fights may move either one across the line, and then the search goes on.
            counts = [count for count in (fair, too_many) if count]
        else:
            counts = [(fair + too_many) // 2 if too_many else min(2 * fair or 4, self.most)]
        return {str(count): with_more(self.rest, self.foe, count) for count in counts}
