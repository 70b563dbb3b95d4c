"""The first five minutes: one person at a laptop is both the GM and a player."""

from playwright.sync_api import expect

from tests.browser.table import Table, button, live, primary, signed_in
from tests.browser.test_board import faults


def test_the_sample_fight_shows_a_phone_and_points_out_three_things(shared_site, laptop):
    site, owner = shared_site
    gm, table = signed_in(laptop, owner.cookies), Table(laptop, {})
    gm.emulate_media(reduced_motion="reduce")
    gm.goto(f"{site.url}/?all")
    gm.locator("button[name=system][value=jorune]").click()
    button(gm, "Show a player’s phone beside this").click()
    phone, pointer = gm.frame_locator("iframe"), gm.locator("#pointers .shown")
    live(gm)
    live(phone)

    expect(pointer).to_contain_text("1 of 3")
    expect(phone.locator("#desk")).to_contain_text("%")
    assert faults(gm) == []
    table.tap(primary(phone))
    expect(pointer).to_contain_text("The choice is made")
    table.tap(primary(gm))
    expect(phone.locator(".round")).to_have_text("Round 2")

    expect(pointer).to_contain_text("2 of 3")
    gm.locator("#log details[data-blow] summary").last.click()
    expect(pointer).to_contain_text("3 of 3")
    table.tap(button(gm, "Undo"))
    expect(phone.locator(".round")).to_have_text("Round 1")
    expect(pointer).to_contain_text("That is all you need")

    button(gm, "Put it away").click()
    expect(gm.locator("#tour")).to_have_count(0)
    expect(primary(gm)).to_have_text("Resolve the round")
