"""A GM sets up a game in which all act at once, and two players fight in it."""

from playwright.sync_api import expect

from tests.browser.table import Table, button, fits, log, signed_in
from tests.browser.test_board import faults


def test_a_game_is_set_up_and_played(found, screens):
    campaign = found("own")
    page = signed_in(screens.laptop(), campaign.gm.cookies)
    page.goto(f"{campaign.site.url}{campaign.home}rules/house/")
    sample = page.locator("#sample")
    expect(sample).to_contain_text("(d20)")
    page.get_by_label("Dice", exact=True).fill("3d6")
    expect(sample).to_contain_text("(3d6)")
    page.get_by_label("Order of play").select_option(label="Everyone at once")
    page.get_by_label("Name of hit points").fill("Stamina")
    expect(sample).not_to_contain_text("initiative")
    assert not faults(page)
    button(page, "Save your game").click()
    expect(page.get_by_text("The house rules are saved.")).to_be_visible()

    heroes = ["Hild", "Oda"]
    table = Table.at(screens, campaign, campaign.against("Goblin", 2, heroes), heroes)
    for phone in table.phones.values():
        expect(button(phone, "Declare")).to_be_visible()
        expect(phone.locator("#own")).to_contain_text("Stamina")
        assert fits(phone)
    table.play(1)
    expect(log(table.phones["Oda"])).to_contain_text("Hild")
