"""In format 1 an effect had only a moment at which it ended. Now it counts its bearer's turns.

All else that is new in format 2 has a default.
"""

from typing import Any

Json = dict[str, Any]


def count_turns_of_effects(part: str, value: Any) -> None:
    if part == "snapshot":
        for bearer in value["combatants"].values():
            for effect in bearer["effects"]:
                effect.setdefault("turns", _turns_left(effect, bearer["id"], value))
    elif part == "event" and value["kind"] == "effect_begins":
        value["fields"]["effect"].setdefault("turns", value["fields"]["rounds"])
    elif part == "record":
        _match_endings(value)


def _turns_left(effect: Json, bearer: int, moment: Json) -> int | None:
    if effect["ends"] is None:
        return None
    has_gone = moment["queue"] is not None and bearer not in moment["queue"]
    first = moment["round"] + 1 if has_gone else moment["round"]
    after = effect["after"]
    goes_before_it_ends = after and _place(bearer, moment) <= _place(after, moment)
    last: int = effect["ends"] if goes_before_it_ends else effect["ends"] - 1
    return len(range(first, last + 1))


def _place(who: int, moment: Json) -> tuple[int, ...]:
    """In the order of turns. That of those who have gone was not stored, so it is judged."""
    if who in (moment["queue"] or ()):
        return 2, moment["queue"].index(who)
    if who == moment["acted"]:
        return (1,)
    fighter = moment["combatants"][str(who)]
    return 0, -fighter["initiative"], -fighter["lot"]


def _match_endings(record: Json) -> None:
    """An exchange is replayed, and an ending removes only the effect that it equals."""
    borne = [(c["id"], e) for c in record["start"]["combatants"].values() for e in c["effects"]]
    for event in record["exchange"]["told"].values():
        who, effect = event["fields"]["who"], event["fields"].get("effect")
        if event["kind"] == "effect_begins":
            borne.append((who, effect))
        elif event["kind"] == "effect_ends":
            for bearer, own in borne:
                if bearer == who and effect.items() <= own.items():
                    effect.update(own)
