"""The GM says which column is which, on the page or by the command's options."""

import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from openpyxl import Workbook

from characters.roster.characters import create_character
from combat.site.new_campaigns import create_campaign
from combat.transfer import concurrency
from combat.transfer.spreadsheets import plans
from tests.transfer.spreadsheets import opened, saved, send, shown

FOREIGN = "Bestie;Art;Kraft;LP\nMoorhexe;Geist;7;40\nAschwolf;Tier;9;75\n"
HEADLESS = "Bill hook,melee,8,3 sp\nSling,missile,d4,1 cp\n"


@pytest.fixture
def previewed(gm, gm_client, upload):
    def previewed(system, key, content):
        campaign = create_campaign(gm.user, "Stocked", system).campaign
        data = content.encode() if isinstance(content, str) else content
        address = reverse(f"transfer:import_{key}", args=[campaign.pk])
        return campaign, upload(gm_client, address, data)

    return previewed


def figures(campaign, name, *keys):
    return [campaign.items.get(name=name).definition[key] for key in keys]


def test_foreign_headings_are_matched_in_the_preview(previewed, gm_client):
    campaign, page = previewed("therion", "bestiary", FOREIGN)
    assert "Moorhexe · Aschwolf" in page.text
    assert (shown(page)["Bestie"], shown(page)["LP"]) == ("Name", "Leave it out")
    page = send(gm_client, page, {"LP": "Hit points", "Kraft": "Strength"})
    assert "Left out: the column “Art”." in page.text
    send(gm_client, page, then="import")
    wolf = campaign.characters.get(name="Aschwolf").sheet
    assert (wolf.strength, wolf.hit_points) == (9, 75)


def test_a_guess_is_only_the_default(previewed, gm_client):
    _, page = previewed("therion", "bestiary", "Name,Title,HP,Agilty\nx1,Ash hound,75,9")
    assert (shown(page)["HP"], shown(page)["Agilty"]) == ("Hit points", "Agility")
    page = send(gm_client, page, {"Title": "Name", "HP": "Leave it out"})
    assert (shown(page)["Name"], shown(page)["HP"]) == ("Leave it out", "Leave it out")
    assert "<b>Ash hound</b>" in page.text
    assert "<ins>75</ins>" not in page.text


def test_a_file_with_no_headings_and_no_kind(previewed, gm_client):
    campaign, page = previewed("chimera", "armoury", HEADLESS)
    assert shown(page)["Headings"] == "No headings"
    assert page.text.count("Say which kind") == 1
    picks = {"Kind of item": "Every row: Weapon", "Column 2": "Ranged", "Column 3": "Damage die"}
    send(gm_client, send(gm_client, page, picks), then="import")
    assert figures(campaign, "Bill hook", "kind", "ranged", "die") == ["weapon", False, 8]
    assert figures(campaign, "Sling", "kind", "ranged", "die") == ["weapon", True, 4]


def test_the_first_row_is_a_foe_if_the_gm_says_so(previewed, gm_client):
    _, page = previewed("wheel", "bestiary", "Eel,slimy\nRat,small\n")
    assert "1 new" in page.text
    assert "2 new" in send(gm_client, page, {"Headings": "No headings"}).text


@pytest.mark.parametrize(
    "text",
    [
        "name,cost,Damage die\nFlail,2,10",
        "Weapon,Damage\nFlail,d10",
        "Item,Type,Die\nFlail,Weapons,10",
    ],
)
def test_the_kind_is_guessed_from_the_columns(previewed, gm_client, text):
    campaign, page = previewed("chimera", "armoury", text)
    send(gm_client, page, then="import")
    assert figures(campaign, "Flail", "kind", "die") == ["weapon", 10]


def test_choices_outlast_a_fault_a_wrong_file_and_a_corrected_one(previewed, gm_client):
    def choose(page, text):
        return send(gm_client, page, then="upload", file=SimpleUploadedFile("f", text.encode()))

    _, page = previewed("therion", "bestiary", FOREIGN.replace("75", "viele"))
    page = choose(send(gm_client, page, {"LP": "Hit points"}), "%PDF-1.4")
    assert "This is a PDF" in page.text
    assert "“viele” is not" in page.text
    page = choose(page, FOREIGN)
    assert "<ins>75</ins>" in page.text
    assert shown(choose(page, FOREIGN.replace("LP", "Gold")))["Gold"] == "Leave it out"


def test_a_choice_that_was_not_previewed_is_not_imported(previewed, gm_client):
    campaign, page = previewed("therion", "bestiary", FOREIGN)
    page = send(gm_client, page, {"LP": "Hit points"}, then="import")
    assert "nothing was imported" in page.text
    assert not campaign.characters.filter(name="Aschwolf").exists()


def two_worksheets():
    book = Workbook()
    for sheet, rows in ((book.active, "Name\nOrc"), (book.create_sheet("Mehr"), FOREIGN)):
        for row in rows.splitlines():
            sheet.append(row.split(";"))
    return saved(book)


def test_a_worksheet_is_left_out_or_taken(previewed, gm_client):
    _, page = previewed("therion", "bestiary", two_worksheets())
    assert "Left out: the worksheet “Mehr”" in page.text
    picks = {
        "Headings": "Leave this worksheet out",
        "Headings again": "Row 1: Bestie, Art, Kraft, LP",
    }
    page = send(gm_client, page, picks)
    assert ("2 new" in page.text, "<b>Orc</b>" in page.text) == (True, False)


def test_a_foe_made_during_the_planning_is_not_made_twice(campaign, monkeypatch):
    preview = plans.preview

    def overtaken(*arguments):
        plan = preview(*arguments)
        if not campaign.characters.exists():
            create_character(campaign, "Orc", campaign.rules.sheet(), is_foe=True)
        return plan

    monkeypatch.setattr(plans, "preview", overtaken)
    plans.carry_out(campaign, "bestiary", opened(b"Name,Strength\nOrc,14"))
    assert campaign.characters.get().sheet.strength == 14


def test_a_foe_made_between_planning_and_saving_is_not_made_twice(campaign):
    plan = plans.prepare(campaign, "bestiary", opened(b"Name,Strength\nOrc,14"))
    orc = create_character(campaign, "Orc", campaign.rules.sheet(), is_foe=True)
    plans.save(plan)
    assert not plan.saved
    assert campaign.characters.get().sheet == orc.sheet


def test_little_of_an_import_is_done_with_the_database_locked(gm, django_assert_max_num_queries):
    campaign = create_campaign(gm.user, "Stocked", "therion").campaign
    for strength in (5, 6):  # New foes, then changed ones.
        rows = "".join(f"Foe {n},{strength},Longsword,Leather\n" for n in range(600))
        file = opened(f"Name,Strength,Weapon,Armour\n{rows}".encode())
        began = time.thread_time()
        plan = plans.prepare(campaign, "bestiary", file)
        planned = time.thread_time()
        with django_assert_max_num_queries(20):
            plans.save(plan)
        assert time.thread_time() - planned < (planned - began) / 3
        last = campaign.characters.get(name="Foe 599").sheet
        assert (last.strength, last.weapon.name) == (strength, "Longsword")


def test_files_leave_threads_free_for_taps(campaign, gm_client, monkeypatch):
    monkeypatch.setattr(concurrency, "_room", room := concurrency.BoundedSemaphore(1))
    export, home = (
        reverse(name, args=[campaign.pk]) for name in ("transfer:campaign", "campaign_home")
    )
    with room:
        assert [gm_client.get(each).status_code for each in (export, home)] == [503, 200]
    assert [gm_client.get(export).status_code for _ in range(2)] == [200, 200]


@pytest.fixture
def command(found, tmp_path):
    def command(system, key, content):
        campaign, file = found(system), tmp_path / "file"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        start = ["import", file, "--into", campaign.pk, f"--{key}"]
        return campaign, lambda *options: call_command(*map(str, start), *options)

    return command


def test_the_command_names_the_option_for_each_doubt(command):
    campaign, run = command("chimera", "armoury", HEADLESS)
    options = []
    for advice, answer in [
        ("--no-header", ["--no-header"]),
        ("--column 1=Name", ["--column", "1=name"]),
        ("--kind", ["--kind", "weapon", "--column", "3=die"]),
    ]:
        with pytest.raises(CommandError, match=advice):
            run(*options)
        options += answer
    run(*options)
    assert figures(campaign, "Bill hook", "kind", "die") == ["weapon", 8]


def test_the_command_takes_headings_and_says_what_it_guessed(command, capsys):
    campaign, run = command("therion", "bestiary", two_worksheets())
    run("--worksheet", "mehr", "--column", "bestie=Name", "--column", "LP=Hit points")
    assert campaign.characters.get(name="Aschwolf").sheet.hit_points == 75
    assert not campaign.characters.filter(name="Orc").exists()
    campaign, run = command("therion", "bestiary", "Name,HP,Agilty\nEel,12,3")
    with pytest.raises(CommandError, match="--leave-out"):
        run()
    run("--leave-out", "Agilty")
    assert "“HP” is read as Hit points" in capsys.readouterr().err
    assert campaign.characters.get(name="Eel").sheet.hit_points == 12


def test_an_option_that_fits_nothing_is_refused(command):
    _, run = command("chimera", "armoury", HEADLESS)
    for options, words in [
        (["--column", "9=Name"], "no column “9”"),
        (["--leave-out", "Cost"], "no column “Cost”"),
        (["--column", "1=Colour"], "The fields: Name; Kind"),
        (["--kind", "hat"], "one of: weapon, armour, shield"),
        (["--worksheet", "Arms"], "one that the file has: none"),
    ]:
        with pytest.raises(CommandError, match=words):
            run(*options)
