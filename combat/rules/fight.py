"""A fight as it stands at one moment."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Generic

from combat.rules.fighter import Effect, FighterT, HouseT


@dataclass(eq=False)
class Fight(Generic[FighterT, HouseT]):
    house: HouseT
    fighters: dict[int, FighterT]
    round: int = 1
    queue: list[int] | None = None
    """Who is still to take a turn, next first. None until the round has begun."""
    acted: int = 0
    """Who took this round's latest turn."""
    truce: bool = False
    """The GM has called the fighting off; only its consequences are left to play."""

    standing: Counter[int] = field(init=False)
    """How many of each side can fight."""
    decided: bool = field(init=False)

    def __post_init__(self) -> None:
        self.recount()

    def recount(self) -> None:
        everyone = self.fighters.values()
        self.standing = Counter([fighter.side for fighter in everyone if fighter.active])
        due = {f.side for f in everyone if f.presence == "waiting" and f.joins and not f.down}
        self.decided = self.truce or len(due.union(self.standing)) < 2

    def active(self) -> list[FighterT]:
        return [fighter for fighter in self.fighters.values() if fighter.active]

    def is_outnumbered(self, fighter: FighterT, odds: float) -> bool:
        """By so many to one, among those in sight, since it also fills in the players' prompts."""
        sides = [f.side for f in self.active() if not f.hidden or f is fighter]
        own = sides.count(fighter.side)
        return len(sides) - own >= odds * own

    def allies(self, fighter: FighterT) -> list[FighterT]:
        """The others of his side who are on the field and in sight, standing or not."""
        return [
            other
            for other in self.fighters.values()
            if other.side == fighter.side
            and other is not fighter
            and other.presence == "present"
            and not other.hidden
        ]

    def can_target(self, fighter: FighterT, foe: FighterT, *, melee: bool = True) -> bool:
        return (
            foe.active
            and foe.side != fighter.side
            and not (foe.hidden or self.truce)
            and not (melee and (fighter.out_of_melee or foe.out_of_melee))
        )

    def foes(self, fighter: FighterT, *, melee: bool = True) -> list[FighterT]:
        return [f for f in self.fighters.values() if self.can_target(fighter, f, melee=melee)]

    def choose_foe(self, fighter: FighterT, *, melee: bool = True) -> FighterT | None:
        """A tactic's target: the same as before, else someone on him, else one in his turn.

        It uses only what anyone can see, since it also fills in the players' prompts.
        """
        foe = self.fighters.get(fighter.target)
        if foe and self.can_target(fighter, foe, melee=melee):
            return foe
        foes = self.foes(fighter, melee=melee)
        for foe in foes:
            if foe.target == fighter.id:
                return foe
        if not foes:
            return None
        # Each of a side starts on a different foe, as a line of fighters would pair off.
        place = sum(
            f.id < fighter.id and f.side == fighter.side and f.active and not f.hidden
            for f in self.fighters.values()
        )
        return foes[place % len(foes)]

    def effect(self, name: str, to: str, modifier: int, rounds: int | None, after: int) -> Effect:
        """An effect that starts once `after` has had his turn, and lasts whole rounds from then."""
        return Effect(name, to, modifier, None if rounds is None else self.round + rounds, after)


AnyFight = Fight[Any, Any]
