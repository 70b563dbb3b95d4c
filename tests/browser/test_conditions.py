"""Laying a condition from the tokens, and counting arrows on a phone."""

from playwright.sync_api import expect

from tests.browser.table import button, fits, log, taps, token
from tests.browser.test_board import faults


def test_two_foes_are_stunned_in_four_taps_and_a_player_counts_his_arrows(sit):
    table = sit("chimera", "Goblin", 2, ["Aldith"])
    gm, phone = table.gm, table.phones["Aldith"]
    taps(gm)
    for name in ("Goblin 1", "Goblin 2"):
        token(gm, name).click()
    button(gm, "Conditions").click()
    expect(gm.locator("[value=Stunned]")).to_be_visible()
    assert not faults(gm)
    table.tap(gm.get_by_role("dialog").locator("[value=Stunned]"))
    assert taps(gm) == 4
    expect(log(phone)).to_contain_text("Goblin 2 is stunned for 1 round.")

    dialog = table.correct("Aldith", "Sheet")
    dialog.locator("summary", has_text="More").last.click()
    button(dialog, "Add to Counters").click()
    counter = dialog.get_by_role("group", name="Counters")
    counter.get_by_label("Name").fill("Arrows")
    counter.get_by_label("At most").fill("20")
    table.save(dialog)
    expect(phone.locator("#own")).to_contain_text("Arrows 20/20")
    phone.locator("#own [data-fighter]").click()
    for _ in range(2):
        table.tap(button(phone, "Less Arrows"))
    expect(phone.locator("#counters output")).to_have_text("18/20")
    expect(phone.locator("#own")).to_contain_text("Arrows 18/20")
    assert fits(phone)
    assert not faults(phone)
