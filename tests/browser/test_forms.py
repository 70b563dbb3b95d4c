"""Generated forms, whose fields come and go with their neighbours."""

from playwright.sync_api import expect

from tests.browser.table import button, signed_in


def test_a_mans_scores_stay_in_view_until_he_is_made_a_creature(found, screens):
    campaign = found("jorune")
    page = signed_in(screens.phone(), campaign.gm.cookies)
    sheet = f"{campaign.site.url}{campaign.home}characters/{campaign.ids['Mira']}/"
    page.goto(f"{sheet}edit/")
    page.get_by_role("checkbox", name="Creature").check()
    expect(page.get_by_label("Agility")).to_be_hidden()
    page.get_by_role("checkbox", name="Creature").uncheck()
    page.get_by_label("Agility").fill("16")
    button(page, "Save").click()
    expect(page).to_have_url(sheet)
