"""The bestiary and the armoury as CSV and XLSX."""

import io
import zipfile

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from characters.roster.characters import add_sample_party, create_character
from combat.transfer.files import BadFile
from combat.transfer.spreadsheets.plans import SPREADSHEET_FORMATS
from combat.transfer.spreadsheets.workbook import workbook_of
from tests.transfer.spreadsheets import carry_out, faults, preview, saved, send

AWKWARD = ["=1+1", "+2", "@x", 'Sword, "long"; old: x=1', "007", "#N/A", "ذئب 🐺"]
CLEAN = "Name,Kind,ATT,Damage,Used\nÉpée à deux mains,Weapon,2,-1,two_hands\n"


def exported(campaign, key, **options):
    return workbook_of(SPREADSHEET_FORMATS[key](campaign), **options).content


def foes(campaign):
    found = campaign.characters.filter(is_foe=True).with_gear()
    return [(foe.name, foe.notes, foe.tactic, foe.sheet) for foe in found]


def items(campaign):
    return [(item.definition, item.secrecy) for item in campaign.items.filter(listed=True)]


@pytest.fixture
def stocked(found, system):
    """With names that a spreadsheet could mistake, and two foes of one name."""
    campaign = found(system)
    weapon = campaign.rules.sheet().weapon.model_dump()
    carried = [weapon | {"name": name} for name in AWKWARD]
    counters = [{"name": name, "left": 0, "most": 9, "weapon": name} for name in AWKWARD]
    sheet = campaign.rules.sheet(
        weapon=carried[3], carried=carried, counters=counters, conditions=["Held", "Mounted"]
    )
    for name in [*AWKWARD, "007"]:
        create_character(campaign, name, sheet, is_foe=True, notes=f"{name}\nagain")
    for hero in add_sample_party(campaign):
        create_character(campaign, hero.name, hero.sheet, is_foe=True)
    return campaign


def test_what_goes_out_comes_back_unchanged(stocked, make_campaign, system):
    empty = make_campaign(system)
    for key in ("armoury", "bestiary"):
        file = exported(stocked, key)
        again = preview(stocked, key, file)
        assert (again.faults, again.ignored, again.to_save) == ([], [], [])
        assert carry_out(empty, key, file).faults == []
    assert items(empty) == items(stocked)
    assert foes(empty) == foes(stocked)


@pytest.mark.parametrize("system", ["jorune"])
def test_text_stays_text(stocked):
    for key in SPREADSHEET_FORMATS:
        book = load_workbook(io.BytesIO(exported(stocked, key)))
        cells = {c.value: c for sheet in book for row in sheet.iter_rows() for c in row}
        assert {cells[name].data_type for name in AWKWARD} == {"s"}
        assert cells["=1+1"].quotePrefix


def test_a_name_in_the_template_is_enough(found, system):
    campaign = found(system)
    for key in SPREADSHEET_FORMATS:
        book = load_workbook(io.BytesIO(exported(campaign, key, template=True)))
        for sheet in book.worksheets[:-1]:
            sheet["A2"] = f"New {sheet.title}"
        assert carry_out(campaign, key, saved(book)).tally["new"] == len(book.worksheets) - 1
    assert campaign.characters.get(name="New Bestiary").sheet == campaign.rules.sheet()
    named = campaign.items.filter(name__startswith="New ")
    assert sorted(item.kind for item in named) == sorted(campaign.rules.items)
    assert all(item.name == f"New {item.kind.capitalize()}" for item in named)


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode(),
        CLEAN.replace(",", "\t").replace("\n", "\r").encode(),
        CLEAN.replace(",", " , ").replace("Weapon", "WEAPON").replace("Name", "nAME").encode(),
        ("sep=;\nMy arms, by name\n\n" + CLEAN.replace(",", ";").replace("\n", "\n;;\n")).encode(),
        CLEAN.replace("2,-1", "+2,−1.0").replace("ATT", "attack").encode(),
        CLEAN.replace(" ", "\xa0").encode() + b"Total,,2,-1\n",
        CLEAN.replace("Épée", "\x1b[32mÉpée\x1b[0m").encode(),
        f"Here it is:\n\n```csv\n{CLEAN}```\n\nAnything else?".encode(),
        ("|" + CLEAN.replace(",", " | ").replace("\n", "|\n|---|:-:|--|--|--|\n|", 1)).encode(),
    ],
    ids=range(14),
)
def test_files_as_people_save_them(campaign, content):
    assert carry_out(campaign, "armoury", content).saved
    item = campaign.items.get()
    figures = [item.figures[key] for key in ("attack", "damage", "grip")]
    assert (item.name, figures) == ("Épée à deux mains", [2, -1, "two_hands"])


@pytest.mark.parametrize(
    ("encoding", "names", "letters"),
    [
        ("cp1250", ["Żółty smok", "Łucznik", "Wąż morski"], "Central European"),
        ("cp1250", ["Čaroděj", "Skřet"], "Central European"),
        ("cp1250", ["Tűzsárkány", "Őrszem"], "Central European"),
        ("cp1251", ["Гоблин", "Дракон"], "Cyrillic"),
        ("cp1252", ["Señor Trøll", "Sorcière"], "Western"),
    ],
)
def test_a_windows_encoding_is_read_and_named_as_a_guess(campaign, encoding, names, letters):
    text = "Name;Strength\r\n" + "".join(f"{name};12\r\n" for name in names)
    plan = preview(campaign, "bestiary", text.encode(encoding))
    assert [change.name for change in plan.changes] == names
    assert f"taken to be {letters}: “{names[0]}”" in plan.doubt
    assert preview(campaign, "bestiary", text.encode()).doubt == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_ends_halfway_through_a_letter_is_refused(campaign, encoding):
    with pytest.raises(BadFile, match="letters that cannot be read"):
        preview(campaign, "bestiary", "Name\nSorcière\nFée\nZoé".encode(encoding)[:-1])


def test_a_second_fenced_table_is_not_dropped_unsaid(campaign):
    plan = preview(campaign, "bestiary", b"```\nName\nOrc\n```\n```\nName\nElf\n```")
    assert [change.name for change in plan.changes] == ["Orc"]
    assert plan.ignored == ["what follows the closing fence in row 4"]


def test_lists_as_people_type_them(found):
    campaign = found("stance")
    text = 'Name;Armour;Carried;Weapon\nOrc;Left arm: MAIL;"sword, Sword";Sword\n'
    assert faults(campaign, "armoury", "Name,Kind,Tiers\nMail,armour,2") == []
    assert faults(campaign, "bestiary", text) == []
    sheet = campaign.characters.get(name="Orc").sheet
    assert (sheet.armour["left_arm"].tiers, [i.name for i in sheet.carried]) == (2, ["Sword"] * 2)


def test_a_missing_column_changes_nothing_and_an_empty_cell_resets(campaign):
    faults(campaign, "bestiary", 'Name,Strength,Agility,Skills\nOrc,14,12,"Sword 8, Fist=+6"')
    plan = carry_out(campaign, "bestiary", b"Name,Strength,Page\nOrc,,31")
    assert plan.changes[0].differences == [("Strength", "14", "10")]
    assert plan.ignored == ["the column “Page”"]
    sheet = campaign.characters.get().sheet
    assert (sheet.strength, sheet.agility, sheet.skills) == (10, 12, {"Sword": 8, "Fist": 6})


def test_a_changed_foe_is_the_same_foe_and_keeps_his_own_version_of_an_item(found):
    campaign = found("jorune")
    sword = campaign.items.get(name="Sword").definition | {"damage": 3}
    orc = create_character(campaign, "orc", campaign.rules.sheet(weapon=sword), is_foe=True)
    had, stock = orc.gear.get(slot="weapon").item, campaign.items.count()
    assert faults(campaign, "bestiary", "Name,Strength,Notes\nOrc,14,Big\nElf,8,") == []
    now = campaign.characters.get(pk=orc.pk)
    assert (now.name, now.notes, now.sheet.strength) == ("Orc", "Big", 14)
    assert (now.revision, campaign.characters.get(name="Elf").revision) == (orc.revision + 1, 1)
    assert (now.gear.get(slot="weapon").item, campaign.items.count()) == (had, stock)
    assert not had.listed


def test_a_creature_with_empty_cells_is_a_person_again(campaign):
    faults(campaign, "bestiary", "Name,Creature: ATT\nOrc,12")
    assert campaign.characters.get().sheet.creature.attack == 12
    book = load_workbook(io.BytesIO(exported(campaign, "bestiary")))
    for heading, cell in book.active.iter_cols():
        if heading.value.startswith("Creature"):
            cell.value = None
    carry_out(campaign, "bestiary", saved(book))
    assert campaign.characters.get().sheet.creature is None


def test_each_fault_has_its_row_column_and_cause_and_nothing_is_imported(campaign):
    text = "Foes\nName,Strength,Weapon,Agilty\nGood,5\n\nA,lots,Spork\nB,41\n,5\nC,1.000\nD,5,,,x"
    assert faults(campaign, "bestiary", text) == [
        "Row 2, Agilty: There is no such column. Did you mean “Agility”?",
        "Row 5, Strength: “lots” is not a whole number from 1 to 40.",
        "Row 5, Weapon: The armoury has no weapon called “Spork”. Add it first.",
        "Row 6, Strength: This should be less than or equal to 40.",
        "Row 7, Name: Fill this in.",
        "Row 8, Strength: “1.000” is not a whole number from 1 to 40.",
        "Row 9: “x” is under no heading.",
    ]
    assert not campaign.characters.exists()


def test_faults_among_items(found):
    text = "Name,Kind,Reach\nA,,1\nB,shield,1\nC,weapon,1\nc,weapon,2\nSword,armour,"
    assert faults(found("jorune"), "armoury", text) == [
        "Row 2, Kind: Say which kind it is: weapon, shield, armour, power.",
        "Row 3, Reach: “1” does not apply to this kind.",
        "Row 5, Name: An earlier row has this name.",
        "Row 6, Kind: The armoury has this name already, as a kind of weapon.",
    ]


def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell(campaign):
    book = Workbook()
    book.active.append(["Name", "Strength"])
    book.active.append(["Orc", "=7*2"])
    [fault] = preview(campaign, "bestiary", saved(book)).faults
    assert str(fault).startswith("Sheet, row 2, Strength: This formula has no result.")


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"\n,,\n", "has no rows"),
        (lambda: b'{"format": 1}', "This is a JSON file"),
        (lambda: b"%PDF-1.4", "This is a PDF"),
        (lambda: b'Name,Notes\nOrc,"Big\nElf,Small\n', "Row 2 opens a quotation mark"),
        (lambda: b"Name\n" + b"\n" * 20_001, "20,000 rows at most"),
        (lambda: b"Name" + b",x" * 100, "100 columns at most"),
        (lambda: b"\xd0\xcf\x11\xe0...", "old Excel file"),
        (lambda: zipped("<a/>"), "cannot be read"),
        (lambda: zipped(" " * 20_000_001), "Unpacked, the workbook is too large"),
    ],
)
def test_what_cannot_be_read_at_all(campaign, content, cause):
    with pytest.raises(BadFile, match=cause):
        preview(campaign, "bestiary", content())


def test_no_rows_or_too_many(campaign):
    assert faults(campaign, "bestiary", "Name\n") == ["There are no rows below the header."]
    assert "room for 5,000" in faults(campaign, "bestiary", "Name\n" + "Orc\n" * 5001)[0]


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_cell_is_read_or_refused(make_campaign, system, data):
    campaign, key = make_campaign(system), data.draw(st.sampled_from(sorted(SPREADSHEET_FORMATS)))
    title, layout = data.draw(
        st.sampled_from(sorted(SPREADSHEET_FORMATS[key](campaign).layouts.items()))
    )
    column = data.draw(st.sampled_from(layout.columns[2:] or layout.columns))
    cell = data.draw(st.text('aH1-:;,=" \né', max_size=8)).replace('"', '""')
    text = f'Name,Kind,"{column.title}"\nX,{title},"{cell}"'
    plan = carry_out(campaign, key, text.encode())
    assert plan.saved != bool(plan.faults)
    if plan.saved:
        assert preview(campaign, key, exported(campaign, key)).to_save == []


def test_the_page_previews_and_imports_only_what_it_showed(campaign, gm_client, upload):
    address = reverse("transfer:import_bestiary", args=[campaign.pk])

    def confirm(page):
        return send(gm_client, page, then="import")

    page = upload(gm_client, address, b"Name,Strength\n<b>Orc,14\nElf,8")
    assert "2 new, 0 changed, 0 unchanged" in page.text
    assert "<b>Orc" not in page.text
    assert not campaign.characters.exists()
    create_character(campaign, "Elf", campaign.rules.sheet(), is_foe=True)
    page = confirm(page)
    assert "nothing was imported" in page.text
    assert "Choose a file." not in page.text
    assert "imported: 1 new, 1 changed, 0 unchanged" in confirm(page).text
    assert [foe[3].strength for foe in foes(campaign)] == [14, 8]
    assert "the limit is 2 MB" in upload(gm_client, address, b" " * 2_000_001).text
    assert "This is a PDF" in upload(gm_client, address, b"%PDF-").text


def test_the_largest_file_survives_its_preview(campaign, gm_client, upload):
    address = reverse("transfer:import_bestiary", args=[campaign.pk])
    content = (b"Name,Notes\n" + (b"Orc," + b"x" * 3990 + b"\n") * 500).ljust(2_000_000)
    send(gm_client, upload(gm_client, address, content), then="import")
    assert campaign.characters.count() == 500


def test_a_foe_holds_the_weapon_that_he_is_given_and_is_found_by_his_new_notes(found):
    campaign = found("jorune")
    assert faults(campaign, "bestiary", "Name,Carried\nOrc,Sword") == []
    assert faults(campaign, "bestiary", "Name,Notes\nOrc,Élite") == []
    assert campaign.characters.matching("elite").get(name="Orc").sheet.weapon.name == "Sword"


def test_armour_follows_a_location_that_a_row_renames(found):
    campaign = found("stance")
    faults(campaign, "armoury", "Name,Kind,Tiers\nMail,armour,2")
    [orc] = carry_out(campaign, "bestiary", b"Name,Armour\nOrc,Left arm: Mail").changes
    body = orc.after["Hit locations"].replace("Left arm", "Left wing")
    assert faults(campaign, "bestiary", f"Name|Hit locations\nOrc|{body}") == []
    assert campaign.characters.get(name="Orc").sheet.armour["left_wing"].name == "Mail"
    assert faults(campaign, "bestiary", "Name|Hit locations\nOrc|-") == []
    assert campaign.characters.get(name="Orc").sheet.armour["left_arm"].name == "Mail"


def test_a_new_variant_of_a_weapon_is_used_with_its_skill(found):
    campaign = found("jorune")
    assert faults(campaign, "armoury", "Name,Kind\nSword +1,weapon") == []
    assert campaign.items.get(name="Sword +1").declared.skill_used == "Sword"
