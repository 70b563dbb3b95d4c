"""The GM's board and the shared screen, by mouse, finger and keyboard."""

import re

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.scenes import Scene, row_of
from tests.browser.table import button, signed_in, taps, token
from tests.site.test_every_page import AXE, WCAG

NEXT_PAINT = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
# Nothing is cut off or under anything else.
MISFITS = """() => {
    const places = [...document.querySelectorAll(".place")];
    const boxes = places.map(place => place.getBoundingClientRect());
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return places.filter((place, n) => place.scrollHeight > place.clientHeight + 1
        || boxes[n].right > innerWidth || boxes[n].bottom > innerHeight
        || boxes.some((other, m) => m !== n && meet(boxes[n], other))
    ).map(place => place.ariaLabel);
}"""


def place(page, name):
    return page.locator("#board").get_by_role("group", name=name, exact=True)


def names_in(page, name):
    return place(page, name).locator(".token .name")


def faults(page):
    page.evaluate(AXE_SCRIPT)
    return page.evaluate(AXE, WCAG)


def test_the_gm_moves_and_harms_fighters_and_changes_the_field(found, screens):
    scene = Scene(found("therion"), row_of("Road", "Bridge", {"name": "Hut", "hidden": True}))
    scene.enter("Mira", "Road", side=0)
    scene.enter("Bandit", "Bridge", count=3, opened=True)
    table = scene.start(screens, "Mira")
    gm, phone = table.gm, table.phones["Mira"]
    bandits = ["Bandit 1", "Bandit 2", "Bandit 3"]

    table.step(lambda: token(gm, "Bandit 2").drag_to(button(gm, "Road")))
    expect(names_in(gm, "Road")).to_have_text(["Mira", "Bandit 2"])
    expect(gm.get_by_role("dialog")).to_be_hidden()

    taps(gm)
    button(gm, re.compile("All: Bandit")).click()
    table.tap(button(gm, "Road"))
    expect(names_in(gm, "Road")).to_have_text(["Mira", *bandits])
    assert taps(gm) == 2

    token(gm, "Mira").focus()
    for key in ("Enter", "m", "ArrowRight"):
        gm.keyboard.press(key)
    table.step(lambda: gm.keyboard.press("Enter"))
    expect(names_in(gm, "Bridge")).to_have_text(["Mira"])
    table.step(lambda: button(gm, re.compile("All: Bandit")).drag_to(button(gm, "Bridge")))
    expect(names_in(gm, "Bridge")).to_have_text(["Mira", *bandits])

    token(gm, "Bandit 1").click()
    token(gm, "Bandit 3").click()
    assert not faults(gm)
    button(gm, "Deal damage").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Damage", exact=True).fill("4")
    table.save(dialog)
    expect(gm.locator(".token.is-hurt .name")).to_have_text(["Bandit 1", "Bandit 3"])

    expect(phone.locator("main")).not_to_contain_text("Hut")
    button(gm, "Hut").click()
    dialog.get_by_label("Hidden").uncheck()
    assert not faults(gm)
    table.save(dialog)
    expect(phone.locator("#board")).to_contain_text("Hut")


def test_the_shared_screen_plays_a_blow_and_ends_in_victory(found, screens):
    scene = Scene(found("therion"), row_of("Road", "Bridge"))
    scene.enter("Mira", "Road", side=0)
    scene.enter("Dummy", "Road", {"hit_points": 500})
    table = scene.start(screens, "Mira")
    screen = scene.campaign.television(screens)
    expect(screen.locator("#opening")).to_contain_text("Dummy")

    table.play_until(lambda: token(table.gm, "Mira").get_attribute("data-foe"))
    expect(screen.locator(".blow .die").first).to_be_visible()
    expect(screen.locator(".blow .face")).to_have_count(2)
    expect(screen.locator(".foe-lines path.side-0")).to_have_count(1)
    token(table.gm, "Dummy").click()
    table.tap(button(table.gm.locator("#chosen"), "Yield"))
    expect(screen.locator("#closing")).to_contain_text(re.compile("Victory.*Mira"))
    screen.evaluate("document.getAnimations().forEach(one => one.finish())")
    assert not faults(screen)


def test_two_hundred_on_sixteen_places_fit_the_shared_screen(found, screens):
    names = [f"Great hall {number}" for number in range(16)]
    scene = Scene(found("stance"), row_of(*names))
    scene.enter("Theron", names[0], side=0)
    for name, count in zip(names, [4, 150, 12, 12, 12, 9], strict=False):
        scene.enter("Raider", name, count=count)
    scene.campaign.post(f"{scene.path[1:]}/start/")
    screen = scene.campaign.television(screens)
    for width, height in ((1920, 1080), (3840, 2160), (1024, 768)):
        screen.set_viewport_size({"width": width, "height": height})
        screen.evaluate(NEXT_PAINT)
        assert screen.evaluate(MISFITS) == []
        expect(place(screen, names[1]).get_by_text("×150")).to_be_in_viewport(ratio=1)


def test_a_way_goes_round_a_place_that_it_does_not_join(found, screens):
    names = {"West": 15, "Middle": 50, "East": 85}
    places = [{"name": name, "x": x, "y": 50} for name, x in names.items()]
    scene = Scene(found("chimera"), {"places": places, "ways": [{"between": ["West", "East"]}]})
    gm = signed_in(screens.laptop(), scene.campaign.gm.cookies)
    gm.goto(f"{scene.campaign.site.url}{scene.campaign.home}{scene.path[1:]}/")
    middle = gm.locator('.place[data-place="Middle"]').bounding_box()
    way = gm.locator(".way > path[d]").first.bounding_box()
    assert way["height"] > middle["height"] / 2
