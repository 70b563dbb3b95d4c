"""Reads the answers out of a posted form. The prompts themselves judge whether they are legal."""

from typing import Any

from django.http import QueryDict

from combat.rules.prompts.controls import Values


def read_answers(form: QueryDict) -> dict[str, Values]:
    """Each prompt's id is posted as `SLOT`, in the list `slots`; its values as `SLOT.NAME.TYPE`."""
    answers: dict[str, Values] = {slot: {} for slot in form.getlist("slots")}
    for key, given in form.lists():
        slot, _, rest = key.partition(".")
        name, _, kind = rest.partition(".")
        if kind and slot in answers:
            _put(answers[slot], name, kind, [text.strip() for text in given])
    return {id_: answers[slot] for id_, slot in slots_in(form).items()}


def slots_in(form: QueryDict) -> dict[str, str]:
    """By prompt id. A crowd's row has one slot for all of their prompts."""
    return {id_: slot for slot in form.getlist("slots") for id_ in form.get(slot, "").split()}


def _put(values: Values, name: str, kind: str, given: list[str]) -> None:
    kind, _, part = kind.partition(".")
    if kind == "pick":
        # A crowd's row leaves a choice blank for each to make in his own way.
        values.update({name: given[-1]} if given[-1] else {})
    elif kind == "several":
        values[name] = [text for text in given if text]
    elif kind == "words":
        values[name] = given[-1]
    elif kind == "tick":
        values[name] = given[-1] == "on"
    elif kind == "number" and (given[-1] or part != "optional"):
        values[name] = _number(given[-1])
    elif kind == "split" and isinstance(values.setdefault(name, {}), dict):
        values[name][part] = _number(given[-1] or "0")
    elif kind == "faces" and isinstance(values.setdefault(name, []), list):
        values[name] += [_number(text) for text in given]


def _number(text: str) -> Any:
    """What is no number is passed on as it is, for its control to refuse in its own words."""
    try:
        return int(text)
    except ValueError:
        return text
