"""What happens in a fight, and how it reads."""

from dataclasses import dataclass
from typing import Literal

from combat.rules import (
    Dice,
    Event,
    FighterChange,
    Harm,
    Outcome,
    Reader,
    Tone,
    WeaponChange,
    credited,
)
from combat.rules.systems.stance.fighter import HARMS, Fight, Fighter
from combat.rules.systems.stance.pool import DOUBLE, TRIPLE, Keep
from combat.rules.systems.stance.tiers import NUMERALS, PLAIN_VERBS, VERBS, Edge

Fate = Literal["", "disabled", "lost", "out", "dead"]
FATES = {
    "": "",
    "disabled": " It is disabled.",
    "lost": " It is lost, but {} fights on.",
    "out": " {} is out of the fight.",
    "dead": " {} dies.",
}
MATCHES = {DOUBLE: ", on a double", TRIPLE: ", on a triple"}


@dataclass
class Attacks(Event):
    """An attack as it is declared, so that nothing which follows can change its dice."""

    kind = "stance.attacks"
    fixes_dice = True
    weapon: str
    edge: Edge
    reasons: dict[str, int]
    dice: Dice
    keep: Keep

    @property
    def lunge(self) -> bool:
        return self.keep == "highest"

    def apply(self, fight: Fight) -> None:
        fighter = fight.fighters[self.who]
        fighter.state.retreated = False
        if self.weapon != fighter.weapon.name:
            fighter.state.weapon = self.weapon
            fighter.refresh()
        if fighter.weapon.needs_reloading:
            fighter.state.unloaded = True
        if self.keep == "highest":
            fighter.state.stance = max(0, fighter.stance - 1)
            fighter.refresh()


@dataclass
class Wields(WeaponChange):
    kind = "stance.wields"


@dataclass
class CallsOff(FighterChange):
    """The GM has made a declared attack impossible. It names no target, who may now be hidden."""

    kind = "stance.calls_off"
    lunge: bool

    def change(self, fighter: Fighter) -> None:
        if fighter.weapon.needs_reloading:
            fighter.state.unloaded = False
        if self.lunge and fighter.stance < fighter.full_stance:
            fighter.state.stance = fighter.stance + 1

    def sentence(self, reader: Reader) -> str:
        attack = (
            "lunge is called off, and costs no Stance" if self.lunge else "attack is called off"
        )
        return f"{reader.name(self.who)}’s {attack}."


@dataclass
class Struck(FighterChange):
    kind = "stance.struck"
    location: str
    place: str
    """The location's name."""
    tier: int
    """The location's tier after the blow, or 0 for no wound."""
    again: bool
    fate: Fate
    spent: int
    cause: str
    by: int = 0
    edge: Edge = "cutting"
    lunge: bool = False
    alike: int = 1
    weaponless: bool = False
    """It came of a power or a stunt, so no edge gives it a verb."""

    def apply(self, fight: Fight) -> None:
        if self.tier or self.spent:
            super().apply(fight)

    def change(self, fighter: Fighter) -> None:
        if self.tier:
            fighter.state.wounds = {**fighter.body_state.wounds, self.location: self.tier}
        if self.spent:
            fighter.state.stance = max(0, fighter.stance - self.spent)

    def sentence(self, reader: Reader) -> str:
        name, known = reader.name(self.who), reader.knows(self.who)
        line = f"{self._blow(reader)} ({self.cause}{MATCHES.get(self.alike, '')})"
        if known and self.tier:
            line += f": tier {NUMERALS[self.tier]}"
        if known and self.spent:
            line += f", after {name} spends {self.spent} Stance"
        return f"{line}.{FATES[self.fate].format(name)}"

    def _blow(self, reader: Reader) -> str:
        part = f"wounded {self.place}" if self.again else self.place
        place = f"{reader.name(self.who)}’s {part.lower()}"
        if not self.by:
            return f"{place} {'takes a wound' if self.tier else 'comes to no harm'}"
        attacker = f"{reader.name(self.by)} lunges and" if self.lunge else reader.name(self.by)
        if self.tier:
            verbs = PLAIN_VERBS if self.weaponless else VERBS[self.edge]
            return f"{attacker} {verbs[self.tier - 1]} {place}"
        return f"{attacker} strikes {place} but leaves no wound"

    def tone(self) -> Tone:
        return "fall" if self.fate in ("out", "dead") else "wound" if self.tier else "hit"

    def blow(self) -> tuple[int, int]:
        return self.by, self.who

    def force(self) -> Harm:
        return HARMS[self.tier]

    def outcome(self) -> Outcome:
        if not self.tier:
            return Outcome("none", hit=True)
        drop = self.fate in ("out", "dead")
        return Outcome(f"{self.location}:{self.tier}", hit=True, wound=True, drop=drop)


@dataclass
class Retreats(FighterChange):
    kind = "stance.retreats"
    hampered: bool
    moved: bool = False

    def change(self, fighter: Fighter) -> None:
        fighter.state.stance, fighter.state.hampered = None, self.hampered
        fighter.state.retreated, fighter.state.steadies_in = True, 0

    def sentence(self, reader: Reader) -> str:
        price = ", but is left hampered" if self.hampered else ""
        deed = "recovers" if self.moved else "falls back and recovers"
        return f"{reader.name(self.who)} {deed} Stance{price}."


@dataclass
class Reloads(FighterChange):
    kind = "stance.reloads"

    def change(self, fighter: Fighter) -> None:
        fighter.state.unloaded = False

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} reloads."


@dataclass
class Hampers(FighterChange):
    kind = "stance.hampers"
    by: int
    steadies_in: int

    def change(self, fighter: Fighter) -> None:
        fighter.state.hampered, fighter.state.steadies_in = True, self.steadies_in

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.by)} throws {reader.name(self.who)} off balance."


@dataclass
class Steadies(FighterChange):
    kind = "stance.steadies"

    def change(self, fighter: Fighter) -> None:
        fighter.state.hampered, fighter.state.steadies_in = False, 0

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} is no longer hampered."


@dataclass
class Mends(FighterChange):
    kind = "stance.mends"
    location: str
    place: str
    tier: int
    cause: str
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        wounds = {**fighter.body_state.wounds, self.location: self.tier}
        fighter.state.wounds = {key: tier for key, tier in wounds.items() if tier}

    def sentence(self, reader: Reader) -> str:
        mends = "mends a little" if self.tier else "heals"
        if self.tier and reader.knows(self.who):
            mends = f"mends to tier {NUMERALS[self.tier]}"
        cause = credited(reader, self.cause, self.by, self.who)
        return f"The wound to {reader.name(self.who)}’s {self.place.lower()} {mends} ({cause})."

    def tone(self) -> Tone:
        return "heal"


@dataclass
class Succumbs(FighterChange):
    kind = "stance.succumbs"
    place: str

    def change(self, fighter: Fighter) -> None:
        fighter.state.succumbed = True

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} dies of the wound to the {self.place.lower()}."

    def tone(self) -> Tone:
        return "fall"
