"""What happens alike in every system: yielding, fleeing, arriving, being seen, and effects."""

from dataclasses import dataclass, replace
from typing import Literal

from combat.rules.conditions.laid import Effect
from combat.rules.core.events import Event, FighterChange, Reader, Tone
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.wording import counted as counted


@dataclass
class Holds(Event):
    kind = "holds"
    busy: bool

    def sentence(self, reader: Reader) -> str:
        deed = "does something else, which the GM judges" if self.busy else "waits"
        return f"{reader.name(self.who)} {deed}."


@dataclass
class Narrated(Event):
    """The GM's own words."""

    kind = "narrated"
    text: str

    def sentence(self, reader: Reader) -> str:
        return self.text


@dataclass
class Leaves(FighterChange):
    kind = "leaves"
    how: Literal["yielded", "fled"]

    def change(self, fighter: AnyFighter) -> None:
        fighter.presence = self.how

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} {'yields' if self.how == 'yielded' else 'flees'}."

    def tone(self) -> Tone:
        return "fall"


@dataclass
class Arrives(FighterChange):
    kind = "arrives"
    place: str = ""
    """Where he finds room, on a field."""

    @staticmethod
    def with_room(fight: AnyFight, fighter: AnyFighter) -> "Arrives":
        place = fight.ground.with_room(fighter.place, fighter.side) if fight.field else ""
        return Arrives(fighter.id, place)

    def change(self, fighter: AnyFighter) -> None:
        fighter.presence, fighter.joins = "present", None

    def apply(self, fight: AnyFight) -> None:
        fight.put(fight.fighters[self.who], self.place, "")
        super().apply(fight)
        fight.recount()

    def is_unseen(self, fight: AnyFight) -> bool:
        return bool(fight.fighters[self.who].hidden)

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} joins the fight."


@dataclass
class Revealed(Event):
    kind = "revealed"

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighters[self.who]
        fighter.hidden = False
        if fight.field:
            fighter.surprise = "hiding"
        fight.recount()

    def is_unseen(self, fight: AnyFight) -> bool:
        return False

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} comes out of hiding."


@dataclass
class Targets(Event):
    kind = "targets"
    target: int

    def apply(self, fight: AnyFight) -> None:
        # Nothing follows from a target, so this skips the reckoning that a Change brings.
        fight.fighters[self.who].target = self.target


@dataclass
class Miss(Event):
    """A system gives it a `kind`, and its own words."""

    target: int
    weapon: str

    def tone(self) -> Tone:
        return "miss"

    def blow(self) -> tuple[int, int]:
        return self.who, self.target


@dataclass
class WeaponChange(FighterChange):
    """For a system whose state names the weapon in hand. It gives this a `kind`."""

    weapon: str

    def change(self, fighter: AnyFighter) -> None:
        fighter.state.weapon = self.weapon


@dataclass
class Initiative(Event):
    kind = "initiative"
    score: int | None
    lot: int

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighters[self.who]
        fighter.initiative, fighter.lot = self.score or 0, self.lot

    def sentence(self, reader: Reader) -> str:
        if self.score is None:
            return ""
        score = f": {self.score}" if reader.knows(self.who) else ""
        return f"{reader.name(self.who)} rolls initiative{score}."


@dataclass
class _EffectChange(FighterChange):
    effect: Effect

    def apply(self, fight: AnyFight) -> None:
        super().apply(fight)
        fight.fighters[self.who].system.follow_effect(fight, self.effect)


@dataclass
class EffectBegins(_EffectChange):
    """Laying the same one again renews it."""

    kind = "effect_begins"
    rounds: int | None

    def change(self, fighter: AnyFighter) -> None:
        fighter.take_on(self.effect)

    def sentence(self, reader: Reader) -> str:
        known = ", ".join(self.effect.modifiers_in_words()) if reader.knows(self.who) else ""
        length = f" for {counted(self.rounds, 'round')}" if self.rounds else ""
        return f"{reader.name(self.who)} is {self.effect.phrase}{known and f' ({known})'}{length}."


@dataclass
class EffectsWear(Event):
    """He has had a turn under these."""

    kind = "effects_wear"
    effects: tuple[Effect, ...]

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighters[self.who]
        fighter.effects = tuple(
            replace(effect, turns=effect.turns - 1) if effect in self.effects else effect
            for effect in fighter.effects
        )


@dataclass
class EffectEnds(_EffectChange):
    kind = "effect_ends"

    def change(self, fighter: AnyFighter) -> None:
        fighter.shed(self.effect)

    def sentence(self, reader: Reader) -> str:
        name, phrase = reader.name(self.who), self.effect.phrase
        if phrase == f"under {self.effect.name}":
            return f"{self.effect.name} ends for {name}."
        return f"{name} is no longer {phrase}."


@dataclass
class StateEnds(EffectEnds):
    """A state that the game's own rules put him in ends, as its condition would."""

    kind = "state_ends"

    def change(self, fighter: AnyFighter) -> None:
        fighter.take_on(self.effect)
        fighter.shed(self.effect)


@dataclass
class EffectHolds(Event):
    """He has failed the check that would have ended it."""

    kind = "effect_holds"
    phrase: str

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} is still {self.phrase}."


@dataclass
class CannotAct(Event):
    kind = "cannot_act"
    phrase: str

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} is {self.phrase}, and can do nothing."
