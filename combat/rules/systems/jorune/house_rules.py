"""Jorune's switches: the source's options a to j, and some matters that it leaves open."""

from typing import Any

from pydantic import Field

from combat.rules import HouseRules, Origin, about


def _switch(title: str, description: str, origin: Origin = "source", *, on: bool = True) -> Any:
    return Field(default=on, title=title, description=description, json_schema_extra=about(origin))


class House(HouseRules):
    minimum_strength: bool = _switch(
        "Minimum strength", "Each point of STR short of a weapon’s minimum costs 1 ATT and DEF."
    )
    reach: bool = _switch(
        "Weapon reach",
        "A shorter weapon must close before it can hit, and then cramps the longer one.",
    )
    heavy_hitting: bool = _switch(
        "Heavy hitting", "Give up as much as 5 ATT and DEF before the roll, and add it to damage."
    )
    aiming: bool = _switch(
        "Aiming", "After a hit, take several tries at chosen locations, or miss altogether."
    )
    pulled_blows: bool = _switch("Pulled blows", "Take any amount off the damage before rolling.")
    disarming: bool = _switch("Disarming", "With both hands free, try to take a foe’s weapon.")
    dropped_weapons: bool = _switch(
        "Dropped weapons", "A one-handed weapon falls when its arm takes a lasting wound."
    )
    self_injury: bool = _switch(
        "Hurting yourself", "A punch or kick whose damage is below 0 wounds the one who dealt it."
    )
    chinks: bool = _switch(
        "Chinks in the armour", "A natural 10 for damage may be rolled again, ignoring armour."
    )
    playing_for_time: bool = _switch(
        "Playing for time", "Give up the attack to double the weapon’s DEF figure."
    )
    outnumbered_lowers_attack: bool = _switch(
        "Outnumbered lowers ATT", "Each extra foe costs 2 ATT as well as 2 DEF.", "house", on=False
    )
    other_hand: bool = _switch(
        "The other hand",
        "With the weapon arm useless, a one-handed weapon can take the shield’s place, at −3 ATT "
        "and DEF.",
        "house",
    )
    self_injury_counts_weapon: bool = _switch(
        "Fist and Kick figures count towards hurting yourself",
        "A punch of 1 against steel plate comes back as 7. Without this it is 5, as in the "
        "author’s example.",
    )
    self_injury_counts_strength: bool = _switch(
        "Strength counts towards hurting yourself",
        "The strong are a little less likely to hurt themselves, and the weak more so.",
    )


OPTIONS = (
    "minimum_strength",
    "reach",
    "heavy_hitting",
    "aiming",
    "pulled_blows",
    "disarming",
    "dropped_weapons",
    "self_injury",
    "chinks",
    "playing_for_time",
)
PRESETS: dict[str, dict[str, bool]] = {"Fast": dict.fromkeys(OPTIONS, False), "Full": {}}
