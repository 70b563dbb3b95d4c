"""How names are searched for and put in order, alike in Python, SQLite and PostgreSQL."""

import re
import unicodedata
from typing import Any

from anyascii import anyascii
from django.db import models


def searchable(text: str) -> str:
    """Without case or accents, so that "ogremoch" is part of "Ogrémoch the Old"."""
    return anyascii(unicodedata.normalize("NFKC", text).casefold()).lower()


def sort_key(name: str) -> str:
    """Puts Élan before Goblin 2, and him before Goblin 10."""
    return re.sub(r"0*([0-9]+)", lambda number: f"{len(number[1]):03}{number[1]}", searchable(name))


class DerivedText(models.TextField):
    """Worked out from other fields as a row is saved, also in bulk.

    A save with `update_fields` must name it beside those that it comes from.
    """

    def __init__(self, *sources: str, **options: Any) -> None:
        self.sources = sources
        options.update(editable=False, default="")
        super().__init__(**options)

    def deconstruct(self) -> Any:
        name, path, _, options = super().deconstruct()
        return name, path, self.sources, options

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        value = self.derive("\n".join(getattr(model_instance, name) for name in self.sources))
        setattr(model_instance, self.attname, value)
        return value

    def derive(self, text: str) -> str:
        raise NotImplementedError


class SearchText(DerivedText):
    """Filter it with `__contains=searchable(words)`."""

    def derive(self, text: str) -> str:
        return searchable(text)


class SortKey(DerivedText):
    def derive(self, text: str) -> str:
        # In hexadecimal, since PostgreSQL's collations pass over spaces and punctuation.
        return sort_key(text).encode().hex()
