"""The odds beside a player's controls."""

from playwright.sync_api import expect

from tests.browser.table import Table, button, token


def test_odds_follow_the_controls_and_need_an_opened_foe(found, screens):
    campaign = found("therion")
    path = campaign.prepare(["Mira"])
    campaign.enter(path, "Footpad")
    campaign.enter(path, "Bandit chief", joins="")
    table = Table.at(screens, campaign, path, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    table.play_until(lambda: table.wanted() is phone)
    odds = phone.locator(".odds summary")
    expect(odds).to_have_count(0)
    table.tap(button(gm, "Bring in Bandit chief"))

    table.tap(button(table.correct("Footpad"), "Open numbers"))
    chance = int(phone.locator(".own-totals div", has_text="Chance").locator("dd").text_content())
    table.correct("Footpad")
    dodge = int(gm.locator("dialog .total", has_text="Dodge").locator("b").first.text_content())
    gm.keyboard.press("Escape")
    expect(odds).to_contain_text(f"Hit {chance - dodge}%")

    dialog = table.correct("Mira", "Conditions")
    dialog.get_by_label("Another condition").fill("Dazzled")
    dialog.get_by_label("Modifies").select_option("Chance to hit")
    dialog.get_by_label("By", exact=True).fill("-20")
    table.save(dialog)
    expect(odds).to_contain_text(f"Hit {chance - dodge - 20}%")
    table.tap(table.correct("Mira").get_by_role("button", name="End Dazzled"))
    expect(odds).to_contain_text(f"Hit {chance - dodge}%")

    token(phone, "Bandit chief").click()
    expect(odds).not_to_contain_text("Hit")

    table.more("Show players every foe’s numbers")
    # With her hound's Strength, even her bare hands would get through his mail.
    dialog = table.correct("Mira", "Conditions")
    dialog.get_by_label("Another condition").fill("Weak")
    dialog.get_by_label("Modifies").select_option("Damage")
    dialog.get_by_label("By", exact=True).fill("-2")
    table.save(dialog)
    expect(odds).to_contain_text("Wound")
    expect(odds).not_to_contain_text("This blow cannot wound")
    phone.get_by_role("radio", name="Bare hands").check()
    expect(odds).to_contain_text("This blow cannot wound")
