"""What the API's requests and replies have in common."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from characters.common.requests import LONGEST_SEARCH
from characters.forms.concurrent_edits import fingerprint
from combat.rules.core.errors import Refused
from combat.rules.core.strict import StrictModel

T = TypeVar("T")
RowT = TypeVar("RowT")

LARGEST_NUMBER = 2**53
"""Past this, many JSON readers lose digits."""

Id = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]
Words = Annotated[
    str, Field(max_length=LONGEST_SEARCH), AfterValidator(lambda q: q.replace("\0", "").strip())
]
"""To search for."""


def by_system(part: str, description: str = "") -> Any:
    """For a field whose schema is the campaign's system's."""
    where = f"Its schema is the system’s `{part}`."
    return Field(
        default_factory=dict,
        description=f"{description} {where}".strip(),
        json_schema_extra={"x-system-schema": part},
    )


def file_of(*content_types: str) -> dict[str, Any]:
    """The `extra` of an operation that replies with a file."""
    return {"responses": {200: {"content": {each: {"schema": {}} for each in content_types}}}}


class Fault(BaseModel):
    detail: str
    field: str = Field(default="", description="The field or control at fault, if there is one.")
    prompt: str = Field(default="", description="The prompt that the control belongs to.")


def _without_defaults(schema: dict[str, Any]) -> None:
    schema["description"] = "Only what is given changes."
    for field in schema["properties"].values():
        field.pop("default", None)


class Patch(StrictModel):
    """The body of a PATCH. Its defaults only make its fields optional."""

    model_config = ConfigDict(json_schema_extra=_without_defaults)

    def given(self, *names: str) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True, include=set(names) or None)


class Guarded(Patch):
    revision: Id | None = Field(default=None, description="Refuse if it is no longer at this.")

    def check(self, revision: int) -> None:
        if self.revision not in (None, revision):
            raise Refused("Someone else has changed it since that revision. Read it again.")


def revision_of(content: object) -> int:
    """For what keeps no count of its changes. It is an `Id`, like those that do."""
    return int(fingerprint(content), 16) % LARGEST_NUMBER + 1


class Paging(BaseModel):
    limit: int = Field(default=50, ge=1, le=200)
    offset: int = Field(default=0, ge=0, le=LARGEST_NUMBER)


class Page(BaseModel, Generic[T]):
    items: list[T]
    count: int = Field(description="How many there are on all pages together.")


def paged(
    rows: Sequence[RowT] | QuerySet[Model, RowT], paging: Paging, describe: Callable[[RowT], T]
) -> Page[T]:
    shown = rows[paging.offset : paging.offset + paging.limit]
    count = len(rows) if isinstance(rows, Sequence) else rows.count()
    return Page(items=[describe(row) for row in shown], count=count)
