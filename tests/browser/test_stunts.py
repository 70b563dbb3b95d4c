"""A grapple, and something else in a player's own words."""

from playwright.sync_api import expect

from tests.browser.table import button, fits, log, primary, taps
from tests.browser.test_board import faults


def test_a_grapple_takes_three_taps_and_the_gm_rules_on_her_words(sit):
    table = sit("wheel", "Trolloc", 1, ["Jain"])
    gm, (phone,) = table.gm, table.phones.values()
    phone.locator("#desk summary", has_text="More").click()
    phone.get_by_role("radio", name="Something else").check()
    phone.get_by_role("textbox", name="What do you try?").fill("I kick the brazier over")
    phone.get_by_role("combobox", name="On whom").select_option(index=1)
    assert fits(phone)
    table.tap(primary(phone))
    gm.locator("#orders .order summary").first.click()
    gm.get_by_role("combobox", name="Action").select_option("wait")
    table.tap(primary(gm))
    card = gm.locator(".ruling")
    expect(card).to_contain_text("I kick the brazier over")
    assert not faults(gm)
    button(card, "Ask for a roll").first.click()
    expect(button(gm, "Ask")).to_be_visible()
    table.tap(button(gm, "Ask"))
    expect(log(phone)).to_contain_text("a check of Strength")
    card.get_by_role("textbox").fill("Coals fly.")
    table.tap(button(card, "Done"))
    expect(log(phone)).to_contain_text("Coals fly.")

    expect(phone.locator("#desk .panel")).to_be_visible()
    taps(phone)
    phone.locator("#desk summary", has_text="More").click()
    phone.get_by_role("radio", name="Grapple").check()
    table.tap(primary(phone))
    assert taps(phone) == 3
    gm.locator("#orders .order summary").first.click()
    gm.get_by_role("combobox", name="Action").select_option("wait")
    table.tap(primary(gm))
    expect(log(phone)).to_contain_text("with Grapple")
