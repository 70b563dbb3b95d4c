"""What people write in a cell is read as they meant it, or refused."""

import pytest
from openpyxl import Workbook

from characters.roster.characters import create_character
from combat.transfer.spreadsheets.plans import SPREADSHEET_FORMATS
from combat.transfer.spreadsheets.workbook import workbook_of
from tests.transfer.spreadsheets import carry_out, preview, saved

DIE = ("chimera", "armoury", "Damage die")
RANGED = ("chimera", "armoury", "Ranged")
POINTS = ("therion", "bestiary", "Hit points")
CHANCE = ("therion", "bestiary", "Base chance to hit (%)")
SKILLS = ("jorune", "bestiary", "Skills")
HAND = ("jorune", "bestiary", "Weapon hand")


@pytest.fixture
def read(make_campaign):
    """What each cell of a column comes to, or else its faults."""

    def read(column, cells):
        system, key, title = column
        campaign = make_campaign(system)
        for cell in cells:
            plan = preview(campaign, key, f'Name,Kind,"{title}"\nX,weapon,"{cell}"'.encode())
            yield cell, [fault.cause for fault in plan.faults] or plan.changes[0].after[title]

    return lambda column, cells: dict(read(column, cells))


@pytest.mark.parametrize(
    ("column", "meanings"),
    [
        (DIE, {"d8": "8", "1d4 ": "4", "1D10": "10", "12": "12", "20.0": "20"}),
        (RANGED, {"melee": "No", "Ranged": "Yes", "missile": "Yes", "yes": "Yes"}),
        (("therion", "armoury", "Ranged or thrown"), {"Melee": "No", "thrown": "Yes"}),
        (POINTS, {"22 (4d8+4)": "22", "9(2d6 + 2)": "9", "２２": "22"}),  # noqa: RUF001
        (CHANCE, {"45%": "45", "45 %": "45"}),
        (SKILLS, {"Sword 8": "Sword: 8", "Two-hander: 8": "Two-hander: 8"}),
        (("jorune", "armoury", "Used"), {"two-hands": "In both hands", "as a kick.": "As a kick"}),
    ],
)
def test_what_is_meant(read, column, meanings):
    assert read(column, meanings) == meanings


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        (DIE, ["1-2", "1.2", "1/2", "1 2", "2-0", "-4", "4+", "<4", "1²", "2d6", "d8+1", "d7"]),
        (DIE, ["4 (1d8)", "1\v2"]),
        (POINTS, ["2²", "1½", "2-3", "4d8+4", "22 (30)", "22 (hurt)", "20%"]),
        (("chimera", "armoury", "Natural"), ["melee", "ranged"]),
        (SKILLS, ["Sword - 8"]),
        (HAND, ["left?", "-left", "left/right"]),
    ],
)
def test_what_would_change_its_value_is_refused_and_quoted(read, column, cells):
    for cell, causes in read(column, cells).items():
        assert isinstance(causes, list), cell
        assert "“" + cell.replace("\v", "\n") + "”" in causes[0]


@pytest.mark.parametrize("column", [DIE, RANGED, POINTS, SKILLS, ("wheel", "bestiary", "Armour")])
def test_a_dash_is_an_empty_cell(read, column):
    found = read(column, ["", "-", "--", "—", "–", "n/a", "N/A"])
    assert isinstance(found[""], str)
    assert set(found.values()) == {found[""]}


def test_a_workbooks_escapes_and_percentages(make_campaign):
    campaign, book = make_campaign("therion"), Workbook()
    book.active.append(["Name", "Notes", CHANCE[2], "Hit points"])
    book.active.append(["Orc", "Big_x000D_\nand_x000D_bad _xD83D__xDC3A_", 0.55])
    book.active["C2"].number_format = "0%"
    carry_out(campaign, "bestiary", saved(book))
    orc = campaign.characters.get()
    assert (orc.notes, orc.sheet.base_chance) == ("Big\nand\nbad 🐺", 55)
    book.active["D2"], book.active["D2"].number_format = 1, "0%"
    assert "“100%” is not" in preview(campaign, "bestiary", saved(book)).faults[0].cause


def test_text_that_looks_like_an_escape_or_a_dash_survives_an_export(campaign):
    create_character(campaign, "N/A", campaign.rules.sheet(), is_foe=True, notes="-")
    create_character(campaign, "Orc", campaign.rules.sheet(), is_foe=True, notes="_x000D_")
    plan = preview(
        campaign, "bestiary", workbook_of(SPREADSHEET_FORMATS["bestiary"](campaign)).content
    )
    assert plan.tally == {"new": 0, "changed": 0, "unchanged": 2}
