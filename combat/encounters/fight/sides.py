"""The side that a latecomer joins unless the GM says otherwise."""

from collections import Counter

from characters.roster.models import Character
from combat.encounters.fight.loading import LoadedFight
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter


def usual_side(loaded: LoadedFight, character: Character) -> int:
    """One of the party joins most of the party, and a foe the first side that is not theirs."""
    combatants = loaded.record.now.combatants.values()
    party = Counter(one.side for one in combatants if one.character)
    theirs = max(party, key=lambda side: (party[side], -side), default=0)
    others = (side for side in range(len(loaded.encounter.sides)) if side != theirs)
    return next(others, theirs) if character.is_foe else theirs


def foes_of_the_party(fight: AnyFight) -> list[AnyFighter]:
    """Those in sight who fight on, on any side that has no player's fighter."""
    friendly = {f.side for f in fight.fighters.values() if f.character or f.player}
    return [f for f in fight.active() if f.side not in friendly and not f.hidden]
