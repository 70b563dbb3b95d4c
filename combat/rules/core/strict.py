"""What every declared model is made with: strict fields, names, and notes for its form."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints

Origin = Literal["source", "author", "house"]
"""In the game's text, published elsewhere by its author, or ours because play needs it."""

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


def about(
    origin: Origin | None = None,
    *,
    link: str = "",
    labels: Mapping[Any, str] | None = None,
    rare: bool = False,
    unasked: bool = False,
    counts_if: Mapping[str, list[Any]] | None = None,
) -> dict[str, Any]:
    """What forms say about a field, for its `json_schema_extra`.

    `labels` words the values of a choice. A `rare` field, such as an override, is folded away.
    An `unasked` one is in no form, as it has another home: a state's weapon in hand is gear.
    `counts_if` gives the values of other fields without which this one is not shown.
    """
    worded = {str(value): label for value, label in (labels or {}).items()}
    notes = {"origin": origin, "link": link, "labels": worded, "rare": rare, "counts_if": counts_if}
    notes["unasked"] = unasked
    return {key: note for key, note in notes.items() if note}


class StrictModel(BaseModel):
    """Fixed once made, and strict about keys, so that a misspelt one is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
