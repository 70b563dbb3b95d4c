"""A power as a GM fills it in: when it is used, what it does, to whom, and what it costs."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, GetJsonSchemaHandler, StringConstraints, ValidationInfo, field_validator
from pydantic_core import CoreSchema

from combat.rules.conditions import effects
from combat.rules.conditions.spending import spend
from combat.rules.core.common_events import EffectEnds
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.fighter_record import Spent
from combat.rules.core.measures import DIFFICULTIES, Measures
from combat.rules.core.sheets import Item
from combat.rules.core.strict import about
from combat.rules.core.table import AnyTable
from combat.rules.powers.events import PowerSpent, UsesPower
from combat.rules.powers.wording import described

Timing = Literal["action", "further", "hit", "round", "fall"]
Does = Literal["harm", "heal", "lay", "end", "push", "wave"]
Whom = Literal[
    "foe", "foes", "place_foes", "place", "self", "ally", "allies", "place_allies", "anyone"
]
Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60)]
Few = Annotated[int, Field(ge=1, le=99)]

ACTION = "power:"
"""With a power's name after it, this is the key of the action that uses it."""

TIMINGS = {
    "action": "As an action",
    "further": "As a further attack",
    "hit": "On a hit that wounds",
    "round": "Each round",
    "fall": "On falling",
}
DOINGS = {
    "harm": "Harm",
    "heal": "Heal",
    "lay": "Lay a condition",
    "end": "End a condition",
    "push": "Push a step",
    "wave": "Call in a wave",
}
WHOM = {
    "foe": "A foe",
    "foes": "Several foes",
    "place_foes": "Every foe in a place",
    "place": "Everyone in a place",
    "self": "Self",
    "ally": "An ally, or self",
    "allies": "Several allies",
    "place_allies": "Every ally in a place",
    "anyone": "An ally or a foe",
}
LANDINGS = {"always": "Always", "attack": "By attack", "resisted": "Unless resisted"}
COSTS = {"free": "Free", "uses": "Uses", "recharge": "Recharge", "counter": "Counter"}

_HOSTILE = ["foe", "foes", "place_foes", "place"]
_AIMED = [does for does in DOINGS if does != "wave"]
_ON_FOES = {"does": _AIMED, "whom": _HOSTILE}
_RESISTED = _ON_FOES | {"lands": ["resisted"]}
_LAYING = ["harm", "lay", "push"]


def _field(default: Any, title: str, hint: str | None = None, **notes: Any) -> Any:
    """Validated even when left out, since a default may make no sense beside what is given."""
    extra = about(labels=notes.pop("labels", None), counts_if=notes.pop("only", None)) | notes
    return Field(
        default, title=title, description=hint, validate_default=True, json_schema_extra=extra
    )


def _one_of(known: Collection[str], given: str, *, or_any: bool = False) -> str:
    """In any letter case. With none given, the first."""
    for name in known:
        if given.casefold() in ("", name.casefold()):
            return name
    if or_any:
        return given
    raise ValueError(f"choose one of: {', '.join(known)}")


class Power(Item):
    """A system subclasses it to give its `measures`. A field that does not apply is ignored."""

    measures: ClassVar[Measures]
    listed_under: ClassVar[tuple[str, str] | None] = None
    """An action of the system's own and its control, where it has no button to itself."""
    afflictions: ClassVar[tuple[str, ...]] = ()
    """What the system's own `end` can cure, besides conditions."""

    kind: Literal["power"] = "power"
    when: Timing = _field("action", "When", labels=TIMINGS)
    does: Does = _field("harm", "What", labels=DOINGS)
    whom: Whom = _field("foe", "Whom", labels=WHOM, only={"does": _AIMED})
    count: Annotated[int, Field(ge=2, le=20)] = _field(
        2, "How many", only={"does": _AIMED, "whom": ["foes", "allies"]}
    )
    range: Annotated[int, Field(ge=0, le=999)] = _field(
        0, "Range in paces", only={"does": _AIMED, "whom": [w for w in WHOM if w != "self"]}
    )
    harm: int = _field(1, "Harm", only={"does": ["harm"]})
    meets: Word = _field("", "Lessened by", only={"does": ["harm"]})
    heal: int = _field(1, "Heals", only={"does": ["heal"]})
    condition: Word = _field("", "Condition", only={"does": [*_LAYING, "end"]})
    rounds: Few | None = _field(None, "For rounds", only={"does": _LAYING})
    lands: Literal["always", "attack", "resisted"] = _field(
        "always", "How it lands", labels=LANDINGS, only=_ON_FOES
    )
    check: Word = _field("", "Resisted with", only=_RESISTED)
    difficulty: Annotated[int, Field(ge=-2, le=2)] = _field(
        0, "Difficulty", labels=DIFFICULTIES, only=_RESISTED, enum=[*DIFFICULTIES]
    )
    cost: Literal["free", "uses", "recharge", "counter"] = _field("free", "Cost", labels=COSTS)
    uses: Few = _field(1, "Uses a fight", only={"cost": ["uses"]})
    recharge: Annotated[int, Field(ge=2, le=99)] = _field(
        3, "Rounds to recharge", only={"cost": ["recharge"]}
    )
    counter: Word = _field("", "Counter", only={"cost": ["counter"]}, examples=["Mana"])
    price: Annotated[int, Field(ge=1, le=999)] = _field(1, "Spends", only={"cost": ["counter"]})

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        """Amounts and checks are asked for in the system's own terms."""
        declared, measures = handler(schema), cls.measures
        fields = handler.resolve_ref_schema(declared)["properties"]
        fields["harm"] |= measures.harm.schema()
        fields["heal"] |= measures.heal.schema()
        fields["meets"] |= _choice(dict(measures.meets))
        if not measures.house_names_checks:
            fields["check"] |= _choice({check: check for check in measures.checks})
        return declared

    @field_validator("harm")
    @classmethod
    def _is_on_the_scale_of_harm(cls, amount: int) -> int:
        return cls.measures.harm.checked(amount)

    @field_validator("heal")
    @classmethod
    def _is_on_the_scale_of_healing(cls, amount: int) -> int:
        return cls.measures.heal.checked(amount)

    @field_validator("meets")
    @classmethod
    def _is_a_defence(cls, given: str) -> str:
        return _one_of(cls.measures.meets, given)

    @field_validator("check")
    @classmethod
    def _is_a_check(cls, given: str) -> str:
        return _one_of(cls.measures.checks, given, or_any=cls.measures.house_names_checks)

    @field_validator("whom")
    @classmethod
    def _suits_what_it_does(cls, whom: Whom, info: ValidationInfo) -> Whom:
        does, hostile = info.data.get("does"), whom in _HOSTILE
        if does in ("harm", "push") and not hostile:
            raise ValueError("a power that harms or pushes is used on foes")
        if whom == "anyone" and does in ("heal", "lay"):
            raise ValueError("say whether it is for allies or for foes")
        if does == "heal" and hostile:
            raise ValueError("a power that heals is used on its owner or his allies")
        if info.data.get("when") == "further" and does and not hostile:
            raise ValueError("a further attack is made on foes")
        return whom

    @field_validator("does")
    @classmethod
    def _suits_its_time(cls, does: Does, info: ValidationInfo) -> Does:
        if info.data.get("when") == "further" and does in ("heal", "wave"):
            raise ValueError("a further attack cannot do this. Use it as an action, or each round")
        return does

    @field_validator("condition")
    @classmethod
    def _is_named(cls, condition: str, info: ValidationInfo) -> str:
        if info.data.get("does") == "lay" and not condition:
            raise ValueError("say which condition it lays")
        return condition

    @field_validator("lands")
    @classmethod
    def _needs_no_second_hit(cls, lands: str, info: ValidationInfo) -> str:
        given = info.data
        on_the_one_hit = given.get("when") == "hit" and given.get("whom") == "foe"
        if lands == "attack" and on_the_one_hit and given.get("does") != "wave":
            raise ValueError("it has hit already, so it lands always or unless resisted")
        return lands

    @field_validator("cost")
    @classmethod
    def _lets_a_fight_end(cls, cost: str, info: ValidationInfo) -> str:
        if (info.data.get("when"), info.data.get("does")) == ("fall", "heal") and cost != "uses":
            raise ValueError("limit it to some uses a fight, or nobody could ever stay down")
        return cost

    @field_validator("counter")
    @classmethod
    def _says_what_it_spends(cls, counter: str, info: ValidationInfo) -> str:
        if info.data.get("cost") == "counter" and not counter:
            raise ValueError("say which counter it spends, such as Mana")
        return counter

    @property
    def is_natural(self) -> bool:
        return True

    @property
    def as_power(self) -> "Power":
        return self

    @property
    def sentence(self) -> str:
        return described(self)

    @cached_property
    def is_hostile(self) -> bool:
        return self.does != "wave" and self.whom in _HOSTILE

    @cached_property
    def takes_target(self) -> bool:
        return self.does != "wave" and self.whom != "self"

    @property
    def lays(self) -> str:
        """The condition that it lays, alone or with its harm or its push."""
        return self.condition if self.does in _LAYING else ""

    @property
    def ends(self) -> str:
        """The condition that it ends, if it names one."""
        return self.condition if self.does == "end" else ""

    @property
    def shown_as_laid(self) -> str:
        return self.lays

    @cached_property
    def is_single(self) -> bool:
        return not self.takes_target or self.whom in ("foe", "ally", "anyone")

    @property
    def as_an_answer(self) -> dict[str, str]:
        if self.listed_under:
            action, control = self.listed_under
            return {"action": action, control: self.name}
        return {"action": ACTION + self.name}

    def spent_by(self, me: AnyFighter) -> Spent:
        name = self.name
        for each in me.spent:
            if each.power == name:
                return each
        return Spent(name)

    def is_ready(self, fight: AnyFight, me: Any) -> bool:
        if self.cost == "counter":
            return bool(me.left(self.counter) >= self.price)
        if self.cost == "free" or not me.spent:
            return True
        spent = self.spent_by(me)
        if self.cost == "uses":
            return spent.times < self.uses
        return not spent.times or fight.round >= spent.round + self.recharge

    def what_is_left(self, me: Any) -> str:
        """In a few words, for its button."""
        spent = self.spent_by(me)
        if self.cost == "uses":
            return f"{max(0, self.uses - spent.times)} of {self.uses} left"
        if self.cost == "counter":
            return f"{self.price} {self.counter} of {me.left(self.counter)}"
        return f"once in {self.recharge} rounds" if self.cost == "recharge" else ""

    def status(self, fight: AnyFight, me: AnyFighter) -> str:
        if self.cost == "recharge" and not self.is_ready(fight, me):
            return f"ready in round {self.spent_by(me).round + self.recharge}"
        return self.what_is_left(me)

    def pay(self, table: AnyTable, me: Any) -> None:
        if self.cost == "counter":
            spend(table, me, self.counter, self.price)
        if self.cost in ("uses", "recharge") or self.when == "action":
            times = self.spent_by(me).times + 1
            table.tell(PowerSpent(me.id, Spent(self.name, times, table.fight.round)))

    def announce(self, table: AnyTable, me: Any) -> None:
        """Not where the next line names it anyway, and is all that there is to tell."""
        if not (self.does in ("harm", "heal") and self.is_single):
            table.tell(UsesPower(me.id, self.name))

    def fails(self, table: AnyTable, me: Any, target: Any) -> bool:
        """Whether a rule of the system's own stops it all the same. An override tells why."""
        return False

    def lay(self, table: AnyTable, me: Any, bearer: Any) -> None:
        by_hand = not self.range and me.place == bearer.place
        effects.lay(table, bearer, self.lays, me.id, self.rounds, by_hand=by_hand)

    def would_end(self, bearer: Any) -> bool:
        """Whether a tactic should use it on him. It cannot tell a good spell from a bad one."""
        return bool(self.condition and effects.suffers(bearer, self.condition))

    def end(self, table: AnyTable, bearer: Any) -> None:
        if self.condition:
            effects.lift(table, bearer, self.condition)
        elif laid := [effect for effect in bearer.effects if effect.source]:
            table.tell(EffectEnds(bearer.id, laid[-1]))


def is_power(action: str) -> bool:
    return action.startswith(ACTION)


def power_named(action: str) -> str:
    """Empty for an action that is no power."""
    return action.removeprefix(ACTION) if is_power(action) else ""


def _choice(labels: dict[str, str]) -> dict[str, Any]:
    return {"enum": [*labels], "labels": labels, "default": next(iter(labels))}
