"""Those whom the GM adds to a fight that has begun."""

from collections.abc import Sequence

from characters.campaigns.models import Campaign, folded
from characters.roster.characters import add_character, blank_sheet
from characters.roster.models import Character
from combat.encounters.fight import places
from combat.encounters.fight.handing_back import unarrived
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import combatants_for, hold
from combat.encounters.models import Encounter, Entrant
from combat.rules.conditions.condition_terms import check_names
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.limits import MOST_SIDES
from combat.rules.field.placing import Band, Occupancy, place_named
from combat.rules.live.record import Combatant, Sheets


def must_wait(loaded: LoadedFight) -> bool:
    """Whether a newcomer misses this round, because its declarations have been revealed."""
    revealed = loaded.record.exchange.answers.keys() - {p.key for p in loaded.record.sealed}
    return loaded.system.is_simultaneous(loaded.fight.house) and bool(revealed)


def made_up(campaign: Campaign, name: str) -> Character:
    """An ordinary foe, who goes into the bestiary as he is admitted."""
    if campaign.characters.filter(is_foe=True, folded_name=folded(name)).exists():
        raise FieldError("made_up", f"{name} is in the bestiary already.")
    return Character(campaign=campaign, name=name, is_foe=True)


def admitted(
    loaded: LoadedFight, entrants: Sequence[Entrant], new_side: str, sheets: Sheets
) -> list[Combatant]:
    """Holds those of the party, saves any new side or new foe, and adds to `sheets`."""
    encounter = loaded.encounter
    if new_side:
        side = _side_called(encounter, new_side)
        for entrant in entrants:
            entrant.side = side
    for entrant in entrants:
        _admit(loaded, entrant)
        _find_room(loaded, entrant)
    already = list(loaded.record.now.combatants.values())
    newcomers = combatants_for(entrants, sheets, already, encounter.faces, loaded.record.now.field)
    encounter.save(update_fields=["faces"])
    for combatant in newcomers:
        _under_the_fights_rules(loaded, combatant, sheets)
        _as_he_first_came(loaded, combatant)
        if combatant.presence == "present" and must_wait(loaded):
            combatant.presence, combatant.joins = "waiting", loaded.fight.round + 1
    return newcomers


def _side_called(encounter: Encounter, name: str) -> int:
    """It may be there already, since undo takes the fighters away and leaves their side."""
    if folded(name) not in map(folded, encounter.sides):
        encounter.sides.append(name)
        encounter.save(update_fields=["sides"])
    return [folded(side) for side in encounter.sides].index(folded(name))


def _admit(loaded: LoadedFight, entrant: Entrant) -> None:
    character, encounter = entrant.character, loaded.encounter
    if not entrant.side < len(encounter.sides) <= MOST_SIDES:
        raise FieldError("side", f"There is no such side. A fight can have at most {MOST_SIDES}.")
    check_names(loaded.system, loaded.fight.house, entrant.conditions)
    if not character.pk:
        add_character(character, blank_sheet(encounter.campaign))
    if not character.is_foe:
        if any(c.character == character.pk for c in loaded.record.now.combatants.values()):
            raise Refused(f"{character.name} is already in this fight.")
        entrant.count = 1
        hold(encounter, [character.pk])
    entrant.character = Character.objects.with_gear().get(pk=character.pk)


def _find_room(loaded: LoadedFight, entrant: Entrant) -> None:
    """With no place given, he comes on where his side started."""
    field = loaded.record.now.field
    if entrant.place:
        place_named(field, entrant.place)
    if field is None:
        return
    standing = [f for f in loaded.fight.fighters.values() if f.presence == "present" and not f.down]
    taken = Occupancy(field, ((f.place, Band(f.side)) for f in standing if not f.hidden))
    if entrant.place:
        taken.take(entrant.place, places.band_of(entrant, field))
    else:
        places.put_with_his_side(loaded.encounter, entrant, taken)


def _under_the_fights_rules(loaded: LoadedFight, combatant: Combatant, sheets: Sheets) -> None:
    """The campaign's house rules may have changed since the fight began."""
    fighter = combatant.enlist(loaded.system, loaded.encounter.campaign.house, sheets)
    fighter.adopt(loaded.fight.house)
    combatant.state = Combatant.of(loaded.system, fighter).state


def _as_he_first_came(loaded: LoadedFight, combatant: Combatant) -> None:
    """His sheet may have wounds from an end of this very fight, which has since been undone."""
    for then in unarrived(loaded) if combatant.character else ():
        if then.character == combatant.character:
            came = Combatant.of(loaded.system, then)
            combatant.sheet, combatant.state, combatant.orders = came.sheet, came.state, came.orders
