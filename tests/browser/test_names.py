"""Whatever people are called, it stays text and fits a narrow phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table, button, fits, log, token

NARROW = {"width": 360, "height": 740}
HERO = "Wolfeschlegelsteinhausenbergerdorff" + "W" * 25
FOES = ("<script>alert(1)</script>", '{{x}} "&amp;" {% y %}', "אביגיל 🐉 مرحبا", "M" * 60)


@pytest.mark.parametrize(
    ("system", "foe", "hero"), [("wheel", "Cutpurse", "Jain"), ("stance", "Raider", "Theron")]
)
def test_odd_and_long_names_at_360_pixels(found, screens, system, foe, hero):
    campaign = found(system)
    path = campaign.prepare([hero])
    campaign.post(f"{path}name/", value="<b>" + "N" * 77)
    campaign.post(f"{path}sides/1/", value="<i>" + "S" * 37)
    campaign.enter(path, foe, len(FOES), opened="on")
    table = Table.at(screens, campaign, path, [hero], phone={"viewport": NARROW})
    gm, phone = table.gm, table.phones[hero]
    for old, new in [(hero, HERO), *((f"{foe} {n}", name) for n, name in enumerate(FOES, 1))]:
        dialog = table.correct(old, "Name and side")
        dialog.get_by_label("Name", exact=True).fill(new)
        table.save(dialog)
    table.phones = {HERO: phone}
    gm.set_viewport_size(NARROW)

    def round_is_over():
        assert [fits(page) for page in table.pages] == [True, True]
        return table.decided or table.round > 1

    table.play_until(round_is_over)
    for page in table.pages:
        expect(page.locator("#progress h1")).to_have_text("<b>" + "N" * 77)
        for name in FOES:
            expect(token(page, name)).to_be_attached()
        line = log(page).locator("details.line", has_text=HERO).first
        line.locator("summary").click()
        expect(line.locator(".working").first).to_be_visible()
        assert fits(page)
    table.correct(FOES[-1])
    button(phone.locator("#own"), HERO).click()
    for page in (gm, phone):
        expect(page.get_by_role("dialog")).to_be_visible()
        assert fits(page)
