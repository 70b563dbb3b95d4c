"""What happens in a Wheel of Time fight, and how it reads."""

from dataclasses import dataclass

from combat.rules import (
    Event,
    FighterChange,
    Harm,
    Miss,
    Reader,
    Tone,
    WeaponChange,
    credited,
    verb_for,
)
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.sheet import ORDINARY_HEALTH


@dataclass
class Misses(Miss):
    kind = "wheel.misses"
    missile: bool

    def sentence(self, reader: Reader) -> str:
        attacker, target = reader.name(self.who), reader.name(self.target)
        if self.missile:
            return f"{attacker}’s shot flies past {target} ({self.weapon})."
        return f"{target} turns aside {attacker}’s blow ({self.weapon})."


@dataclass
class Damaged(FighterChange):
    kind = "wheel.damaged"
    damage: int
    cause: str
    by: int = 0
    harm: Harm = Harm.NONE
    """How hard it looked. Older blows do not say."""

    def change(self, fighter: Fighter) -> None:
        fighter.state.lost = min(fighter.state.lost + self.damage, fighter.full_health)

    def sentence(self, reader: Reader) -> str:
        name, known = reader.name(self.who), reader.knows(self.who)
        if self.by:
            amount = f" for {self.damage}" if known else ""
            outcome = amount if self.damage else ", and the armour holds"
            verb = verb_for(self.cause, self.harm)
            return f"{reader.name(self.by)} {verb} {name}{outcome} ({self.cause})."
        hurt = f"loses {self.damage} Health" if known else "is hurt"
        return f"{name} {hurt if self.damage else 'is unharmed'} ({self.cause})."

    def tone(self) -> Tone:
        return "wound" if self.damage else "hit"

    def blow(self) -> tuple[int, int]:
        return self.by, self.who

    def force(self) -> Harm:
        return self.harm or (Harm.SERIOUS if self.damage else Harm.NONE)


def force_of(victim: Fighter, damage: int) -> Harm:
    """By an ordinary man's Health, since everyone is told and the victim's may be a secret."""
    ordinary = victim.house.health(ORDINARY_HEALTH)
    if 2 * damage >= ordinary or 0 < victim.health <= damage:
        return Harm.GRAVE
    if 5 * damage >= ordinary:
        return Harm.SERIOUS
    return Harm.LIGHT if damage else Harm.NONE


@dataclass
class Falls(Event):
    kind = "wheel.falls"
    forestalled: bool = False
    """Dropped by someone who acted first, before his own declared attack."""

    def sentence(self, reader: Reader) -> str:
        how = " before striking a blow" if self.forestalled else ", out of the fight"
        return f"{reader.name(self.who)} falls{how}."

    def tone(self) -> Tone:
        return "fall"


@dataclass
class Healed(FighterChange):
    kind = "wheel.healed"
    amount: int
    rises: bool
    cause: str
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        fighter.state.lost = max(0, fighter.full_health - fighter.health - self.amount)

    def sentence(self, reader: Reader) -> str:
        amount = f"{self.amount} Health" if reader.knows(self.who) else "strength"
        rises = " and rises" if self.rises else ""
        cause = credited(reader, self.cause, self.by, self.who)
        return f"{reader.name(self.who)} regains {amount}{rises} ({cause})."

    def tone(self) -> Tone:
        return "heal"


@dataclass
class Readies(WeaponChange):
    kind = "wheel.readies"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} changes weapon ({self.weapon})."


@dataclass
class ForgoesDefence(Event):
    kind = "wheel.forgoes_defence"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} attacks and does not defend."


@dataclass
class CaughtUnawares(Event):
    kind = "wheel.caught_unawares"
    by: int

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.by)} catches {reader.name(self.who)} unawares."


@dataclass
class HasShot(Event):
    kind = "wheel.has_shot"

    def apply(self, fight: Fight) -> None:
        fight.fighters[self.who].state.has_shot = True


@dataclass
class ActsFirst(Event):
    kind = "wheel.acts_first"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} acts first."


@dataclass
class Alerted(FighterChange):
    kind = "wheel.alerted"

    def change(self, fighter: Fighter) -> None:
        fighter.state.unaware = False

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} is now on guard."


@dataclass
class Faced(Event):
    """Who attacked him this round, which decides whether his points can be repeated."""

    kind = "wheel.faced"
    attackers: tuple[int, ...]

    def apply(self, fight: Fight) -> None:
        fight.fighters[self.who].state.attackers = self.attackers
