"""One blow, and what stands between it and a fighter's Health."""

from dataclasses import dataclass

from combat.rules.systems.wheel.fighter import Fighter, Table

MOST_BLOWS = 10
"""At one foe in one round."""
FIRST_BLOW = 1
"""The least that it can be given. The house rules price the rest."""


@dataclass(slots=True, eq=False)
class Blow:
    """A sweeping blow is part of the attack on each foe whom it strikes."""

    key: str
    """Names it in a split of points."""
    target: int
    number: int
    """Among the blows aimed at this target. Only the first must be given points."""
    least: int
    points: int = 0
    """With none it is not struck."""
    total: int | None = None
    """Once its dice are thrown."""


def margin_of(table: Table, victim: Fighter, attack: int, defence: int) -> int:
    # As the victim's sum, the margin shows both totals whole and not as their terms.
    return table.sum("Margin", victim, Attack=attack, Defence=-defence)


def armour_of(table: Table, fighter: Fighter) -> int:
    return table.sum("Armour", fighter, worn=fighter.armour)
