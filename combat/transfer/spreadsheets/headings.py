"""Guesses which row of a table has its headings, and which field a heading means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from combat.transfer.spreadsheets.tables import HEADER_WITHIN, Grid, filled_in, plain

NAME, KIND = "Name", "Kind"
OTHER_NAMES = {
    NAME: "monster, creature, foe, enemy, npc, item, item name, monster name, weapon name, names, "
    "nom, nombre, nome, naam, navn, namn, nimi, nazwa, název, név, имя, название",
    "Hit points": "hp, hits, health",
    "Hit dice": "hd, hit die",
    "Armour class": "ac, armor class",
    "Attack bonus": "attack, atk, to hit, to hit bonus, hit bonus, attack mod, attack modifier, ab",
    "Initiative": "init, initiative bonus",
    "Health": "hp, hit points",
    "Strength": "str",
    "Agility": "agl, agi",
    "Fortitude": "fort",
    "Psyche": "psy",
    "Damage": "dmg, damage dice",
    "Damage die": "damage, dmg, dice",
    "Damage resistance": "dr",
    "Armour": "armor",
    "DEF": "defense",
    "Defence modifier": "defense, def",
    "Attack modifier": "att",
}


def header_row_of(table: Grid) -> int:
    """Counted from 1. It is 0 if the table seems to have no headings."""
    if table.row_with_name:
        return table.row_with_name
    widths = [filled_in(line) for line in table.lines[:HEADER_WITHIN]]
    widest = max(widths, default=0)
    for number, width in enumerate(widths, 1):
        if 2 * width > widest:  # What is narrower is a title.
            line = table.lines[number - 1]
            is_data = width == 1 or any(re.match(r"[-+]?d?\d", text) for text in line)
            return 0 if is_data and not also_known_as(line[0], [NAME]) else number
    return 0


def also_known_as(heading: str, titles: Sequence[str]) -> str:
    known = (title for title in titles if title in OTHER_NAMES)
    return next((t for t in known if plain(heading) in map(plain, OTHER_NAMES[t].split(","))), "")


def misspelt(heading: str, titles: Sequence[str]) -> str:
    by_plain = {plain(title): title for title in titles}
    return next(
        (by_plain[near] for near in get_close_matches(plain(heading), by_plain, 1, 0.8)), ""
    )


def first_part_of(heading: str, titles: Sequence[str]) -> str:
    """As “Armour: Head” is of “Armour”."""
    return next((t for t in titles if plain(t.partition(":")[0]) == plain(heading)), "")
