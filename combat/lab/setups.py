"""The fights that a member may experiment on, and the changes that can be made to one."""

from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.roster.access import party_of
from characters.roster.models import Character, place_of
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import as_prepared, entrants_of, line_up
from combat.encounters.models import Encounter, Entrant, Status
from combat.encounters.visibility.crowds import kind_of
from combat.rules.core.sheets import HouseRules
from combat.rules.core.system import AnySystem
from combat.rules.field.placing import Band, Occupancy
from combat.rules.forecast.setup import Setup
from combat.rules.live.record import Combatant

MIRROR = "party"
MOST_MIRRORED = 12


def open_encounters(member: Member) -> QuerySet[Encounter]:
    """Their foes' numbers are the GM's secret, so a player has none."""
    encounters = member.campaign.encounters.exclude(status=Status.ENDED)
    return encounters if member.is_gm else encounters.none()


def listed_encounters(member: Member) -> QuerySet[Encounter]:
    """Those that are running, then the rest in the GM's order."""
    listed = open_encounters(member).filter(archived=False, rehearsal=False)
    return listed.order_by("-status", "position", "pk")


def sources(member: Member) -> dict[str, str]:
    found = {str(pk): name for pk, name in listed_encounters(member).values_list("pk", "name")}
    return found | ({MIRROR: "The party against itself"} if party_of(member).exists() else {})


def setup_from(member: Member, source: str) -> Setup:
    """`source` is one of `sources`."""
    if source != MIRROR:
        return setup_of(open_encounters(member).get(pk=source))
    party = list(party_of(member)[:MOST_MIRRORED])
    for character in party:
        character.state = {}
    entrants = [Entrant(character=character, side=side) for side in (0, 1) for character in party]
    return Setup.of(("Party", "Doubles"), *line_up(member.campaign.house, entrants))


def setup_of(encounter: Encounter) -> Setup:
    if encounter.status == Status.PREPARED:
        return Setup.of(encounter.sides, *as_prepared(encounter, entrants_of(encounter)))
    loaded = LoadedFight.of(encounter)
    return Setup.of(encounter.sides, loaded.record.now, loaded.sheets)


def has_party(setup: Setup) -> bool:
    return any(fighter.character is not None for fighter in setup.fighters)


def home_side(setup: Setup) -> int:
    return home_side_of(setup.fighters)


def home_side_of(fighters: Collection[Combatant]) -> int:
    """The side that results are told from: the one with the party on it, traitors apart."""
    return min(fighters, key=lambda c: (c.character is None, c.out_of_sight, c.side)).side


@dataclass(frozen=True)
class Group:
    """A character, or all of one kind of foe on one side."""

    name: str
    members: list[Combatant]

    @property
    def first(self) -> Combatant:
        return self.members[0]

    @property
    def ids(self) -> list[int]:
        return [member.id for member in self.members]

    @property
    def label(self) -> str:
        return f"{self.name} ×{len(self.members)}" if len(self.members) > 1 else self.name

    @property
    def in_sight(self) -> list[Combatant]:
        return [member for member in self.members if not member.out_of_sight]

    @property
    def public_name(self) -> str:
        """What players may be told that they are called."""
        if not self.in_sight:
            return "A fighter"
        seen = self.in_sight[0]
        return kind_of(seen.cover) or self.name


def groups(setup: Setup) -> list[Group]:
    alike: dict[tuple[int, str, str], list[Combatant]] = {}
    for fighter in sorted(setup.fighters, key=lambda c: c.side):
        kind = fighter.name if fighter.character else kind_of(fighter.name)
        if fighter.presence == "waiting":
            kind += f" (from round {fighter.joins})"
        alike.setdefault((fighter.side, fighter.sheet, kind), []).append(fighter)
    return [Group(kind, members) for (_, _, kind), members in alike.items()]


def with_fighters(setup: Setup, combatants: Collection[Combatant]) -> Setup:
    """Anyone else is marked as removed and kept, since targets and turns may still name him."""
    by_id, start = {combatant.id: combatant for combatant in combatants}, setup.start
    gone = {
        id_: replace(combatant, presence="removed")
        for id_, combatant in start.combatants.items()
        if id_ not in by_id
    }
    return replace(setup, start=replace(start, combatants=dict(sorted((by_id | gone).items()))))


def with_each(
    setup: Setup, ids: Collection[int], change: Callable[[Combatant], Combatant]
) -> Setup:
    everyone = setup.start.combatants.values()
    return with_fighters(setup, [change(c) if c.id in ids else c for c in everyone])


def with_house(setup: Setup, house: HouseRules) -> Setup:
    return replace(setup, start=replace(setup.start, house=house.model_dump(mode="json")))


def with_more(setup: Setup, model: Combatant, count: int) -> Setup:
    """The round begins again, or in a running fight they would have no turn in it."""
    setup = replace(setup, start=replace(setup.start, queue=None))
    first = max(setup.start.combatants) + 1
    more = [replace(model, id=id_, lot=0) for id_ in range(first, first + count)]
    if (field := setup.start.field) and not model.hidden:
        in_sight = (c for c in setup.fighters if not c.hidden)
        taken = Occupancy(field, ((c.place, _band(c)) for c in in_sight))
        others = {c.place for c in setup.fighters if c.side != model.side}
        for one in more:
            one.place = taken.take_near(model.place, _band(one), others)
    return with_fighters(setup, [*setup.start.combatants.values(), *more])


def _band(one: Combatant) -> Band:
    return Band(one.side, joins=one.joins if one.presence == "waiting" else 1)


def without(setup: Setup, ids: Collection[int]) -> Setup:
    return with_fighters(setup, [c for c in setup.start.combatants.values() if c.id not in ids])


def with_foes(setup: Setup, foe: Character, side: int, count: int) -> Setup:
    alone = Setup.of(setup.sides, *line_up(foe.campaign.house, [Entrant(character=foe, side=side)]))
    [model] = alone.fighters
    if field := setup.start.field:
        own = [c for c in setup.start.combatants.values() if c.side == side]
        known = field.chart.places
        model.place = next((c.place for c in own if c.place in known), [*known][-1])
    return with_more(replace(setup, sheets={**setup.sheets, **alone.sheets}), model, count)


def with_edited_sheets(
    system: AnySystem, setup: Setup, ids: Collection[int], edit: Callable[[dict[str, Any]], None]
) -> Setup:
    """`edit` changes a copy of each sheet. It raises ValidationError if the rules refuse that."""
    sheets, renamed = dict(setup.sheets), {}
    for old in {setup.start.combatants[id_].sheet for id_ in ids}:
        edit(plain := deepcopy(sheets[old]))
        sheet = system.sheet.model_validate(plain)
        renamed[old], sheets[sheet.digest] = sheet.digest, sheet.model_dump(mode="json")
    edited = replace(setup, sheets=dict(sorted(sheets.items())))
    return with_each(edited, ids, lambda c: replace(c, sheet=renamed[c.sheet]))


def equip(system: AnySystem, sheet: dict[str, Any], item: Mapping[str, Any]) -> None:
    """Put it in each place that bears its kind's name: armour goes on every location."""
    for slot in system.slots(system.sheet.model_validate(sheet)):
        if slot.path.partition(".")[0] == item["kind"]:
            holder, key = place_of(sheet, slot.path)
            holder[key] = item
