"""Whose names and numbers a viewer may know."""

from dataclasses import dataclass

from characters.campaigns.models import Member
from combat.encounters.scene import Scene
from combat.rules.record import Entry


@dataclass(frozen=True)
class Viewer:
    """The GMs, or all players alike, or one player, who also knows his own fighters."""

    scene: Scene
    is_gm: bool
    own: frozenset[int] = frozenset()

    @staticmethod
    def of(scene: Scene, member: Member) -> "Viewer":
        own = [id_ for id_ in scene.record.now.combatants if scene.player_of(id_) == member]
        return Viewer(scene, member.is_gm, frozenset(own))

    def sees(self, fighter: int) -> bool:
        return self._privy(fighter) or not self.scene.record.now.combatants[fighter].out_of_sight

    def on_board(self, fighter: int) -> bool:
        removed = self.scene.record.now.combatants[fighter].presence == "removed"
        return self.sees(fighter) and (self.is_gm or not removed)

    def reads(self, entry: Entry) -> bool:
        return self.is_gm or not entry.unseen

    def name(self, fighter: int) -> str:
        combatant = self.scene.record.now.combatants[fighter]
        if self._privy(fighter):
            return combatant.name
        return "Someone" if combatant.hidden else combatant.cover or combatant.name

    def knows(self, fighter: int) -> bool:
        combatant = self.scene.record.now.combatants[fighter]
        return self._privy(fighter) or (combatant.opened and not combatant.out_of_sight)

    def knows_a_foe_of(self, fighter: int) -> bool:
        combatants = self.scene.record.now.combatants
        side = combatants[fighter].side
        return any(other.side != side and self.knows(id_) for id_, other in combatants.items())

    def _privy(self, fighter: int) -> bool:
        return self.is_gm or fighter in self.own
