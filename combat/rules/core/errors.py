"""The two ways in which an action is turned down. Each message is a sentence for its user."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(Exception):
    """The action cannot be taken as things stand."""


class FieldError(Refused, ValueError):
    """A value that is not allowed, with the path of its field and, in an answer, its prompt."""

    def __init__(self, field: str, reason: str, *, prompt: str = "") -> None:
        super().__init__(reason)
        self.field, self.prompt = field, prompt


@contextmanager
def fields_within(path: str) -> Iterator[None]:
    """For values that came as one part of a larger request."""
    try:
        yield
    except FieldError as error:
        error.field = f"{path}.{error.field}".rstrip(".")
        raise
