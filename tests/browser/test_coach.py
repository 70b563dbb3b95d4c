"""The coach on a phone, the GM's bar, and the recap's story."""

from playwright.sync_api import expect

from tests.browser.table import Table


def test_a_player_takes_the_coachs_advice_and_the_recap_tells_the_story(found, screens):
    campaign = found("therion")
    path = campaign.against("Bandit", 2, ["Mira"], opened="on")
    table = Table.at(screens, campaign, path, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    table.play_until(lambda: table.wanted() is phone)
    expect(phone.locator(".coach")).to_have_count(0)
    for switch in ("Players may ask the coach", "Show me who is winning"):
        gm.get_by_role("button", name="More", exact=True).click()
        gm.get_by_role("switch", name=switch).click()
        gm.keyboard.press("Escape")
    expect(gm.locator("#winning")).to_contain_text("Party to win")

    expect(phone.locator(".coach")).to_be_visible()
    loaded = "performance.getEntriesByType('resource').some(file => file.name.includes('/coach.'))"
    assert not phone.evaluate(loaded)
    phone.get_by_text("Ask the coach").click()
    expect(phone.locator(".coach [aria-busy=false]")).to_be_visible()
    expect(phone.locator(".advice [aria-pressed=true]")).to_contain_text("(default)")
    other = phone.locator(".advice [aria-pressed=false]").first
    words = other.locator("span").first.inner_text()
    before = phone.evaluate("[...new FormData(document.querySelector('form.prompt'))]")
    other.click()
    expect(phone.locator(".advice [aria-pressed=true]")).to_contain_text(words)
    assert phone.evaluate("[...new FormData(document.querySelector('form.prompt'))]") != before

    gm.goto(gm.url + "recap/")
    expect(gm.locator(".moments")).to_contain_text("Turning point")
