"""From the first start to a player at the table, in Chromium."""

from playwright.sync_api import expect

from combat.rules.registry import SYSTEMS
from tests.plumbing.browser import become_owner, create_campaign, join


def test_a_player_joins_then_loses_the_phone_and_comes_back(site, screens, laptop, phone):
    become_owner(laptop, site)
    link = create_campaign(laptop, next(iter(SYSTEMS)))
    laptop.get_by_role("button", name="Copy").click()
    laptop.get_by_label("Name", exact=True).press("ControlOrMeta+v")
    expect(laptop.get_by_label("Name", exact=True)).to_have_value(link[:40])

    join(phone, link, "Pat")
    laptop.reload()
    dice = laptop.get_by_role("form", name="How Pat plays").get_by_role("switch", name="Real dice")
    dice.click()
    expect(dice).to_be_checked()

    laptop.get_by_role("link", name="Pat").click()
    laptop.get_by_role("button", name="Make a seat link").click()
    new_phone = screens.phone(viewport={"width": 360, "height": 740})
    new_phone.goto(laptop.get_by_label("Seat link").input_value())
    new_phone.get_by_role("button", name="I am Pat").click()
    expect(new_phone).to_have_title("The Long Road")
    assert new_phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.goto(site.url)
    expect(phone.get_by_text("You have no seat at a table")).to_be_visible()


def test_the_policy_blocks_inline_script_and_the_tests_hear_of_it(shared_site, screens, laptop):
    laptop.goto(shared_site[0].url)
    with laptop.expect_console_message():
        laptop.evaluate(
            "document.body.append(Object.assign(document.createElement('script'),"
            " {text: 'document.title = 1'}))"
        )
    expect(laptop).to_have_title("Sign in · Roundkeeper")
    assert "Content Security Policy" in screens.unexpected()[0]
    screens.allow("Content Security Policy")
