from playwright.sync_api import expect

from tests.plumbing.browser import become_owner, create_campaign, join


def test_a_player_makes_and_arms_a_character_on_a_phone(site, laptop, phone):
    become_owner(laptop, site)
    join(phone, create_campaign(laptop, "therion"), "Pat")
    phone.get_by_role("navigation").get_by_role("link", name="Party").click()
    phone.get_by_role("link", name="Make a character").click()
    phone.get_by_label("Name").fill("Wren")
    for _ in range(2):
        phone.locator("[name=strength] + button").click()
    for skill in ("Knife", "Axe"):
        phone.get_by_role("button", name="Add to Skills").click()
        phone.keyboard.type(skill)
        phone.locator(".input-row [data-step='1']").last.click()
    phone.get_by_role("button", name="Remove from Skills").first.click()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.get_by_role("button", name="Save").click()

    phone.locator("summary", has_text="Bare hands").click()
    phone.get_by_role("button", name="Axe").click()
    # 30 to start with, 15 for Strength 5, and 10 for a point of skill.
    chance = phone.locator(".total", has_text="Chance to hit")
    chance.click()
    expect(chance).to_contain_text("55")
    expect(chance.get_by_role("listitem")).to_have_text(["Base30", "Strength+15", "Skill+10"])
    expect(phone.locator(".figure-list li")).to_have_text(["Axe 1"])
