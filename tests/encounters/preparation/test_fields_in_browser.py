"""A GM lays out a field in Chromium: by drag, by tap and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import FIGHT, Campaign, button, signed_in


@pytest.fixture
def home(shared_site, laptop):
    site, gm = shared_site
    signed_in(laptop, gm.cookies).goto(site.url + Campaign.found(site, gm, "therion").home)
    return laptop


def place(page, name):
    return page.locator(".battlefield").get_by_role("group", name=name, exact=True)


def prepare(page, field, wolves):
    taps = ["New encounter", *["Add Wolf"] * wolves]
    for name in taps:
        button(page, name).click()
    page.get_by_text("Add a field").click()
    button(page, field).click()
    expect(page.get_by_role("heading", name="The field")).to_be_focused()


def test_from_home_to_a_fight_on_a_ready_field_in_at_most_eight_taps(home):
    taps = []
    home.expose_function("tapped", lambda: taps.append(1))
    home.add_init_script("addEventListener('pointerdown', () => tapped())")
    home.reload()
    prepare(home, "Bridge", wolves=3)
    button(home, "Start the fight").click()
    home.wait_for_url(FIGHT)
    expect(home.locator("main")).to_contain_text("Reeds")
    assert len(taps) == 7


def test_the_editor_works_by_drag_by_tap_and_by_keyboard(home):
    page, keys = home, home.keyboard
    prepare(page, "Your own", wolves=3)

    button(page, "Add a place").click()
    name = page.get_by_role("textbox", name="Name", exact=True)
    expect(name).to_have_value("Place 3")
    name.fill("Door")
    name.press("Enter")
    page.get_by_label("Room a side").locator("visible=true").fill("2")
    page.get_by_role("switch", name="Cover").click()
    expect(place(page, "Door")).to_contain_text("cover room for 2")

    button(page, "Join places").click()
    button(place(page, "Door"), "Door").click()
    button(place(page, "Far side"), "Far side").click()
    button(page, "Done").click()
    button(page.get_by_role("form", name="The way to Far side"), "Gap").click()
    expect(place(page, "Far side")).to_contain_text("A gap to Door")

    button(page, "Move Wolf ×3").drag_to(place(page, "Door"))
    expect(page.locator("#toasts")).to_contain_text("“Door” has room for 2 of each side, not 3.")
    button(page, "Move Wolf ×3").click()
    page.get_by_role("combobox", name="How many").select_option("2")
    button(place(page, "Door"), "Door").click()
    expect(button(place(page, "Door"), "Move Wolf ×2")).to_be_visible()
    button(page, "Move Wolf").drag_to(place(page, "Near side"))
    expect(button(place(page, "Near side"), "Move Wolf")).to_be_visible()

    button(page, "Move Wolf ×2").press("Enter")
    button(place(page, "Far side"), "Far side").press("Enter")
    expect(button(place(page, "Far side"), "Move Wolf ×2")).to_be_visible()
    for key in ("ArrowDown", "ArrowDown", "ArrowLeft"):
        keys.press(key)
    spot = "el => el.dataset.box.split(' ', 2).map(Number)"
    expect(page.locator("#saved")).to_have_text("Saved")
    assert place(page, "Far side").evaluate(spot) == [71, 58]

    ground = page.locator(".ground")
    corner = {"x": ground.bounding_box()["width"] * 0.9, "y": 30}
    button(place(page, "Far side"), "Far side").drag_to(ground, target_position=corner, force=True)
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()
    x, y = place(page, "Far side").evaluate(spot)
    assert x > 85
    assert y < 30
