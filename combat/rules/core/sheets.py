"""What a system declares once, as Pydantic models: its sheet, its items and its house rules."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from operator import not_
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    field_validator,
)
from pydantic.json_schema import SkipJsonSchema

from combat.rules.conditions.condition import MOST_CONDITIONS, MOST_EFFECTS, Condition
from combat.rules.conditions.counters import MOST_COUNTERS, Counter, by_name
from combat.rules.core.strict import Name, Origin, StrictModel, about
from combat.rules.core.workings import Explained, summed

if TYPE_CHECKING:
    from combat.rules.powers.power import Power

MOST_FINDINGS = 10_000


class HouseRules(StrictModel):
    """A campaign's switches. Each has a default, a title, a description and an origin."""

    conditions: SkipJsonSchema[
        Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)] | None
    ] = Field(default=None, exclude_if=lambda conditions: conditions is None)
    """The campaign's list, unless that is its system's stock. It is no switch, and GMs' alone."""

    def with_conditions(self, conditions: tuple[Condition, ...] | None) -> Self:
        return self.model_copy(update={"conditions": conditions})


class Item(StrictModel):
    """Something in an armoury. Each subclass adds a literal `kind`, and its figures.

    One that is used with a skill has a field `skill`, which is empty for a skill of its own name.
    """

    name: Name = Field(title="Name")

    @property
    def is_natural(self) -> bool:
        """Whether it is part of whoever has it, so that nobody can take it from him."""
        return False

    @property
    def as_power(self) -> "Power | None":
        """What it lets its owner do, if it is a power or a shorter way to write one."""
        return None

    def listed(self, origin: Origin, link: str = "") -> "Listing":
        """For a catalogue, with where its figures come from."""
        return Listing(self, origin, link)

    @property
    def skill_used(self) -> str:
        """Empty for a kind that needs none."""
        skill: str | None = getattr(self, "skill", None)
        return "" if skill is None else skill.strip() or self.name


class BodilyItem(Item):
    """Of a kind that a creature can be born with."""

    natural: bool = Field(
        default=False,
        title="Natural",
        description="Part of its owner, like a bite or a hide. It is never loot.",
        json_schema_extra=about("house", rare=True),
    )

    @property
    def is_natural(self) -> bool:
        return self.natural


ItemT = TypeVar("ItemT", bound=Item)
T = TypeVar("T")


@dataclass(frozen=True)
class Anatomy:
    """Where a sheet names its own hit locations. A path goes through lists: `locations.name`."""

    names: str
    key: Callable[[str], str]
    """From a location's name, the key under which wounds and armour are kept."""
    references: tuple[str, ...] = ()
    """The paths of other fields that hold a location's name."""


class Sheet(StrictModel):
    """A character's figures and gear. Every field has a default.

    Gear in use sits in the fields that `System.slots` names; the rest is in a list, `carried`.
    Figures that follow from the sheet are cached properties, so a changed sheet is validated
    afresh and never made with `model_copy`.
    """

    innate: ClassVar[tuple[Item, ...]] = ()
    """What everyone can fight with, such as bare hands. The rules read each through `own`."""
    anatomy: ClassVar[Anatomy | None] = None

    innate_versions: SkipJsonSchema[dict[Name, dict[str, Any]]] = Field(default={}, exclude_if=not_)
    """The campaign's edits of what is `innate`, by the catalogue's name for each."""
    skill_aliases: SkipJsonSchema[dict[Name, Name]] = Field(
        default={}, max_length=60, exclude_if=not_
    )
    """For a skill that he has renamed, the name that weapons know it by, and then his own."""

    pace: Annotated[int, Field(ge=0, le=16)] | None = Field(
        default=None,
        title="Pace",
        description="Steps a round on a field. Leave empty for the usual.",
        json_schema_extra=about("house", rare=True),
        exclude_if=lambda pace: pace is None,
    )
    counters: tuple[Counter, ...] = Field(
        default=(),
        max_length=MOST_COUNTERS,
        title="Counters",
        description="Arrows, mana, coin or anything else to keep count of.",
        json_schema_extra=about("house", rare=True),
        exclude_if=not_,
    )
    conditions: tuple[Name, ...] = Field(
        default=(),
        max_length=MOST_EFFECTS,
        title="Conditions",
        description="Those of the campaign’s list that he starts a fight under.",
        json_schema_extra=about("house", unasked=True),
        exclude_if=not_,
    )

    @field_validator("counters")
    @classmethod
    def _are_named_apart(cls, counters: tuple[Counter, ...]) -> tuple[Counter, ...]:
        if len(by_name(counters)) < len(counters):
            message = "two counters have the same name"
            raise ValueError(message)
        return counters

    boss: bool = Field(
        default=False,
        title="Boss",
        description="His token is larger, and “Play my fighters” stops at his turn.",
        json_schema_extra=about(rare=True),
        exclude_if=not_,
    )
    retinue: dict[Name, Annotated[int, Field(ge=1, le=99)]] = Field(
        default={},
        max_length=20,
        title="Retinue",
        description="Foes of the bestiary who come with him, and how many of each.",
        json_schema_extra=about(rare=True, counts_if={"boss": [True]}),
        exclude_if=not_,
    )

    @field_validator("innate_versions")
    @classmethod
    def _are_innate(cls, versions: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        kinds = {item.name: type(item) for item in cls.innate}
        if strange := versions.keys() - kinds.keys():
            message = f"“{min(strange)}” is not something that everyone has"
            raise ValueError(message)
        return {name: kinds[name].model_validate(v).model_dump() for name, v in versions.items()}

    @cached_property
    def digest(self) -> str:
        """A name for these exact figures, under which a fight stores them once."""
        return blake2b(self.model_dump_json().encode(), digest_size=10).hexdigest()

    @staticmethod
    def total(label: str, /, **terms: int) -> Explained:
        """A figure that follows from the sheet, to be worked out once and used as a term."""
        return summed(label, 0, terms)

    def changed(self, **fields: Any) -> Self:
        return self.model_validate(self.model_dump() | fields)

    def own(self, item: ItemT) -> ItemT:
        """One of `innate` with the name and figures that his campaign gives it."""
        version: ItemT = self._innate_versions.get(item.name, item)
        return version

    @cached_property
    def _innate_versions(self) -> dict[str, Any]:
        edited = [item for item in self.innate if item.name in self.innate_versions]
        return {i.name: i.model_validate(self.innate_versions[i.name]) for i in edited}

    def with_innate(self, versions: Mapping[str, Item]) -> Self:
        """With a campaign's versions of what is `innate`, also wherever one is in use."""
        edited = [item for item in self.innate if versions.get(item.name, item) != item]
        if not edited:
            return self
        in_use = {field: versions[held.name] for field, held in self if held in edited}
        dumped = {item.name: versions[item.name].model_dump() for item in edited}
        return self.changed(innate_versions=dumped, **in_use)

    def is_innate(self, item: Item) -> bool:
        return item in self._innate_by_name.get(item.name, ())

    @cached_property
    def _innate_by_name(self) -> dict[str, list[Item]]:
        """Comparing items is slow, so only those of one name are compared."""
        every = [version for each in self.innate for version in (each, self.own(each))]
        return {one.name: [item for item in every if item.name == one.name] for one in every}

    def by_skill(self, values: Mapping[str, T]) -> dict[str, T]:
        """Points or the like, under each casefolded name that a weapon may know their skill by."""
        named = {name.casefold(): value for name, value in values.items()}
        aliases = {old.casefold(): new.casefold() for old, new in self.skill_aliases.items()}
        return {old: named[new] for old, new in aliases.items() if new in named} | named

    def ammunition_for(self, weapon: str) -> list[Counter]:
        return [c for c in self.counters if c.weapon and c.weapon.casefold() == weapon.casefold()]

    def in_slot(self, path: str) -> Item | None:
        field, _, key = path.partition(".")
        item: Item | None = getattr(self, field).get(key) if key else getattr(self, field)
        return item

    def usual(self, path: str) -> Item | None:
        """What he uses when he has nothing in a slot, such as his bare hands."""
        field, _, key = path.partition(".")
        item: Item | None = None if key else type(self).model_fields[field].default
        return item and self.own(item)

    def equipping(self, path: str, item: Item | None) -> Self:
        """With the item in a slot: one that he carries, or else a new one.

        What was there is put away, unless everyone has one.
        """
        there, item = self.in_slot(path), item or self.usual(path)
        if item == there:
            return self
        put_away = [there] if there and not self.is_innate(there) else []
        field, _, key = path.partition(".")
        filled = getattr(self, field) | {key: item} if key else item
        return self.changed(**{field: filled}, carried=[*self._carried_less(item), *put_away])

    def wielding(self, weapon: Item) -> Self:
        return self.equipping("weapon", weapon)

    @property
    def pack(self) -> tuple[Item, ...]:
        """What is `carried`, for code that knows no system."""
        carried: tuple[Item, ...] = vars(self)["carried"]
        return carried

    @cached_property
    def powers(self) -> dict[str, "Power"]:
        return {power.name: power for item in self.pack if (power := item.as_power)}

    @cached_property
    def has_triggers(self) -> bool:
        """Whether any of his powers is used without being chosen."""
        return any(power.when != "action" for power in self.powers.values())

    def powers_at(self, when: str) -> list["Power"]:
        return self._powers_by_time.get(when, [])

    @cached_property
    def _powers_by_time(self) -> dict[str, list["Power"]]:
        powers = self.powers.values()
        return {one.when: [p for p in powers if p.when == one.when] for one in powers}

    def findings(self, house: HouseRules) -> dict[Hashable, Any]:
        """Where tactics and wits keep what they have worked out of him under these house rules."""
        under, known = self._findings[0]
        if under is not house or len(known) > MOST_FINDINGS:
            known = known if under == house and len(known) <= MOST_FINDINGS else {}
            self._findings[0] = house, known
        return known

    @cached_property
    def _findings(self) -> list[tuple[HouseRules | None, dict[Hashable, Any]]]:
        """A list of one, since a sheet is frozen."""
        return [(None, {})]

    def carrying(self, item: Item) -> Self:
        return self.changed(carried=[*self.pack, item])

    def dropping(self, item: Item) -> Self:
        """Without one of those that he carries."""
        return self.changed(carried=self._carried_less(item))

    def without(self, *names: str) -> Self:
        """With one thing fewer carried for each name."""
        return self.changed(carried=without(self.pack, *names))

    def _carried_less(self, item: Item | None) -> list[Item]:
        carried = list(self.pack)
        if item in carried:
            carried.remove(item)
        return carried


def first_of_each_name(kind: type[ItemT], items: Iterable[Item]) -> dict[str, ItemT]:
    """Those of one kind, by name."""
    found: dict[str, ItemT] = {}
    for item in items:
        if isinstance(item, kind):
            found.setdefault(item.name, item)
    return found


def without(items: Iterable[ItemT], *names: str) -> list[ItemT]:
    """The items, less one for each name."""
    left = list(items)
    for name in names:
        if found := [item for item in left if item.name == name]:
            left.remove(found[0])
    return left


@dataclass(frozen=True)
class Slot:
    """A place on a sheet for one item: `weapon`, or `armour.head` for a key within a field."""

    path: str
    label: str
    kind: str


@dataclass(frozen=True)
class Listing:
    item: Item
    origin: Origin
    link: str = ""


class Catalogue:
    """The items that a system comes with."""

    def __init__(self, *listings: Listing) -> None:
        self._listings = {listing.item.name.casefold(): listing for listing in listings}

    def __iter__(self) -> Iterator[Listing]:
        return iter(self._listings.values())

    def find(self, name: str) -> Listing | None:
        return self._listings.get(name.strip().casefold())

    def by_name(self, *kinds: type[Item]) -> BeforeValidator:
        """Lets a sheet's field take a catalogue name, in any letter case, in place of an item."""

        def look_up(value: object) -> object:
            if not isinstance(value, str):
                return value
            listing = self.find(value)
            if listing is None or not isinstance(listing.item, kinds):
                wanted = " or ".join(kind.__name__.lower() for kind in kinds)
                message = f"there is no {wanted} called “{value}” in the catalogue"
                raise ValueError(message)
            return listing.item

        return BeforeValidator(look_up)
