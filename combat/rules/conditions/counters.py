"""Something that a sheet counts: arrows, mana, doses, coin."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator

from combat.rules.core.strict import Name, StrictModel, about

MOST_COUNTERS = 20
MOST_COUNTED = 9_999_999

Count = Annotated[int, Field(ge=0, le=MOST_COUNTED)]
RETURNS = {"never": "Never", "rest": "With rest", "picked_up": "When picked up"}


class Counter(StrictModel):
    name: Name = Field(
        title="Name", examples=["Arrows", "Bolts", "Knives", "Mana", "Doses", "Coin", "Experience"]
    )
    most: Count | None = Field(default=None, title="At most")
    left: Count | None = Field(default=None, title="Has now")
    """None while it is full."""
    returns: Literal["never", "rest", "picked_up"] = Field(
        default="never", title="Comes back", json_schema_extra=about(labels=RETURNS)
    )
    weapon: str = Field(default="", max_length=60, title="Spent by the weapon")
    """Each attack with it spends one."""

    @field_validator("left")
    @classmethod
    def _fits(cls, left: int | None, info: ValidationInfo) -> int | None:
        most = info.data.get("most")
        if left is not None and most is not None and left > most:
            message = f"that is more than the most, which is {most}"
            raise ValueError(message)
        return left

    @field_validator("returns")
    @classmethod
    def _has_a_limit(cls, returns: str, info: ValidationInfo) -> str:
        if returns == "rest" and info.data.get("most", 0) is None:
            message = "rest fills it up, so say what it holds at most"
            raise ValueError(message)
        return returns

    @property
    def count(self) -> int:
        return self.most or 0 if self.left is None else self.left

    def within_limits(self, count: int) -> int:
        return max(0, min(count, MOST_COUNTED if self.most is None else self.most))

    def at(self, count: int) -> Self:
        return self.model_copy(update={"left": self.within_limits(count)})

    def over(self, natural: "Counter") -> "Counter":
        """A sheet's own entry for one that the rules give him, which has only what differs."""
        most = natural.most if self.most is None else self.most
        merged = self.model_copy(update={"most": most, "returns": natural.returns})
        return merged if self.left is None else merged.at(self.left)


def by_name(counters: Iterable[Counter]) -> dict[str, Counter]:
    return {counter.name.casefold(): counter for counter in counters}
