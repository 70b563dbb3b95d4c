"""Powers that everyone has: a grapple, a trip, an improvised weapon, and breaking free.

They are house rules, and on no sheet, so no tactic uses them.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from combat.rules.conditions.laid import Effect
from combat.rules.core.common_events import EffectEnds, EffectHolds
from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.power import Power
from combat.rules.prompts.questions import Chances

if TYPE_CHECKING:
    from combat.rules.core.system import AnySystem


@dataclass
class Attempts(Event):
    kind = "attempts"
    deed: str
    target: int = 0

    def sentence(self, reader: Reader) -> str:
        whom = f" {reader.name(self.target)}" if self.target else ""
        return f"{reader.name(self.who)} tries to {self.deed}{whom}."


class Stunt(Power):
    minor: ClassVar[bool] = True
    note: str = ""

    def pay(self, table: AnyTable, me: Any) -> None:
        """Nothing is spent, or remembered."""

    def announce(self, table: AnyTable, me: Any) -> None:
        """A roll to hit has a line that says who tried what."""
        if self.lands != "attack":
            table.tell(Attempts(me.id, self.name.lower(), me.target if self.is_hostile else 0))


class BreakFree(Stunt):
    """He spends his action on the check that would otherwise wait for the round's end."""

    minor = False

    def is_ready(self, fight: AnyFight, me: Any) -> bool:
        return bool(me.effects and _holds_on(me))

    def fails(self, table: AnyTable, me: Any, target: Any) -> bool:
        if table.as_one(_struggles_free, me):
            return False
        table.tell(EffectHolds(me.id, _holds_on(me)[0].phrase))
        return True

    def end(self, table: AnyTable, bearer: Any) -> None:
        table.tell(EffectEnds(bearer.id, _holds_on(bearer)[0]))

    def chances(self, fight: AnyFight, me: AnyFighter) -> Chances:
        frees = ExactTable(fight, {}).distribution(_struggles_free, me).chance(bool)
        return Chances(me.id, me.id, frees, Fraction(), Fraction(), deed=self.name)


def _holds_on(me: AnyFighter) -> list[Effect]:
    return [
        e for e in me.effects if (rules := e.condition) and rules.check and rules.forbids_moving
    ]


def _struggles_free(table: AnyTable, me: AnyFighter) -> bool:
    hold = _holds_on(me)[0].condition
    assert hold
    return me.system.check(table, me, hold.check, hold.difficulty)


@cache
def stunts_of(system: "AnySystem") -> dict[str, Stunt]:
    """They are not validated, since that takes a system's own kind of power."""
    measures, make = system.measures, Stunt.model_construct
    agility, harm = measures.agility or measures.checks[0], measures.improvised
    resisted = "by a check" if measures.house_names_checks else f"with {agility}"
    stunts = (
        BreakFree.model_construct(name="Break free", note="By a check", does="end", whom="self"),
        make(
            name="Grapple", note="A hit holds the foe", does="lay", condition="Held", lands="attack"
        ),
        make(
            name="Trip",
            note=f"Prone, unless resisted {resisted}",
            does="lay",
            condition="Prone",
            lands="resisted",
            check=agility,
        ),
        make(
            name="Improvised weapon",
            note=f"A hit deals {measures.harm.words(harm)}",
            harm=harm,
            meets=next(iter(measures.meets)),
            lands="attack",
        ),
    )
    return {stunt.name: stunt for stunt in stunts}


def power_of(me: AnyFighter, name: str) -> Power | None:
    """One of his own takes the place of a stunt of that name."""
    return me.sheet.powers.get(name) or stunts_of(me.system).get(name)
