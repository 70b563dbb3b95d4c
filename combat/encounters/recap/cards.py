"""An encounter on paper, for the GM: one card for each kind of fighter."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from characters.campaigns.models import Campaign
from characters.forms.summary import Line, summary, worth_saying
from characters.roster.characters import gear_fields, split
from combat.encounters.fight.faces import character_behind
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import prepared_fight
from combat.encounters.models import Encounter, Status
from combat.encounters.recap.belongings import Belonging, belongings
from combat.encounters.visibility.crowds import kind_of
from combat.rules.core.display import Gauge
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet
from combat.rules.core.system import AnySystem

MOST_BOXES = 30


@dataclass(frozen=True)
class Card:
    name: str
    side: str
    notes: str
    gear: Sequence[Belonging]
    build: Sequence[Line]
    """For a creature with no place for gear, its attacks and whatever else its sheet lists."""
    fighters: Sequence[AnyFighter]
    model: AnyFighter
    """Whose totals it shows: one alone as he is, or for several, one who is unhurt."""


@dataclass(frozen=True)
class Boxes:
    """A gauge as boxes to tick off."""

    number: int
    ticked: int
    worth: int


def cards(encounter: Encounter) -> list[Card]:
    """The GM's own fighters come first."""
    is_prepared = encounter.status == Status.PREPARED
    fight = (
        prepared_fight(encounter, faces=encounter.faces)
        if is_prepared
        else LoadedFight.of(encounter).fight
    )
    kinds: dict[tuple[str, int, str], list[AnyFighter]] = {}
    for fighter in sorted(fight.fighters.values(), key=lambda f: (bool(f.character), f.side)):
        if fighter.presence != "removed":
            kind = kind_of(fighter.name), fighter.side, fighter.sheet_now().digest
            kinds.setdefault(kind, []).append(fighter)
    campaign = encounter.campaign
    return [
        Card(
            name=name if len(alike) > 1 else alike[0].name,
            side=encounter.sides[side],
            notes=_notes(encounter, alike[0]),
            gear=belongings(campaign, alike[0].sheet_now()),
            build=_build(campaign, alike[0].sheet_now()),
            fighters=alike,
            model=_unhurt(campaign.rules, alike[0]) if len(alike) > 1 else alike[0],
        )
        for (name, side, _), alike in kinds.items()
    ]


def _notes(encounter: Encounter, fighter: AnyFighter) -> str:
    character = character_behind(encounter, fighter)
    return character.notes if character else ""


def _build(campaign: Campaign, sheet: Sheet) -> list[Line]:
    system = campaign.rules
    if system.slots(sheet):
        return []
    figures = split(system, sheet)[0]
    gear = gear_fields(system, sheet)
    lines = worth_saying(summary(system.sheet, figures, gear))
    return [line for line in lines if line.parts]


def _unhurt(system: AnySystem, fighter: AnyFighter) -> AnyFighter:
    particulars = {"id": fighter.id, "name": fighter.name, "side": fighter.side}
    fresh: AnyFighter = system.enlist(fighter.house, fighter.sheet_now(), {}, **particulars)
    return fresh


def boxes(gauge: Gauge) -> Boxes:
    worth = 1 if gauge.most <= MOST_BOXES else 5 * ceil(gauge.most / MOST_BOXES / 5)
    number = ceil(gauge.most / worth)
    return Boxes(number, number - ceil(max(0, gauge.value) / worth), worth)
