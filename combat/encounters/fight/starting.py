"""Turns the entrants of an encounter into combatants, and starts its fight."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, cast

from django.db import transaction
from django.db.models import Prefetch
from django.shortcuts import get_object_or_404
from django.utils import timezone

from characters.campaigns.models import Member
from characters.roster import fight_holds
from characters.roster.models import Character
from combat.encounters.fight.chain import before_the_start
from combat.encounters.fight.faces import KeptFaces, kept
from combat.encounters.fight.fighter_ids import fighter_ids, starts_unseen
from combat.encounters.fight.loading import Attendance, LoadedFight
from combat.encounters.fight.numbering import discreetly
from combat.encounters.fight.places import check_room, starts_hidden
from combat.encounters.fight.steps import stepping
from combat.encounters.models import Encounter, Entrant, FormerField, Move, Status
from combat.rules.conditions.condition import MOST_EFFECTS
from combat.rules.core.errors import Refused
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter_record import Breaks, Tactic, Wits
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.core.sheets import HouseRules, Sheet
from combat.rules.field.battlefield import Battlefield
from combat.rules.live.record import Combatant, Record, Sheets, Snapshot


def with_sheets() -> "Prefetch[Any]":
    return Prefetch("character", Character.objects.with_gear())


def entrants_of(encounter: Encounter) -> list[Entrant]:
    return list(encounter.entrants.prefetch_related(with_sheets()))


def check_heads(heads: int) -> None:
    if heads > MOST_FIGHTERS:
        raise Refused(f"A fight can have at most {MOST_FIGHTERS} fighters.")


def combatants_for(
    entrants: Iterable[Entrant],
    sheets: Sheets,
    already: Sequence[Combatant] = (),
    faces: KeptFaces | None = None,
    field: Battlefield | None = None,
) -> list[Combatant]:
    """One combatant for each head, numbered on from those there. Adds to `sheets` and `faces`."""
    # Those in sight are numbered first, or a gap would tell the players that one is hidden.
    entrants = sorted(
        entrants, key=lambda entrant: (entrant.joins != 1, starts_hidden(entrant, field))
    )
    check_heads(len(already) + sum(entrant.count for entrant in entrants))
    heads = [entrant for entrant in entrants for _ in range(entrant.count)]
    unseen = [starts_unseen(entrant, field) for entrant in heads]
    unnamed = [out or bool(entrant.cover) for out, entrant in zip(unseen, heads, strict=True)]
    # A cover may be a disguise, so it is numbered along with the names that players can see.
    taken = [c.name for c in already] + [c.cover for c in already if not c.out_of_sight]
    names = discreetly([e.character.name for e in heads], unnamed, taken)
    in_sight = [name for name, secret in zip(names, unnamed, strict=True) if not secret]
    in_sight += [c.name for c in already if not (c.cover or c.out_of_sight)]
    covers = discreetly([e.cover for e in heads], unseen, in_sight + [c.cover for c in already])
    ids = fighter_ids(entrants, field, {c.id for c in already})
    own_sheets = {id(entrant): starting_sheet(entrant) for entrant in entrants}
    sheets.update({sheet.digest: sheet for sheet in own_sheets.values()})
    combatants = []
    for id_, entrant, name, cover in zip(ids, heads, names, covers, strict=True):
        character = entrant.character
        if faces is not None:
            faces[str(id_)] = kept(character)
        combatants.append(
            Combatant(
                id=id_,
                name=name,
                cover=cover,
                side=entrant.side,
                place=entrant.place,
                hidden=starts_hidden(entrant, field),
                opened=entrant.opened or not character.is_foe,
                character=None if character.is_foe else character.pk,
                presence="present" if entrant.joins == 1 else "waiting",
                joins=None if entrant.joins == 1 else entrant.joins,
                out_of_melee=entrant.out_of_melee,
                tactic=cast("Tactic", character.tactic),
                wits=cast("Wits", entrant.wits) or character.wits_in_play,
                breaks=cast("Breaks", entrant.breaks),
                leader=entrant.leader,
                orders=character.orders,
                sheet=own_sheets[id(entrant)].digest,
                state=starting_state(entrant),
            )
        )
    return combatants


def lasting_wounds(character: Character) -> dict[str, Any]:
    """The fields of a party member's state that earlier fights have left their mark on."""
    if character.is_foe:
        return {}
    states = character.campaign.rules.states
    unhurt = states.dump_python(states.validate_python({}), mode="json")
    return {name: value for name, value in character.state.items() if value != unhurt.get(name)}


def starting_sheet(entrant: Entrant) -> Sheet:
    sheet = entrant.character.sheet
    if not entrant.conditions:
        return sheet
    names = [*dict.fromkeys([*sheet.conditions, *entrant.conditions])]
    return sheet.changed(conditions=names[:MOST_EFFECTS])


def starting_state(entrant: Entrant) -> dict[str, Any]:
    """Lasting wounds win, or an encounter prepared weeks ago would heal them."""
    return {**entrant.character.state, **entrant.state, **lasting_wounds(entrant.character)}


def line_up(
    house: HouseRules,
    entrants: Iterable[Entrant],
    faces: KeptFaces | None = None,
    field: Battlefield | None = None,
    *,
    brawl: bool = False,
) -> tuple[Snapshot, Sheets]:
    """The fight that they would start, before any die is rolled."""
    sheets: Sheets = {}
    opening = Snapshot.of(house, combatants_for(entrants, sheets, (), faces, field), field)
    return replace(opening, brawl=brawl), sheets


def as_prepared(
    encounter: Encounter, entrants: Iterable[Entrant], faces: KeptFaces | None = None
) -> tuple[Snapshot, Sheets]:
    house, field = encounter.campaign.house, encounter.battlefield
    return line_up(house, entrants, faces, field, brawl=encounter.brawl)


def prepared_fight(
    encounter: Encounter, entrants: Sequence[Entrant] | None = None, faces: KeptFaces | None = None
) -> AnyFight:
    entrants = entrants_of(encounter) if entrants is None else entrants
    opening, sheets = as_prepared(encounter, entrants, faces)
    return opening.restore(encounter.campaign.rules, sheets)


def hold(encounter: Encounter, character_ids: Iterable[int]) -> None:
    if not encounter.rehearsal:
        fight_holds.hold(list(character_ids), encounter.pk)


@transaction.atomic
def start(member: Member, encounter_id: int, *, rehearsal: bool = False) -> Encounter:
    """Begin the fight. A rehearsal is a copy, so the encounter itself stays prepared."""
    prepared = get_object_or_404(member.campaign.encounters.select_for_update(), pk=encounter_id)
    if prepared.status != Status.PREPARED:
        return prepared
    encounter = _rehearsal_of(prepared) if rehearsal else prepared
    # Held before they are read, so that nobody edits a sheet between the two.
    party = prepared.entrants.filter(character__is_foe=False)
    hold(encounter, party.values_list("character_id", flat=True))
    entrants, field = entrants_of(prepared), prepared.battlefield
    check_room(field, entrants)
    opening, sheets = as_prepared(prepared, entrants, encounter.faces)
    if len({combatant.side for combatant in opening.combatants.values()}) < 2:
        raise Refused("A fight needs fighters on at least two sides.")
    encounter.status, encounter.started = Status.RUNNING, timezone.now()
    encounter.archived = False
    encounter.save()
    FormerField.objects.filter(encounter=encounter).delete()
    attendance = Attendance.at(member.campaign_id)
    loaded = LoadedFight(encounter, before_the_start(), Record.at(opening), {}, attendance)
    with stepping(loaded, member, Move.START) as referee:
        referee.sheets.update(sheets)
        referee.advance()
    return encounter


def _rehearsal_of(prepared: Encounter) -> Encounter:
    prepared.campaign.encounters.filter(rehearsal=True).delete()
    rehearsal = copy(prepared)
    rehearsal.pk, rehearsal.rehearsal = None, True
    rehearsal.save(force_insert=True)
    return rehearsal
