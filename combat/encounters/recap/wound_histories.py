"""Writes down what befell each character as a fight ends, so that his history is quick to read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from characters.roster.models import Character
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.storage import bare_entries_of
from combat.encounters.models import WoundHistory
from combat.encounters.recap.past import telling_steps
from combat.encounters.visibility import board
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.display import Appearance
from combat.rules.core.events import Tone
from combat.rules.live.record import LogEntry

FELT = ("wound", "fall", "heal")


@dataclass(frozen=True)
class Mishap:
    round: int
    tone: Tone
    text: str


@dataclass(frozen=True)
class Account:
    """One character's fight, as the GMs or the players may know it."""

    condition: board.TokenCondition
    state: str
    appearance: Appearance
    mishaps: Sequence[Mishap]


ACCOUNTS = TypeAdapter(Account)


def write_wound_histories(loaded: LoadedFight) -> None:
    """Makes them true to the fight's latest step. Unless it has ended, it has none."""
    encounter = loaded.encounter
    encounter.wound_histories.all().delete()
    if not loaded.step.ended or encounter.rehearsal:
        return
    felt = defaultdict(list)
    for step in telling_steps(loaded).defer("openings"):
        for entry in bare_entries_of(step):
            if (event := entry.told.event()).tone() in FELT:
                felt[event.who].append(entry)
    ids = [c.character for c in loaded.record.now.combatants.values() if c.character]
    party = set(Character.with_deleted.filter(pk__in=ids).values_list("pk", flat=True))
    gms, players = Viewer(loaded, is_gm=True), Viewer(loaded, is_gm=False)
    WoundHistory.objects.bulk_create(
        WoundHistory(
            encounter=encounter,
            character_id=combatant.character,
            recognised=players.on_board(id_) and players.name(id_) == combatant.name,
            for_gms=_account(gms, id_, felt[id_]),
            for_players=_account(Viewer(loaded, False, frozenset([id_])), id_, felt[id_]),
        )
        for id_, combatant in loaded.record.now.combatants.items()
        if combatant.character in party
    )


def _account(viewer: Viewer, fighter: int, entries: Sequence[LogEntry]) -> object:
    token = board.token(viewer, viewer.loaded.fight.fighters[fighter])
    mishaps = [
        Mishap(entry.round, entry.told.event().tone(), viewer.sentence(entry.told))
        for entry in entries
        if viewer.reads(entry)
    ]
    account = Account(token.condition, token.state, token.appearance, mishaps)
    return ACCOUNTS.dump_python(account, mode="json")
