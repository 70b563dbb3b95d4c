"""What the GM does on a fight's field. Pages and the API both call these."""

from collections.abc import Mapping, Sequence

from characters.campaigns.models import Member
from combat.encounters.fight.directing import correcting, each_fighter_in
from combat.rules.core.errors import FieldError, Refused
from combat.rules.field.battlefield import Battlefield
from combat.rules.live.corrections import Corrected, FieldChange, Placed


def move(gm: Member, encounter_id: int, fighter_ids: Sequence[int], place: str) -> None:
    """As a correction, so neither pace nor room is in his way."""
    with correcting(gm, encounter_id) as (loaded, referee):
        if loaded.fight.field is None or place not in loaded.fight.field.named:
            raise FieldError("place", "There is no such place.")
        fighters = each_fighter_in(loaded, fighter_ids)
        if not (moved := [fighter for fighter in fighters if fighter.place != place]):
            raise Refused("That would move nobody.")
        referee.correct(*(Placed(fighter.id, place) for fighter in moved))


def change_field(
    gm: Member, encounter_id: int, field: Battlefield, renamed: Mapping[str, str]
) -> None:
    """`renamed` has new names by old."""
    with correcting(gm, encounter_id) as (loaded, referee):
        before = loaded.fight.field.named if loaded.fight.field else {}
        if renamed.keys() - before.keys() or set(renamed.values()) - field.named.keys():
            raise FieldError("renamed", "Give each place’s present name, and then its new one.")
        referee.correct(FieldChange(0, field, dict(renamed)))


def spring(gm: Member, encounter_id: int, fighter_ids: Sequence[int]) -> None:
    """Reveal them, so that their next blows still come out of hiding."""
    with correcting(gm, encounter_id) as (loaded, referee):
        fighters = each_fighter_in(loaded, fighter_ids)
        if not all(fighter.hidden and fighter.active for fighter in fighters):
            raise Refused("Only one who lies hidden can be sprung.")
        referee.correct(*(Corrected(fighter.id, {"hidden": False}) for fighter in fighters))
