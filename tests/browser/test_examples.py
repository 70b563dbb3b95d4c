"""The authors' worked examples, with their dice typed into the pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, button, log


def opened(page, sentence):
    line = log(page).locator(".line", has_text=sentence)
    line.locator("summary").click()
    expect(line.locator(".working").first).to_be_visible()
    return line


def totals(line, label):
    named = line.page.get_by_role("link", name=label, exact=True)
    rows = line.locator("li").filter(has=line.page.locator("> span").filter(has=named))
    return [int(text.lstrip("+−×")) for text in rows.locator("> b").all_text_contents()]


@pytest.mark.parametrize("sweeping", [False, True])
def test_jain_against_two_trollocs(found, screens, sweeping):
    campaign = found("wheel")
    if sweeping:
        campaign.post("rules/house/", preset="As in the author’s example")
    encounter = campaign.against("Trolloc", 2, ["Jain"], real_dice=True, opened="on")
    table = Table.at(screens, campaign, encounter, ["Jain"], real_dice=True)
    gm, phone = table.gm, table.phones["Jain"]
    for name in ("Trolloc 1", "Trolloc 2"):
        dialog = table.correct(name, "Sheet")
        dialog.locator('input[value="18"]').fill("15")
        table.save(dialog)

    table.tap(button(gm, "Only this stage"))
    table.phone_of("Jain").get_by_label("Target", exact=True).select_option(label="Trolloc 1")
    table.answer(phone)
    button(phone, "Guarded").click()
    table.answer(phone)
    for name in ("Trolloc 1", "Trolloc 2")[: 1 + sweeping]:
        row = gm.locator("#orders").get_by_role("group", name=name).first
        row.locator("summary").first.click()
        button(row, "All out").click()
    table.answer(gm)
    for total in (12, 15, 18):
        table.throw(table.phone_of("Jain"), total)
    for total in (14, 8):
        table.throw(gm, total, "Trolloc 1")
    for total in (14, 13)[: 1 + sweeping]:
        table.throw(gm, total, "Trolloc 2")

    blow = opened(phone, "Jain hacks into Trolloc 1 for 68")
    assert (totals(blow, "Attack"), totals(blow, "Defence")) == ([27], [10])
    for name, defence in (("Trolloc 1", 31), ("Trolloc 2", 34)):
        parry = opened(phone, f"Jain turns aside {name}’s blow")
        assert (totals(parry, "Attack"), totals(parry, "Defence")) == ([31], [defence])
    expect(log(phone).get_by_text(re.compile("Jain (hacks into|cuts)"))).to_have_count(1 + sweeping)
    if sweeping:
        sweep = opened(phone, "Jain cuts Trolloc 2 for 48")
        assert (totals(sweep, "Attack"), totals(sweep, "Defence")) == ([27], [15])

    with phone.expect_popup() as popup:
        blow.get_by_role("link", name="Defence", exact=True).click()
    expect(popup.value.locator(":target")).to_contain_text(re.compile("defence", re.IGNORECASE))


def test_the_dwarf_takes_severity_2_then_3_and_one_past_his_limit(found, screens):
    campaign = found("chimera")
    encounter = campaign.against("Hobgoblin", 1, ["Dorrin"], real_dice=True)
    table = Table.at(screens, campaign, encounter, ["Dorrin"], real_dice=True)
    gm, phone = table.gm, table.phones["Dorrin"]
    dialog = table.correct("Hobgoblin", "Gear")
    dialog.locator("summary.slot", has_text="Weapon").click()
    table.tap(button(dialog, "Great sword").first)
    expect(dialog.locator("summary.slot").first).to_contain_text("Great sword")
    button(dialog, "Close").click()
    table.throw(gm, 20)
    table.throw(table.phone_of("Dorrin"), 1)

    for wounds in (["2"], ["2", "3"], ["2", "3", "7"]):
        if wounds[1:]:
            table.phone_of("Dorrin").get_by_text("More", exact=True).click()
            phone.get_by_role("radio", name="Wait").check()
            table.answer(phone)
        table.answer(gm)
        table.throw(gm, 12)
        table.throw(gm, 10)
        expect(phone.locator("#own .track li")).to_have_text(wounds)

    expect(phone.locator(".roll")).to_contain_text("Knock-out save")
    assert totals(opened(gm, "a wound of severity 2."), "Damage resistance") == [5]
    assert totals(opened(gm, "a wound of severity 7"), "Damage resistance") == [1]
