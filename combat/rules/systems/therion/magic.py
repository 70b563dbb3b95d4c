"""Powers in Therion's terms. A spell or a remedy is a shorter way to write one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from combat.rules import (
    Dice,
    EffectBegins,
    Event,
    FighterChange,
    Item,
    Measures,
    Miss,
    Reader,
    Scale,
    about,
    counted,
    signed,
)
from combat.rules import Power as BasePower
from combat.rules.systems.therion.poison import Amount, PoisonWanes, Rounds

if TYPE_CHECKING:
    from combat.rules.systems.therion.fighter import Fight, Fighter, Table

AUTHORS_MAGIC = "http://therionproject.blogspot.com/2010/08/first-draft-magic.html"
MANA, POISON = "Mana", "Poison"
D100 = Dice(1, 100)

Bonus = Literal["Initiative", "Dodge", "Armour", "Mystic Armour", "Damage"]


@dataclass
class Casts(Event):
    kind = "therion.casts"
    spell: str

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} casts {self.spell}."


@dataclass
class SpellFails(Miss):
    kind = "therion.spell_fails"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.target)}’s Mystic Armour turns aside {self.weapon}."


@dataclass
class UsesUp(FighterChange):
    kind = "therion.uses_up"
    remedy: str

    def change(self, fighter: "Fighter") -> None:
        fighter.state.used = [*fighter.state.used, self.remedy]


class Power(BasePower):
    measures = Measures(
        harm=Scale("{} damage"),
        heal=Scale("{} hit point(s)"),
        checks=("Agility", "Strength", "Fortitude", "Psyche"),
        meets={"armour": "Armour", "mystic_armour": "Mystic Armour", "nothing": "Nothing"},
        improvised=3,
    )
    afflictions = (POISON,)

    @property
    def is_magic(self) -> bool:
        return self.does == "harm" and self.meets == "mystic_armour"

    def fails(self, table: "Table", me: "Fighter", target: "Fighter") -> bool:
        if not (self.is_magic and self.is_hostile and target.house.wards_by_chance):
            return False
        label, terms = target.armour_terms(magical=True)
        chance = table.product(
            "Chance to fail", target, ward=table.sum(label, target, terms), each=5
        )
        if not table.rolls_under(target, D100, "Mystic Armour roll", chance):
            return False
        table.tell(SpellFails(me.id, target.id, self.name))
        return True

    def would_end(self, bearer: "Fighter") -> bool:
        return self._cures(bearer) or super().would_end(bearer)

    def end(self, table: "Table", bearer: "Fighter") -> None:
        if self._cures(bearer):
            table.tell(PoisonWanes(bearer.id, []))
        super().end(table, bearer)

    def _cures(self, bearer: "Fighter") -> bool:
        is_afflicted = bool(bearer.state.doses) or bearer.paralysed
        return is_afflicted and self.condition.casefold() == POISON.casefold()


class SpellPower(Power):
    listed_under = "cast", "spell"
    figure: str = ""
    modifier: int = 0

    @property
    def is_magic(self) -> bool:
        return True

    @property
    def shown_as_laid(self) -> str:
        return f"{signed(self.modifier)} {self.figure}"

    def lay(self, table: "Table", me: "Fighter", bearer: "Fighter") -> None:
        effect = table.fight.effect(self.name, self.figure, self.modifier, self.rounds, me.id)
        if bearer.has_room_for(effect):
            table.tell(EffectBegins(bearer.id, replace(effect, source=me.id), self.rounds))

    def announce(self, table: "Table", me: "Fighter") -> None:
        if self.does in ("lay", "end"):
            table.tell(Casts(me.id, self.name))


class RemedyPower(Power):
    """It costs the remedy itself."""

    listed_under = "remedy", "remedy"

    def is_ready(self, fight: "Fight", me: "Fighter") -> bool:
        return self._left(me) > 0

    def what_is_left(self, me: "Fighter") -> str:
        return f"{counted(self._left(me), 'dose')} left"

    def pay(self, table: "Table", me: "Fighter") -> None:
        table.tell(UsesUp(me.id, self.name))

    def _left(self, me: "Fighter") -> int:
        return me.sheet.remedies.count(self.name) - me.state.used.count(self.name)


class Spell(Item):
    kind: Literal["spell"] = "spell"
    does: Literal["harm", "heal", "bless", "curse", "dispel", "cure"] = Field(
        default="harm",
        title="It",
        json_schema_extra=about(
            labels={
                "harm": "Deals magical damage to a foe",
                "heal": "Heals an ally",
                "bless": "Raises an ally’s figure",
                "curse": "Lowers a foe’s figure",
                "dispel": "Ends a spell on anyone",
                "cure": "Cures an ally of poison",
            }
        ),
    )
    amount: Amount = Field(
        default=1,
        title="By",
        json_schema_extra=about(counts_if={"does": ["harm", "heal", "bless", "curse"]}),
    )
    figure: Bonus = Field(
        default="Armour",
        title="Figure raised or lowered",
        json_schema_extra=about(counts_if={"does": ["bless", "curse"]}),
    )
    rounds: Rounds | None = Field(
        default=None,
        title="For rounds",
        description="Leave empty for the whole fight.",
        json_schema_extra=about(counts_if={"does": ["bless", "curse"]}),
    )
    mana: Amount = Field(
        default=0, title="Mana", json_schema_extra=about("author", link=AUTHORS_MAGIC)
    )
    range: int = Field(
        default=60, ge=0, le=999, title="Range in paces", json_schema_extra=about("house")
    )

    @property
    def is_natural(self) -> bool:
        return True

    @cached_property
    def as_power(self) -> SpellPower:
        by = -self.amount if self.does == "curse" else self.amount
        lays = {"does": "lay", "condition": self.name, "figure": self.figure, "modifier": by}
        kinds: dict[str, dict[str, Any]] = {
            "harm": {"harm": self.amount, "meets": "mystic_armour"},
            "heal": {"does": "heal", "whom": "ally", "heal": self.amount},
            "bless": {"whom": "ally", **lays},
            "curse": lays,
            "dispel": {"does": "end", "whom": "anyone"},
            "cure": {"does": "end", "whom": "ally", "condition": POISON},
        }
        cost = {"cost": "counter", "counter": MANA, "price": self.mana} if self.mana else {}
        # Not validated, since a spell may be for 0, and a power may not.
        return SpellPower(name=self.name, range=self.range, rounds=self.rounds).model_copy(
            update=kinds[self.does] | cost
        )


class Remedy(Item):
    """A healing item, used up in one turn."""

    kind: Literal["remedy"] = "remedy"
    heals: Amount = Field(default=4, title="Heals")

    @cached_property
    def as_power(self) -> RemedyPower:
        power = RemedyPower(name=self.name, does="heal", whom="ally")
        return power.model_copy(update={"heal": self.heals})
