"""What only the GM does in a fight."""

from typing import Any

from pydantic import Field

from characters.campaigns.api.callers import GMS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id, Patch, by_system
from characters.roster.api.deeds import DeedGiven
from characters.roster.api.shapes import GearMove
from characters.roster.api.sheets import GIVEN, sheet_change_from
from characters.roster.models import Character
from combat.encounters.api.fight_shapes import Fight, Fighters, fight_for
from combat.encounters.api.play import FIGHT, FIGHTER
from combat.encounters.api.preparation_shapes import Arrival, SideName
from combat.encounters.fight import directing, field_changes, fighter_gear, giving_up, steps
from combat.encounters.fight.coaching import allow_coach
from combat.encounters.fight.latecomers import made_up
from combat.encounters.fight.sides import usual_side
from combat.encounters.fight.standing import Standing
from combat.encounters.models import Entrant
from combat.rules.core.errors import FieldError, fields_within
from combat.rules.core.morale import GivingUp
from combat.rules.core.strict import Name, StrictModel
from combat.rules.field.battlefield import MOST_PLACES, Battlefield

routes = Routes("Directing a fight")


class StandingChange(Patch, Standing):
    name: Name = ""


class Correction(Patch):
    standing: StandingChange = Field(default_factory=StandingChange)
    state: dict[str, Any] = by_system("state", "Only the keys given change.")
    sheet: dict[str, Any] = by_system("sheet", GIVEN)


class CommonCorrection(Fighters):
    standing: StandingChange


class CommonDeed(Fighters, DeedGiven):
    pass


class Tie(StrictModel):
    rival: Id = Field(description="As his `particulars` have it.")


class FightersMove(Fighters):
    place: Name


class OtherField(StrictModel):
    field: Battlefield
    renamed: dict[Name, Name] = Field(
        default_factory=dict,
        max_length=MOST_PLACES,
        description="New names by old. Anyone in a place that is gone is put in the first.",
    )


class Latecomers(Arrival):
    character: Id | None = Field(default=None, description="One of the party, or of the bestiary.")
    made_up: Name | None = Field(
        default=None, description="Or the name of an ordinary foe, who is kept in the bestiary."
    )
    side: int = Field(
        default=1, ge=0, le=99, description="Unless it is given, one of the party joins the party."
    )
    new_side: SideName = Field(default="", description="Makes them a side of their own.")


class FightChange(Patch):
    truce: bool = Field(default=False, description="Stop the blows, to play out bleeding.")
    vetting: bool = Field(default=False, description="Have each result wait to be confirmed.")
    opened: bool = Field(default=False, description="Show players every foe’s numbers, or none.")
    brawl: bool = Field(default=False, description="Have blows pulled, so that they do not kill.")
    coach: bool = Field(default=False, description="Let players ask the coach.")


class Rout(StrictModel):
    how: GivingUp = "flee"


class Seen(StrictModel):
    seen: Id | None = Field(default=None, description="Refuse unless this is the console’s `step`.")


class Confirmation(Seen):
    dice: dict[str, dict[str, Any]] = Field(
        default_factory=dict, description="Other faces for the console’s `throws`, as answers."
    )


class Ending(StrictModel):
    regardless: bool = Field(default=False, description="Even while someone is still bleeding.")


@routes.serve(f"PATCH {FIGHT}", GMS)
def change_fight(
    request: MemberRequest, campaign_id: int, fight_id: int, body: FightChange = FightChange()
) -> Fight:
    """Call a truce, vet results, open the foes’ numbers or allow the coach."""
    gm = request.auth
    given = body.given()
    if "vetting" in given:
        directing.vet_results(gm, fight_id, wanted=body.vetting)
    if "coach" in given:
        allow_coach(gm, fight_id, allowed=body.coach)
    if "brawl" in given:
        directing.call_brawl(gm, fight_id, called=body.brawl)
    if "truce" in given:
        directing.call_truce(gm, fight_id, called=body.truce)
    if "opened" in given:
        directing.open_numbers(gm, fight_id, opened=body.opened)
    return fight_for(gm, fight_id)


@routes.serve(f"POST {FIGHT}/rout", GMS)
def rout(request: MemberRequest, campaign_id: int, fight_id: int, body: Rout = Rout()) -> Fight:
    """Have all of the party’s foes who are in sight flee, or yield."""
    giving_up.rout(request.auth, fight_id, body.how)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/flight", GMS)
def put_to_flight(request: MemberRequest, campaign_id: int, fight_id: int, body: Fighters) -> Fight:
    """Have some fighters flee.

    On a field, each runs for an exit if he has a way to one.
    """
    giving_up.put_to_flight(request.auth, fight_id, body.fighters)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/fighters", GMS, status=201)
def add_fighters(
    request: MemberRequest, campaign_id: int, fight_id: int, body: Latecomers
) -> Fight:
    """Bring in a character, or a group of like foes."""
    gm = request.auth
    character = _newcomer(gm, body)
    entrant = Entrant(character=character, count=body.count, **body.entrance())
    if "side" not in body.model_fields_set:
        entrant.side = usual_side(steps.load_fight(gm, fight_id), character)
    directing.add_fighters(gm, fight_id, [entrant], body.new_side)
    return fight_for(gm, fight_id)


def _newcomer(gm: Member, body: Latecomers) -> Character:
    if (body.character is None) == (body.made_up is None):
        raise FieldError("character", "Give either this or “made_up”.")
    if body.made_up:
        return made_up(gm.campaign, body.made_up)
    if (character := gm.campaign.characters.filter(pk=body.character or 0).first()) is None:
        raise FieldError("character", "There is no such character or foe.")
    return character


@routes.serve(f"PATCH {FIGHT}/fighters", GMS)
def correct_fighters(
    request: MemberRequest, campaign_id: int, fight_id: int, body: CommonCorrection
) -> Fight:
    """Change the standing of several at once, as when a wave is called in."""
    if standing := body.standing.given():
        directing.update_fighters(request.auth, fight_id, body.fighters, standing)
    return fight_for(request.auth, fight_id)


@routes.serve(f"PATCH {FIGHTER}", GMS)
def correct_fighter(
    request: MemberRequest,
    campaign_id: int,
    fight_id: int,
    fighter_id: int,
    body: Correction = Correction(),
) -> Fight:
    """Correct a fighter’s standing, state or sheet."""
    gm = request.auth
    with steps.locked(gm, fight_id) as loaded:
        fighter, standing = directing.fighter_in(loaded, fighter_id), body.standing.given()
        if body.sheet:
            sheet_change = sheet_change_from(gm, body.sheet, fighter.sheet_now())
            fighter_gear.revise(
                gm, loaded, fighter, sheet_change, standing=standing, state=body.state
            )
        elif standing or body.state:
            directing.correct(gm, fight_id, fighter_id, standing=standing, state=body.state)
    return fight_for(gm, fight_id)


@routes.serve(f"POST {FIGHTER}/gear", GMS)
def move_fighters_gear(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int, body: GearMove
) -> Fight:
    """Wield, wear, carry or drop an item, as between fights."""
    gm = request.auth
    with steps.locked(gm, fight_id) as loaded:
        fighter = directing.fighter_in(loaded, fighter_id)
        fighter_gear.move_gear(gm, loaded, fighter, str(body.item or ""), body.to)
    return fight_for(gm, fight_id)


@routes.serve(f"POST {FIGHTER}/deeds", GMS)
def do_deed(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int, body: DeedGiven
) -> Fight:
    """Harm or heal a fighter by the system’s rules."""
    return _do(request.auth, fight_id, [fighter_id], body)


@routes.serve(f"POST {FIGHT}/deeds", GMS)
def do_deed_to_several(
    request: MemberRequest, campaign_id: int, fight_id: int, body: CommonDeed
) -> Fight:
    """Harm or heal several fighters in one step."""
    return _do(request.auth, fight_id, [*dict.fromkeys(body.fighters)], body)


def _do(gm: Member, fight_id: int, fighter_ids: list[int], body: DeedGiven) -> Fight:
    with steps.locked(gm, fight_id) as loaded:
        deeds = directing.deeds_in_fight(loaded.system)
        for id_ in fighter_ids:  # Its values must suit each of them.
            deed = body.read(deeds, loaded.fight, directing.fighter_in(loaded, id_).id)
        with fields_within("values"):
            directing.do_deed(gm, fight_id, fighter_ids, deed)
    return fight_for(gm, fight_id)


@routes.serve(f"POST {FIGHTER}/tie", GMS)
def win_tie(
    request: MemberRequest, campaign_id: int, fight_id: int, fighter_id: int, body: Tie
) -> Fight:
    """Have a fighter go before the one with whom he ties, from the next round."""
    directing.win_tie(request.auth, fight_id, fighter_id, body.rival)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/moves", GMS)
def move_fighters(
    request: MemberRequest, campaign_id: int, fight_id: int, body: FightersMove
) -> Fight:
    """Put fighters in a place, whatever their pace or its room."""
    field_changes.move(request.auth, fight_id, body.fighters, body.place)
    return fight_for(request.auth, fight_id)


@routes.serve(f"PATCH {FIGHT}/field", GMS)
def change_field(
    request: MemberRequest, campaign_id: int, fight_id: int, body: OtherField
) -> Fight:
    """Give the fight another field, as when a door shuts or a hidden place is shown."""
    field_changes.change_field(request.auth, fight_id, body.field, body.renamed)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/ambush", GMS)
def spring_ambush(request: MemberRequest, campaign_id: int, fight_id: int, body: Fighters) -> Fight:
    """Reveal hidden fighters, whose next blows then come out of hiding."""
    field_changes.spring(request.auth, fight_id, body.fighters)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/house-rules", GMS)
def bring_in_house_rules(request: MemberRequest, campaign_id: int, fight_id: int) -> Fight:
    """Bring in the campaign’s present house rules."""
    directing.bring_in_house_rules(request.auth, fight_id)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/confirm", GMS)
def confirm(
    request: MemberRequest, campaign_id: int, fight_id: int, body: Confirmation = Confirmation()
) -> Fight:
    """Let the waiting result land.

    If any dice are changed, it is worked out again and waits again.
    """
    directing.confirm(request.auth, fight_id, body.seen, body.dice)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/undo", GMS)
def undo(request: MemberRequest, campaign_id: int, fight_id: int, body: Seen = Seen()) -> Fight:
    """Undo the last step."""
    steps.undo(request.auth, fight_id, body.seen)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/redo", GMS)
def redo(request: MemberRequest, campaign_id: int, fight_id: int, body: Seen = Seen()) -> Fight:
    """Redo what was undone, with the same dice."""
    steps.redo(request.auth, fight_id, body.seen)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/end", GMS)
def end_fight(
    request: MemberRequest, campaign_id: int, fight_id: int, body: Ending = Ending()
) -> Fight:
    """End the fight, and write wounds and gear back to the characters."""
    directing.end(request.auth, fight_id, regardless=body.regardless)
    return fight_for(request.auth, fight_id)
