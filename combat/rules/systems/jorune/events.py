"""What happens in a Jorune fight, and how it reads."""

from dataclasses import dataclass
from typing import Literal

from combat.rules import Event, FighterChange, Harm, Reader, Tone, credited
from combat.rules.systems.jorune.charts import ARMS, DISABLING, LEGS, Grade, worded
from combat.rules.systems.jorune.fighter import HARM, Fight, Fighter
from combat.rules.systems.jorune.items import Weapon
from combat.rules.systems.jorune.state import MOST, Range, Wound

Progress = Literal["closes", "withdraws", "steps_back", "springs", "fails", "stopped", "cancelled"]
_QUARTERS = {"behind": " from behind", "left": " from the left", "right": " from the right"}
_OUT = {"critical": " {} can fight no more.", "death": " {} is slain."}


@dataclass
class Declared(Event):
    """The declarations are out, so a correction from now on does not reopen them."""

    kind = "jorune.declared"


@dataclass
class Wounded(FighterChange):
    kind = "jorune.wounded"
    location: str
    grade: Grade
    cause: str
    drops: str = ""
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        state = fighter.state
        if self.grade != "none":
            state.wounds = [*state.wounds, Wound(self.location, self.grade)][-MOST:]
        if self.grade == "critical":
            state.saved = False
        if self.drops and self.drops == fighter.arsenal.held.name:
            state.dropped, state.weapon = [*state.dropped, self.drops], fighter.sheet.fist.name
            state.dropped_at = fighter.place

    def sentence(self, reader: Reader) -> str:
        harm = f"{self._harm(article='a ')} to the {worded(self.location)}"
        return f"{reader.name(self.who)} takes {harm} ({self.cause}).{self._sequel(reader)}"

    def _harm(self, article: str = "") -> str:
        return "no harm" if self.grade == "none" else f"{article}{self.grade} wound"

    def _sequel(self, reader: Reader) -> str:
        name = reader.name(self.who)
        if self.grade in _OUT:
            return _OUT[self.grade].format(name)
        maimed = self.grade == "major" and self.location in (*ARMS, *LEGS)
        drops = f" {name} drops the {self.drops}." if self.drops else ""
        return f" The limb is useless.{drops}" if maimed else drops

    def tone(self) -> Tone:
        return "fall" if self.grade in DISABLING else "hit" if self.grade == "none" else "wound"

    def blow(self) -> tuple[int, int]:
        return self.by, self.who

    def force(self) -> Harm:
        return Harm.NONE if self.grade == "none" else HARM.get(self.grade, Harm.GRAVE)


@dataclass
class Blow(Wounded):
    """A miss has no location. Being one kind with a hit, neither can be retold as the other."""

    kind = "jorune.blow"
    exceptional: bool = False
    aimed: bool = False
    chink: bool = False
    recoil: int = 0
    """The damage that comes back on a bare hand or foot."""
    shot: bool = False
    quarter: str = ""
    """Where the field puts the attacker, if not in front."""

    def apply(self, fight: Fight) -> None:
        if self.grade != "none":
            super().apply(fight)

    def sentence(self, reader: Reader) -> str:
        attacker, defender = reader.name(self.by), reader.name(self.who)
        if not self.location:
            if self.aimed:
                return f"{attacker} aims for one part of {defender}, and misses."
            if self.shot:
                return f"{attacker}’s shot flies past {defender}."
            return f"{attacker} misses {defender}."
        how = _QUARTERS.get(self.quarter, "")
        how += f" with an exceptional {'shot' if self.shot else 'blow'}" if self.exceptional else ""
        how += " through a chink" if self.chink else ""
        blow = f"{attacker} {self.cause} {defender}’s {worded(self.location)}{how}"
        return f"{blow}: {self._harm()}.{self._sequel(reader)}"

    def tone(self) -> Tone:
        return super().tone() if self.location else "miss"


@dataclass
class SeeksChink(Event):
    kind = "jorune.seeks_chink"
    by_order: bool

    def sentence(self, reader: Reader) -> str:
        why = ", by standing order" if self.by_order else ""
        deed = f"gives it up for a new roll that ignores armour{why}"
        return f"{reader.name(self.who)} rolls a natural 10 for damage, and {deed}."


@dataclass
class MeetsFate(FighterChange):
    """The GM has said what comes of a critical wound."""

    kind = "jorune.meets_fate"
    saved: bool

    def change(self, fighter: Fighter) -> None:
        state, wounds = fighter.state, list(fighter.state.wounds)
        state.saved = self.saved
        critical = [place for place, wound in enumerate(wounds) if wound.severity == "critical"]
        if critical and not self.saved:
            wounds[critical[-1]] = Wound(wounds[critical[-1]].location, "death")
            state.wounds = wounds

    def sentence(self, reader: Reader) -> str:
        name = reader.name(self.who)
        return f"{name}’s life is saved." if self.saved else f"{name} dies of the critical wound."

    def tone(self) -> Tone:
        return "heal" if self.saved else "fall"


@dataclass
class Heals(FighterChange):
    kind = "jorune.heals"
    wound: Wound
    to: Grade
    cause: str = ""
    rises: bool = False
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        wounds = list(fighter.state.wounds)
        if self.wound in wounds:
            place = wounds.index(self.wound)
            eased = [] if self.to == "none" else [Wound(self.wound.location, self.to)]
            fighter.state.wounds = [*wounds[:place], *eased, *wounds[place + 1 :]]
            if self.wound.severity == "death":
                # A miracle that brings him back has saved him too.
                fighter.state.saved = True

    def sentence(self, reader: Reader) -> str:
        place = f"{reader.name(self.who)}’s {worded(self.wound.location)}"
        outcome = "heals" if self.to == "none" else f"is now {self.to}"
        outcome += f" ({credited(reader, self.cause, self.by, self.who)})" if self.cause else ""
        outcome += f", and {reader.name(self.who)} rises" if self.rises else ""
        return f"The {self.wound.severity} wound to {place} {outcome}."

    def tone(self) -> Tone:
        return "heal"


@dataclass
class Rallies(FighterChange):
    """What lasts one round wears off."""

    kind = "jorune.rallies"

    def change(self, fighter: Fighter) -> None:
        state = fighter.state
        state.wounds = state.lasting_wounds()
        state.surprised, state.fallen, state.just_taken = 0, False, False


@dataclass
class Falls(FighterChange):
    kind = "jorune.falls"

    def change(self, fighter: Fighter) -> None:
        fighter.state.fallen = True

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} overbalances and falls."

    def tone(self) -> Tone:
        return "miss"


@dataclass
class PlaysForTime(Event):
    kind = "jorune.plays_for_time"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} plays for time."


@dataclass
class TurnsToFlee(Event):
    kind = "jorune.turns_to_flee"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} turns to run."


@dataclass
class Moves(Event):
    kind = "jorune.moves"
    foe: int
    progress: Progress
    range: int

    def sentence(self, reader: Reader) -> str:
        foe, goal = reader.name(self.foe), f"range {self.range}"
        deed = {
            "closes": f"closes with {foe} to {goal}",
            "withdraws": f"withdraws from {foe} to {goal}",
            "steps_back": f"steps back from {foe} to {goal}",
            "springs": f"is upon {foe} unawares, at {goal}",
            "fails": f"fails to get to {goal} of {foe}",
            "stopped": f"is hit before getting to {goal} of {foe}",
            "cancelled": f"moves, but {foe} keeps the range as it was",
        }
        return f"{reader.name(self.who)} {deed[self.progress]}."

    def tone(self) -> Tone:
        return "miss" if self.progress in ("fails", "stopped", "cancelled") else "note"


@dataclass
class KeepsRange(Event):
    kind = "jorune.keeps_range"
    foe: int
    range: int

    def apply(self, fight: Fight) -> None:
        # Nothing else follows from a range, so this skips the reckoning that a Change brings.
        state = fight.fighters[self.who].state
        others = [kept for kept in state.ranges if kept.foe != self.foe]
        state.ranges = [*others, Range(self.foe, self.range)][-MOST:]


@dataclass
class ForgetsRanges(Event):
    """These foes are in other places, and will be met afresh."""

    kind = "jorune.forgets_ranges"
    foes: tuple[int, ...]

    def apply(self, fight: Fight) -> None:
        state = fight.fighters[self.who].state
        state.ranges = [kept for kept in state.ranges if kept.foe not in self.foes]


@dataclass
class Wields(FighterChange):
    kind = "jorune.wields"
    weapon: str
    drawn: bool = False
    stowed: str = ""
    """What he puts away to fight with bare hands."""

    def change(self, fighter: Fighter) -> None:
        _take_in_hand(fighter, self.weapon)
        fighter.state.just_taken = False

    def sentence(self, reader: Reader) -> str:
        if self.stowed:
            return f"{reader.name(self.who)} puts away the {self.stowed}."
        return f"{reader.name(self.who)} readies the {self.weapon}." if self.drawn else ""


@dataclass
class Recovers(FighterChange):
    kind = "jorune.recovers"
    weapon: str

    def change(self, fighter: Fighter) -> None:
        _no_longer_dropped(fighter, self.weapon)
        _take_in_hand(fighter, self.weapon)

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} picks up the {self.weapon}."


@dataclass
class Disarmed(FighterChange):
    kind = "jorune.disarmed"
    by: int
    weapon: Weapon | None
    """None where the attempt failed."""
    stowed: bool = False
    """He was changing it for something else, which he keeps in hand."""

    def change(self, fighter: Fighter) -> None:
        if self.weapon is None:
            return
        name, state = self.weapon.name, fighter.state
        state.lost = [*state.lost, name][-MOST:]
        if not self.stowed:
            if fighter.arsenal.held.name != name:
                _no_longer_dropped(fighter, name)
            state.weapon = fighter.sheet.fist.name

    def sentence(self, reader: Reader) -> str:
        deed = f"wrests the {self.weapon.name} from" if self.weapon else "fails to disarm"
        return f"{reader.name(self.by)} {deed} {reader.name(self.who)}."

    def tone(self) -> Tone:
        return "hit" if self.weapon else "miss"


@dataclass
class Takes(FighterChange):
    kind = "jorune.takes"
    weapon: Weapon

    def change(self, fighter: Fighter) -> None:
        state = fighter.state
        state.taken = [*state.taken, self.weapon][-MOST:]
        state.weapon, state.just_taken = self.weapon.name, True


def _take_in_hand(fighter: Fighter, name: str) -> None:
    fighter.state.weapon = name
    fighter.state.changed_hands = fighter.sheet.weapon_arm in fighter.crippled


def _no_longer_dropped(fighter: Fighter, name: str) -> None:
    dropped = list(fighter.state.dropped)
    if name in dropped:
        dropped.remove(name)
    fighter.state.dropped = dropped
