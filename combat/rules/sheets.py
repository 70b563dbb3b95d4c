"""What a system declares once, as Pydantic models: its sheet, its items and its house rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

Origin = Literal["source", "author", "house"]
"""In the game's text, published elsewhere by its author, or ours because play needs it."""

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


def about(
    origin: Origin | None = None,
    *,
    link: str = "",
    labels: Mapping[Any, str] | None = None,
    rare: bool = False,
    counts_if: Mapping[str, list[str]] | None = None,
) -> dict[str, Any]:
    """What forms say about a field, for its `json_schema_extra`.

    `labels` words the values of a choice. A `rare` field, such as an override, is folded away.
    `counts_if` gives the values of other fields without which a summary leaves this one out.
    """
    worded = {str(value): label for value, label in (labels or {}).items()}
    notes = {"origin": origin, "link": link, "labels": worded, "rare": rare, "counts_if": counts_if}
    return {key: note for key, note in notes.items() if note}


class Declared(BaseModel):
    """Fixed once made, and strict about keys, so that a misspelt one is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class HouseRules(Declared):
    """A campaign's switches. Each has a default, a title, a description and an origin."""


class Item(Declared):
    """Something in an armoury. Each subclass adds a literal `kind`, and its figures."""

    name: Name = Field(title="Name")

    @property
    def is_natural(self) -> bool:
        """Whether it is part of whoever has it, so that nobody can take it from him."""
        return False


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


class Sheet(Declared):
    """A character's figures and gear. Every field has a default.

    Gear in use sits in the fields that `System.slots` names; the rest is in a list, `carried`.
    Figures that follow from the sheet are cached properties, so a changed sheet is validated
    afresh and never made with `model_copy`.
    """

    @cached_property
    def digest(self) -> str:
        """A name for these exact figures, under which a fight stores them once."""
        return blake2b(self.model_dump_json().encode(), digest_size=10).hexdigest()

    def changed(self, **fields: Any) -> Self:
        return self.model_validate(self.model_dump() | fields)

    def wielding(self, weapon: Item, *natural: Item) -> Self:
        """The sheet with this weapon in hand, and the last one put away unless it is natural."""
        own = dict(self)
        if weapon == own["weapon"]:
            return self
        put_away = [] if own["weapon"] in natural else [own["weapon"]]
        carried = [*without(own["carried"], weapon.name), *put_away]
        return self.changed(weapon=weapon, carried=carried)


ItemT = TypeVar("ItemT", bound=Item)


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
