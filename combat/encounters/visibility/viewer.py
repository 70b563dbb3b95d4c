"""Whose names and numbers a viewer may know."""

from dataclasses import dataclass, replace
from functools import cached_property

from characters.campaigns.models import Member
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.visibility.cover_names import Veil, without_odd_places
from combat.rules.core.events import Event
from combat.rules.live.record import LogEntry, StoredEvent
from combat.rules.prompts.controls import Option


@dataclass(frozen=True)
class Viewer:
    """The GMs, or all players alike, or one player, who also knows his own fighters."""

    loaded: LoadedFight
    is_gm: bool
    own: frozenset[int] = frozenset()

    @staticmethod
    def of(loaded: LoadedFight, member: Member) -> "Viewer":
        own = [id_ for id_ in loaded.record.now.combatants if loaded.player_of(id_) == member]
        return Viewer(loaded, member.is_gm, frozenset(own))

    def sees(self, fighter: int) -> bool:
        return self._privy(fighter) or not self.loaded.record.now.combatants[fighter].out_of_sight

    def on_board(self, fighter: int) -> bool:
        removed = self.loaded.record.now.combatants[fighter].presence == "removed"
        return self.sees(fighter) and (self.is_gm or not removed)

    def reads(self, entry: LogEntry) -> bool:
        return self.is_gm or not entry.unseen

    def name(self, fighter: int) -> str:
        combatant = self.loaded.record.now.combatants[fighter]
        if self._privy(fighter):
            return combatant.name
        if combatant.hidden:
            return combatant.last_seen_as or "Someone"
        return combatant.cover or combatant.name

    def knows(self, fighter: int) -> bool:
        combatant = self.loaded.record.now.combatants[fighter]
        return self._privy(fighter) or (combatant.opened and not combatant.out_of_sight)

    def knows_a_foe_of(self, fighter: int) -> bool:
        return bool(self._sides_known - {self.loaded.record.now.combatants[fighter].side})

    def veil(self, fighter: int) -> Veil | None:
        """For one whom he knows only by a cover name."""
        combatant = self.loaded.record.now.combatants.get(fighter)
        if combatant is None or not combatant.cover or self._privy(fighter):
            return None
        if combatant.sheet not in self._veils:
            loaded = self.loaded
            self._veils[combatant.sheet] = Veil(
                loaded.fight.fighters[fighter], loaded.sheets.values()
            )
        return self._veils[combatant.sheet]

    def words(self, text: str, about: int) -> str:
        veil = self.veil(about)
        return veil.words(text) if veil else text

    def sentence(self, told: StoredEvent) -> str:
        return self.event(told).sentence(self)

    def event(self, told: StoredEvent) -> Event:
        """As he may read it."""
        event, fields = told.event(), told.fields
        doer, _ = event.blow() or (fields.get("by", 0), 0)
        if veil := self.veil(doer or event.who):
            fields = veil.deed(fields)
        if self.veil(event.who):
            fields = without_odd_places(fields)
        veiled: Event = event if fields is told.fields else StoredEvent(told.kind, fields).event()
        return veiled

    def label(self, words: str, fighter: int) -> str:
        return f"{words} {self.name(fighter)}".strip() if fighter else words

    def named(self, options: list[Option]) -> list[Option]:
        """With names filled in. The prompts of a crowd share theirs, so each is done once."""
        done = self._named
        for option in options:
            if id(option) not in done:
                label = self.label(option.label, option.fighter)
                done[id(option)] = replace(option, label=label), option
        return [done[id(option)][0] for option in options]

    @cached_property
    def _named(self) -> dict[int, tuple[Option, Option]]:
        """Each holds on to its original, so that no other option can come to have that id."""
        return {}

    @cached_property
    def _veils(self) -> dict[str, Veil]:
        return {}

    @cached_property
    def _sides_known(self) -> set[int]:
        combatants = self.loaded.record.now.combatants
        return {one.side for id_, one in combatants.items() if self.knows(id_)}

    def _privy(self, fighter: int) -> bool:
        return self.is_gm or fighter in self.own
