"""A rough guide to what a blow is worth to skilled play. The rules work out the blow itself."""

from functools import lru_cache

from combat.rules import Losses
from combat.rules.systems.jorune.charts import D10, PENALTIES, grade_of
from combat.rules.systems.jorune.choices import Hit
from combat.rules.systems.jorune.fighter import VIGOUR_LEFT
from combat.rules.systems.jorune.round_state import MOST_HEAVY

FACES = range(1, D10.sides + 1)
LOSSES = {"none": 0, "superficial": 0.2, "critical": 1, "death": 1} | {
    grade: 1 - VIGOUR_LEFT ** PENALTIES[grade] for grade in ("minor", "major")
}


@lru_cache(256)
def _chance_to_land(lead: int) -> float:
    wins = sum(roll + lead > foes_roll for roll in FACES for foes_roll in FACES)
    return min(max(wins, 1), 99) / 100


def chance_to_land(lead: int) -> float:
    """With ATT this far above DEF before the dice."""
    return _chance_to_land(int(lead))


@lru_cache(4096)
def _losses(places: tuple[int, ...], stops: tuple[int, ...], bonus: int) -> tuple[Losses, float]:
    grades: list[str] = [
        grade_of(roll + bonus - stops[place]) for place in places for roll in FACES
    ]
    losses = [(loss, grades.count(grade) / len(grades)) for grade, loss in LOSSES.items()]
    return losses, sum(loss * chance for loss, chance in losses)


@lru_cache(4096)
def _means(places: tuple[int, ...], stops: tuple[int, ...], bonus: int) -> list[float]:
    return [_losses(places, stops, bonus + heavy)[1] for heavy in range(MOST_HEAVY + 1)]


def _figures(hit: Hit) -> tuple[tuple[int, ...], tuple[int, ...], int]:
    """Bare numbers, since every campaign shares the caches here."""
    stops = tuple(map(int, map(hit.defender.sheet.stops.__getitem__, hit.chart.locations)))
    effects = hit.attacker.modifier("Damage") - hit.defender.modifier("Armour")
    return hit.chart.places, stops, int(hit.bonus + effects)


def losses(hit: Hit, lead: int) -> Losses:
    return [(loss, chance * chance_to_land(lead)) for loss, chance in _losses(*_figures(hit))[0]]


def mean_tolls(hit: Hit) -> list[float]:
    """By how heavy a hit he makes of it."""
    return _means(*_figures(hit))
