"""A cover name hides what a fighter is, and so his natural weapons and the shape of his body."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from combat.rules.core.display import Appearance
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Item, Sheet
from combat.rules.prompts.controls import Option, alias

UNARMED, ARMOUR, POWER, HITS, BODY = "Unarmed", "Armour", "a power", "hits", "body"
ORDINARY_PLACES = {"head", "body", "torso", "left arm", "right arm", "left leg", "right leg"}
PLACE_FIELDS = ("location", "place")


class Veil:
    """Puts plain words in place of those that would give one fighter away."""

    def __init__(self, fighter: AnyFighter, sheets: Iterable[Sheet]) -> None:
        """`sheets` are all that the fight has held, since the log outlives a change of his."""
        self._weapons = {
            word.casefold(): plain for sheet in sheets for word, plain in _telltales(sheet)
        }
        body = fighter.appearance().body
        self._odd = {part.key: part.label for part in body if not _is_ordinary(part.label)}
        self._plain = self._weapons | {label.casefold(): BODY for label in self._odd.values()}
        longest_first = "|".join(map(re.escape, sorted(self._plain, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)(?:{longest_first or '(?!)'})(?!\w)", re.IGNORECASE)

    def words(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._plain.get(found[0].casefold(), ""), text)

    def look(self, appearance: Appearance) -> Appearance:
        holds = self.words(appearance.holds)
        signs = [self.words(sign) for sign in appearance.signs]
        holds = UNARMED if holds.startswith(UNARMED) else holds
        return replace(appearance, holds=holds, signs=signs, body=())

    def deed(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The fields of an event that he brought about."""
        return {
            name: self._weapons.get(value.casefold(), value)
            if isinstance(value, str) and name not in PLACE_FIELDS
            else value
            for name, value in fields.items()
        }

    def locations(self, options: list[Option]) -> tuple[list[Option], dict[object, str]]:
        """His hit locations as options, and the value that stands for each odd one."""
        veiled: list[Option] = []
        aliases: dict[object, str] = {}
        for place, option in enumerate(options, 1):
            if option.value in self._odd:
                aliases[option.value] = alias(place)
                veiled.append(replace(option, value=alias(place), label=f"Part {len(aliases)}"))
            else:
                veiled.append(option)
        return veiled, aliases


def without_odd_places(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of an event that befell someone under a cover name."""
    plain = dict(fields)
    for name, value in fields.items():
        if isinstance(value, dict):
            plain[name] = without_odd_places(value)
        elif name in PLACE_FIELDS and isinstance(value, str) and value and not _is_ordinary(value):
            plain[name] = BODY
    return plain


def _is_ordinary(place: str) -> bool:
    return place.replace("_", " ").casefold() in ORDINARY_PLACES


def _telltales(thing: object) -> Iterator[tuple[str, str]]:
    """Each natural item or attack within a sheet, and its verb, with the plain word for it."""
    if isinstance(thing, BaseModel):
        fields = dict(thing)
        # What has a verb and is no item is a creature's own attack.
        if thing.is_natural if isinstance(thing, Item) else "verb" in fields:
            plain = UNARMED if fields.get("kind", "weapon") == "weapon" else ARMOUR
            yield fields["name"], POWER if isinstance(thing, Item) and thing.as_power else plain
            if "verb" in fields:
                yield fields["verb"], HITS
        thing = {name: fields[name] for name in type(thing).model_fields}
    if isinstance(thing, dict | list | tuple):
        for part in thing.values() if isinstance(thing, dict) else thing:
            yield from _telltales(part)
