"""A check as the GM words it, in a fight or between fights."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, StringConstraints

from combat.rules.core.errors import FieldError
from combat.rules.core.strict import StrictModel

LONGEST_PURPOSE = 60
Brief = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_PURPOSE)]


class CheckTerms(StrictModel):
    test: Brief = Field(default="", description="One of the system’s checks; by default its first.")
    difficulty: int = Field(default=0, ge=-2, le=2, description="From very easy to very hard.")
    purpose: Brief = ""
    secret: bool = Field(default=False, description="Players learn nothing of it.")
    real_dice: bool = Field(default=False, description="Wait for real dice, whoever makes it.")

    def among(self, checks: Sequence[str]) -> Self:
        """With its test spelled as the system spells it."""
        for test in checks:
            if self.test.casefold() in ("", test.casefold()):
                return self.model_copy(update={"test": test})
        raise FieldError("test", f"Choose from: {', '.join(checks)}.")
