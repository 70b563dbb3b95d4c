"""Morale and brawls in our own words, for every system's rules page."""

from combat.rules.core.reference import Section

MORALE = Section(
    "morale-and-brawls",
    "Morale and brawls",
    [
        "The GM can mark foes to break when their leader is out of the fight, or when half of "
        "their side is. The GM then says whether they flee, yield or fight on. One who cannot get "
        "away yields.",
        "In a brawl, blows are pulled. They put a fighter out, and do not kill.",
    ],
    origin="house",
)
