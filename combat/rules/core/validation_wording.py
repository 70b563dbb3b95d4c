"""Pydantic's errors in plain words: as a sentence beside a field, or as a clause about JSON."""

import json
from collections.abc import Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

SENTENCES = {
    "missing": "Fill this in.",
    "string_too_short": "Fill this in.",
    "string_pattern_mismatch": "This is not written in the form that the rules use.",
    "too_short": "Give at least {min_length}.",
    "too_long": "There is room for {max_length} at most.",
}
CLAUSES = {
    "extra_forbidden": "unknown key",
    "unexpected_keyword_argument": "unknown key",
    "missing": "this key is needed",
    "model_type": "should be an object",
    "dataclass_type": "should be an object",
    "dict_type": "should be an object",
    "tuple_type": "should be a list",
}


def in_plain_words(error: ErrorDetails) -> str:
    words = _words(error, SENTENCES).replace("Input should", "This should").replace("_", " ")
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def first_in_plain_words(failure: ValidationError) -> str:
    return in_plain_words(failure.errors()[0])


def as_a_clause(error: ErrorDetails) -> str:
    """It follows the place of the fault, and quotes a value that is not plainly seen there."""
    words = _words(error, CLAUSES).removeprefix("Input ")
    if error["type"] in (*CLAUSES, "value_error") or isinstance(error["input"], dict | list):
        return words
    return f"{words}, not {quoted(error['input'])}"


def quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:80]


def _words(error: ErrorDetails, own_wording: Mapping[str, str]) -> str:
    if error["type"] in own_wording:
        return own_wording[error["type"]].format(**error.get("ctx", {}))
    return error["msg"].removeprefix("Value error, ")
