"""Wounds and healing by the GM's hand, the Heal skill between fights, and time passing."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from combat.rules import Deed, FieldError, Name, PartyRest, about
from combat.rules.systems.chimera.events import Becomes, NewDay
from combat.rules.systems.chimera.fighter import SETTLED, WORST_SEVERITY, Fight, Fighter, Table
from combat.rules.systems.chimera.harm import harm, roll_save
from combat.rules.systems.chimera.healing import best_healer, can_heal, ease, rest, tend, treat

Points = Annotated[int, Field(ge=1, le=WORST_SEVERITY)]
Face = Annotated[int, Field(ge=1, le=20)]
Place = Annotated[int, Field(ge=0)]
Choices = dict[str, dict[int, str]]
REAL_DIE = "What a real d20 showed. Leave empty for the app to roll."


def _every_wound(fighter: Fighter) -> range:
    return range(1, len(fighter.state.wounds) + 1)


def _wound_choices(fighter: Fighter, places: Iterable[int]) -> dict[int, str]:
    wounds = fighter.state.wounds
    return {
        n: f"Wound {n}: severity {wounds[n - 1]}" if n else "The most pressing"
        for n in (0, *places)
    }


def _check_wound(fighter: Fighter, wound: int) -> None:
    if wound > len(fighter.state.wounds):
        raise FieldError("wound", "There is no such wound.")


def _check_alive(fighter: Fighter) -> None:
    if fighter.dead:
        raise FieldError("", "The dead are past hurt or help. Correct the condition instead.")


class Wound(Deed):
    """In a fight, whoever it knocks out is then asked for his own save."""

    key = "wound"
    label = "Deal a wound"
    between_fights = False

    amount: Points = Field(default=1, title="Amount")
    counts_as: Literal["damage", "severity"] = Field(
        default="damage",
        title="Counts as",
        json_schema_extra=about(
            labels={"damage": "Damage, against DR", "severity": "The wound’s severity"}
        ),
    )
    cause: Name = Field(default="mishap", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        _check_alive(fighter)
        meets = "armour" if self.counts_as == "damage" else "nothing"
        harm(table, fighter, self.amount, meets, self.cause)


class Mishap(Wound):
    key = "mishap"
    in_fight = False
    between_fights = True

    save: Face | None = Field(default=None, title="Save, if knocked out", description=REAL_DIE)

    def happen(self, table: Table, fighter: Fighter) -> None:
        super().happen(table, fighter)
        if fighter.felled and roll_save(table, fighter, self.save).result == "stunned":
            table.tell(Becomes(fighter.id, "up"))


class Cure(Deed):
    key = "cure"
    label = "Heal by hand"

    wound: Place = Field(default=0, title="Wound")
    points: Points = Field(default=1, title="Points of severity")
    rouses: bool = Field(
        default=True,
        title="Rouses the knocked out",
        description="Up at once, even in a fight. Otherwise it only stops them dying.",
    )
    cause: Name = Field(default="healing", title="Cause")

    @classmethod
    def choices(cls, fight: Fight, fighter: Fighter) -> Choices:
        return {"wound": _wound_choices(fighter, _every_wound(fighter))}

    def happen(self, table: Table, fighter: Fighter) -> None:
        _check_alive(fighter)
        _check_wound(fighter, self.wound)
        if fighter.state.wounds:
            wound = self.wound or fighter.most_pressing(_every_wound(fighter))
            ease(table, fighter, wound, self.points, self.cause)
        elif not fighter.down:
            raise FieldError("wound", "There is no wound to heal.")
        if fighter.down and self.rouses:
            table.tell(Becomes(fighter.id, "up"))
        elif fighter.state.condition in ("felled", "dying", "doomed"):
            table.tell(Becomes(fighter.id, "unconscious"))


class Heal(Deed):
    """In a fight this is a turn instead."""

    key = "heal"
    label = "Make a Heal roll"
    in_fight = False

    healer: Place = Field(default=0, title="Healer")
    wound: Place = Field(
        default=0,
        title="Wound",
        description="Each gets one try a day. For the dying, the roll is to save a life instead.",
    )
    roll: Face | None = Field(default=None, title="Heal roll", description=REAL_DIE)

    @classmethod
    def choices(cls, fight: Fight, fighter: Fighter) -> Choices:
        healers = {0: "Whoever has the best chance"}
        healers.update((f.id, f.name) for f in fight.fighters.values() if can_heal(f))
        return {"healer": healers, "wound": _wound_choices(fighter, fighter.treatable())}

    def happen(self, table: Table, fighter: Fighter) -> None:
        _check_alive(fighter)
        healer = self._healer(table.fight, fighter)
        if fighter.state.condition == "dying":
            if not tend(table, healer, fighter, self.roll):
                table.tell(Becomes(fighter.id, "dead"))
        elif treat(table, healer, fighter, self._wound(fighter), self.roll):
            table.tell(Becomes(fighter.id, "up"))

    def _healer(self, party: Fight, patient: Fighter) -> Fighter:
        healer = best_healer(f for f in party.fighters.values() if self.healer in (0, f.id))
        if healer is None:
            raise FieldError("healer", "The healer must be one of the party, and awake.")
        if self.healer or not can_heal(patient):
            return healer
        # Treating himself, he bears one wound penalty where another bears two.
        by_another = healer.needs(healer.sheet.healing) + patient.penalty
        return patient if patient.needs(patient.sheet.healing) < by_another else healer

    def _wound(self, patient: Fighter) -> int:
        _check_wound(patient, self.wound)
        untried = patient.treatable()
        if not untried:
            raise FieldError("wound", "No wound is left to treat today.")
        if self.wound and self.wound not in untried:
            raise FieldError("wound", "That wound has had its try today.")
        return self.wound or patient.most_pressing(untried)


class Settle(Deed):
    key = "settle"
    label = "Settle the fallen"

    def happen(self, table: Table, fighter: Fighter) -> None:
        if condition := SETTLED.get(fighter.state.condition):
            table.tell(Becomes(fighter.id, condition))


def _pass_time(table: Table, fighter: Fighter, weeks_of_rest: int = 0, wound: int = 0) -> None:
    if fighter.dead:
        return
    if fighter.state.condition in ("dying", "doomed"):
        raise FieldError("", "The dying need their Heal roll before time passes.")
    rest(table, fighter, weeks_of_rest, wound)
    if fighter.down:
        table.tell(Becomes(fighter.id, "up"))
    if fighter.state.tried:
        table.tell(NewDay(fighter.id))


class NextDay(PartyRest):
    key = "next_day"
    label = "A day passes"

    def happen(self, table: Table, fighter: Fighter) -> None:
        _pass_time(table, fighter)


class Rest(PartyRest):
    label = "Weeks of rest"

    weeks: Annotated[int, Field(ge=1, le=520)] = Field(
        default=1,
        title="Weeks",
        description=(
            "Each full week heals 1 point. By a house ruling it comes off the wound that you "
            "choose, or else one that is past the wound limit, or else the lightest."
        ),
        json_schema_extra=about("source"),
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        _pass_time(table, fighter, self.weeks)


class RestWound(Rest):
    key = "rest_wound"
    label = "Rest a chosen wound"
    for_party = False

    wound: Place = Field(default=0, title="Wound")

    @classmethod
    def choices(cls, fight: Fight, fighter: Fighter) -> Choices:
        return Cure.choices(fight, fighter)

    def happen(self, table: Table, fighter: Fighter) -> None:
        _check_alive(fighter)
        _check_wound(fighter, self.wound)
        _pass_time(table, fighter, self.weeks, self.wound)
