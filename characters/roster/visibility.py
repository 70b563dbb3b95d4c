"""Characters as one member may know them: as they are in their fight, if he can see them in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from characters.campaigns.models import Member
from characters.roster.models import Character
from characters.roster.signals import fighting_asked
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet


@dataclass(frozen=True)
class Fighting:
    """What a member may know of the fights that are running. Characters are by id."""

    under_way: bool
    recognised: Mapping[int, AnyFighter | None]
    """Those that he can tell are there, each as he is now unless his numbers are closed."""


@dataclass(frozen=True)
class KnownCharacter:
    character: Character
    fight: int | None
    """The one that he is known to be in."""
    fighter: AnyFighter
    is_closed: bool = False
    """Whether his numbers in that fight are secret, so that `fighter` is him as he went in."""

    @property
    def sheet(self) -> Sheet:
        """With his gear as it is now. That is slow, so it is not asked of one who has no state."""
        is_fresh = not (self.fight or self.character.state)
        sheet: Sheet = self.fighter.sheet if is_fresh else self.fighter.sheet_now()
        return sheet


class KnownCharacters:
    def __init__(self, member: Member) -> None:
        self.member = member

    def of(self, character: Character) -> KnownCharacter:
        if character.held_by is None:
            return KnownCharacter(character, None, character.fighter())
        is_his = self.member.is_gm or character.player_id == self.member.pk
        recognised = self._fighting.recognised
        fight = character.held_by if is_his or character.pk in recognised else None
        if fighter := recognised.get(character.pk):
            return KnownCharacter(character, fight, fighter)
        return KnownCharacter(
            character, fight, character.fighter(), is_closed=character.pk in recognised
        )

    def must_wait_for(self, character: Character) -> bool:
        """Whether he cannot take a free character until the fighting is over.

        That goes for all whom he cannot see in it, or the one exception would be who is hidden.
        """
        if self.member.is_gm or character.player_id is not None:
            return False
        return self._fighting.under_way and character.pk not in self._fighting.recognised

    @cached_property
    def _fighting(self) -> Fighting:
        ((_, fighting),) = fighting_asked.send(sender=None, member=self.member)
        return cast("Fighting", fighting)
