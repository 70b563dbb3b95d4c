"""What only the GM does in a fight. Pages and the API both call these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from django.http import Http404

from characters.campaigns.models import Member
from combat.encounters.fight.fighter_changes import checked_standing, checked_state
from combat.encounters.fight.latecomers import admitted, must_wait
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import check_seen, locked, stepping
from combat.encounters.models import Entrant, Move
from combat.rules.core.deeds import Deed
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet
from combat.rules.core.system import AnySystem, TurnSystem
from combat.rules.live.corrections import Brawl, Corrected, Enters, HouseRulesChange, Truce
from combat.rules.live.referee import Referee
from combat.rules.prompts.controls import Values


@contextmanager
def correcting(gm: Member, encounter_id: int) -> Iterator[tuple[LoadedFight, Referee]]:
    with locked(gm, encounter_id) as loaded, stepping(loaded, gm, Move.CORRECTION) as referee:
        yield loaded, referee


def fighter_in(loaded: LoadedFight, fighter_id: int) -> AnyFighter:
    if fighter_id not in loaded.fight.fighters:
        raise Http404
    fighter: AnyFighter = loaded.fight.fighters[fighter_id]
    return fighter


def each_fighter_in(loaded: LoadedFight, ids: Iterable[int]) -> list[AnyFighter]:
    """One who is named twice counts once."""
    return [fighter_in(loaded, one) for one in dict.fromkeys(ids)]


def correct(
    gm: Member,
    encounter_id: int,
    fighter_id: int,
    *,
    standing: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    sheet: Sheet | None = None,
) -> None:
    """Change the given fields of a fighter's standing and state, or replace his sheet."""
    with correcting(gm, encounter_id) as (loaded, referee):
        fighter = fighter_in(loaded, fighter_id)
        if sheet:
            referee.sheets.setdefault(sheet.digest, sheet)
        particulars = checked_standing(loaded, fighter, standing or {})
        digest = sheet.digest if sheet else ""
        changes = checked_state(loaded, fighter, state, sheet or fighter.sheet) if state else {}
        referee.correct(Corrected(fighter_id, particulars, changes, digest))


def update_fighters(
    gm: Member, encounter_id: int, fighter_ids: Sequence[int], standing: Mapping[str, Any]
) -> None:
    """Make the same change to several at once, as when a wave is called in."""
    with correcting(gm, encounter_id) as (loaded, referee):
        fighters = each_fighter_in(loaded, fighter_ids)
        if len(fighters) > 1 and (standing.get("name") or standing.get("cover")):
            raise FieldError("standing.name", "Name one fighter at a time.")
        referee.correct(*(Corrected(f.id, checked_standing(loaded, f, standing)) for f in fighters))


def loses_tie_to(loaded: LoadedFight, fighter: AnyFighter) -> AnyFighter | None:
    """Whoever goes just before him by nothing but the luck of the lots."""
    system = loaded.system
    if not isinstance(system, TurnSystem) or not (fighter.lot and fighter.active):
        return None
    tied = [f for f in loaded.fight.active() if system.rank(f) == system.rank(fighter)]
    order = system.in_order(tied)
    return next((first for first, second in pairwise(order) if second is fighter), None)


def win_tie(gm: Member, encounter_id: int, fighter_id: int, rival_id: int | None) -> None:
    """They swap lots, so that he goes first from the next round."""
    with correcting(gm, encounter_id) as (loaded, referee):
        fighter = fighter_in(loaded, fighter_id)
        rival = loses_tie_to(loaded, fighter)
        if rival is None or rival.id != rival_id:
            raise Refused("The order of those two has changed meanwhile.")
        lots = {fighter.id: max(rival.lot, fighter.lot + 1), rival.id: fighter.lot}
        referee.correct(*(Corrected(who, {"lot": lot}) for who, lot in lots.items()))


def vet_results(gm: Member, encounter_id: int, *, wanted: bool) -> None:
    """Have each result wait for the GM to confirm or change it, or stop doing so."""
    with correcting(gm, encounter_id) as (_, referee):
        referee.record.vetting = wanted
        referee.advance()


def confirm(
    gm: Member, encounter_id: int, seen: int | None, dice: Mapping[str, Values] | None = None
) -> None:
    """Let the proposed result land. If he has changed any of its dice, propose it afresh."""
    with locked(gm, encounter_id) as loaded:
        check_seen(loaded, seen)
        if loaded.record.proposal is None:
            raise Refused("No result is waiting.")
        if set(dice or ()) - {throw.id for throw in loaded.record.proposal.throws}:
            raise Refused("Those dice are not behind the result that is waiting.")
        with stepping(loaded, gm, Move.ANSWER) as referee:
            referee.confirm(dice or {})


def open_numbers(gm: Member, encounter_id: int, *, opened: bool) -> None:
    """Show players every foe's numbers, or none."""
    with correcting(gm, encounter_id) as (loaded, referee):
        foes = [f for f in loaded.fight.fighters.values() if not (f.character or f.player)]
        referee.correct(*(Corrected(foe.id, {"opened": opened}) for foe in foes))


def deeds_in_fight(system: AnySystem) -> list[type[Deed]]:
    return [deed for deed in system.deeds if deed.in_fight]


def do_deed(gm: Member, encounter_id: int, fighter_ids: Sequence[int], deed: Deed) -> None:
    """To all of them in one step, or if it cannot be done to one, to none."""
    with correcting(gm, encounter_id) as (loaded, referee):
        referee.do(deed, *(fighter.id for fighter in each_fighter_in(loaded, fighter_ids)))


def add_fighters(
    gm: Member, encounter_id: int, entrants: Sequence[Entrant], new_side: str = ""
) -> None:
    """Bring in latecomers. With `new_side` they make a side of their own."""
    with correcting(gm, encounter_id) as (loaded, referee):
        newcomers = admitted(loaded, entrants, new_side, referee.sheets)
        referee.correct(*(Enters(combatant.id, combatant) for combatant in newcomers))


def bring_in_house_rules(gm: Member, encounter_id: int) -> None:
    with correcting(gm, encounter_id) as (loaded, referee):
        house, is_simultaneous = gm.campaign.house, loaded.system.is_simultaneous
        if is_simultaneous(house) != is_simultaneous(loaded.fight.house) and _is_mid_round(loaded):
            raise Refused(
                "These rules change whether all act at once, so some would act twice this round. "
                "Bring them in as the next one begins."
            )
        referee.correct(HouseRulesChange(0, house.model_dump(mode="json")))


def _is_mid_round(loaded: LoadedFight) -> bool:
    is_mid_turn = loaded.fight.queue and loaded.record.exchange.answers
    return bool(loaded.fight.acted or is_mid_turn or must_wait(loaded))


def call_brawl(gm: Member, encounter_id: int, *, called: bool) -> None:
    with locked(gm, encounter_id) as loaded:
        if loaded.fight.brawl != called:
            with stepping(loaded, gm, Move.CORRECTION) as referee:
                referee.correct(Brawl(0, called))


def call_truce(gm: Member, encounter_id: int, *, called: bool) -> None:
    """Stop the blows, so that bleeding and the like can be played out."""
    with correcting(gm, encounter_id) as (_, referee):
        referee.correct(Truce(0, called))


def end(gm: Member, encounter_id: int, *, regardless: bool = False) -> None:
    """End the fight and write wounds and gear back. `regardless` stops bleeding and the like."""
    with locked(gm, encounter_id) as loaded:
        if loaded.step.ended:
            return
        with stepping(loaded, gm, Move.END) as referee:
            referee.halt()
            if (lingering := loaded.system.lingering(referee.now())) and not regardless:
                who = ", ".join(f"{f.name} is {loaded.system.unsettled(f)}" for f in lingering)
                raise Refused(f"{who}. Play that out, or stop it and end the fight.")
            if lingering and (deed := loaded.system.cut_short()):
                referee.do(deed, *(fighter.id for fighter in lingering))
