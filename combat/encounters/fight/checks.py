"""The GM asks for a check, or narrates. Pages and the API both call these."""

from collections.abc import Sequence

from characters.campaigns.models import Member
from combat.encounters.fight.directing import correcting, each_fighter_in
from combat.rules.core.checks import CheckTerms
from combat.rules.core.common_events import Narrated
from combat.rules.core.errors import FieldError


def ask(gm: Member, encounter_id: int, fighter_ids: Sequence[int], terms: CheckTerms) -> None:
    with correcting(gm, encounter_id) as (loaded, referee):
        fighters = each_fighter_in(loaded, fighter_ids)
        if gone := [f.name for f in fighters if f.dead or f.presence == "removed"]:
            raise FieldError("fighters", f"{gone[0]} can make no check.")
        known = terms.among(loaded.system.checks(loaded.fight.house))
        referee.ask_for_checks(known, [fighter.id for fighter in fighters])


def narrate(gm: Member, encounter_id: int, text: str) -> None:
    with correcting(gm, encounter_id) as (_, referee):
        referee.correct(Narrated(0, text))
