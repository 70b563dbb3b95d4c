"""Forms for what several people can edit, so that no save undoes another without a word."""

import json
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from django.http import QueryDict

from characters.forms.schema import Notes
from characters.forms.schema_form import SchemaForm
from characters.forms.summary import Line, summary


def fingerprint(seen: object) -> str:
    """Sent with a form, to tell whether what it showed has changed since."""
    return blake2b(json.dumps(seen, sort_keys=True).encode(), digest_size=8).hexdigest()


def crossing(theirs: Iterable[Line]) -> str:
    """The warning, given the stored values that saving would replace. With none, it is empty."""
    listed = "; ".join(f"{line.label} “{line.words}”" for line in theirs)
    return listed and (
        f"Someone else changed this while you had it open. It now has: {listed}. "
        "Nothing of yours is saved yet. Save again to put yours in its place."
    )


class SharedForm:
    """Declared forms that are saved together. Their page posts `seen` back with them."""

    def __init__(self, data: QueryDict | None, *, is_new: bool = False) -> None:
        self.data = data
        self.parts: list[SchemaForm[Any]] = []
        self._is_new = is_new
        self._pointed_out = False
        self._stored: list[tuple[type, dict[str, Any], Notes | None]] = []

    def add(self, declared: type, stored: dict[str, Any], **options: Any) -> SchemaForm[Any]:
        self._stored.append((declared, stored, options.get("notes")))
        self.parts.append(SchemaForm(declared, data=self.data, initial=stored, **options))
        return self.parts[-1]

    @property
    def seen(self) -> str:
        """Until a change by someone else has been pointed out, it stays as it was sent."""
        if self.data is not None and not self._pointed_out:
            return str(self.data.get("seen", ""))
        return fingerprint([stored for _, stored, _ in self._stored])

    def may_be_saved(self) -> bool:
        """Whether it is valid and undoes nothing unseen. Ask with what it edits locked."""
        if not all(part.is_valid() for part in self.parts):
            return False
        sent, self._pointed_out = self.seen, True
        if not self._is_new and sent != self.seen and (warning := crossing(self._theirs())):
            self.parts[0].add_error("", warning)
        return self.parts[0].is_valid()

    def _theirs(self) -> Iterable[Line]:
        for (declared, stored, notes), part in zip(self._stored, self.parts, strict=True):
            mine = summary(declared, part.values, notes=notes)
            for key, line in summary(declared, stored, notes=notes).items():
                if key in part.root.fields and line.words != mine[key].words:
                    yield line
