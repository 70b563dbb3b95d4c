"""What a player sees and hears of a blow, and what fits on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import button, fits, primary, token

COUNT_NOTES = """() => {
    window.notes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        notes.push(this.type);
        start.call(this, when);
    };
}"""
CHIME = ["sine", "sine"]

SMALL_PHONE_FAULTS = """() => {
    const faults = [];
    const view = document.querySelector(".field-of-play").getBoundingClientRect();
    for (const wanted of [".own", ".side-1 .token"]) {
        const box = document.querySelector(wanted).getBoundingClientRect();
        if (box.top < view.top - 1 || box.top + 44 > view.bottom) faults.push(`No ${wanted}`);
    }
    const pen = document.createElement("canvas").getContext("2d");
    for (const list of document.querySelectorAll("#desk .telling:not([hidden]) select")) {
        const { font, paddingLeft, paddingRight } = getComputedStyle(list);
        const [name, room] = [list.selectedOptions[0].text, list.clientWidth];
        pen.font = font;
        if (pen.measureText(name).width > room - parseFloat(paddingLeft) - parseFloat(paddingRight))
            faults.push(`${name} is cut off`);
    }
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (!text.parentElement.checkVisibility()) continue;
        if (text.parentElement.closest(".visually-hidden, legend, h1, .team > h2")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) faults.push(`${word} is broken in ${text.parentElement.outerHTML}`);
        }
    }
    return faults;
}"""


def strike(table, faces):
    """The GM's fighter attacks with real dice, and Theron takes it."""
    table.answer(table.gm)
    table.throw(table.gm, faces)
    table.tap(button(table.phone_of("Theron"), "Take the blow"))


def test_a_player_sees_and_hears_the_blow_at_him_until_he_acts(sit):
    table = sit("stance", "Bronze champion", 1, ["Theron"], real_dice=True)
    phone = table.phones["Theron"]
    moment, champion = phone.locator("#moment"), token(phone, "Bronze champion")
    phone.evaluate(COUNT_NOTES)
    expect(moment).to_be_hidden()
    strike(table, (3, 2))
    expect(moment.locator(".taken .die")).to_have_text(["3", "2"])
    limb = phone.locator(".own .struck").get_attribute("data-part").replace("_", " ")
    expect(moment.locator(".taken > b")).to_contain_text(f"to the {limb}")
    expect(champion).to_contain_class("on-me")
    assert phone.evaluate("notes") == []

    place = primary(phone).bounding_box()
    phone.reload()
    expect(moment.locator(".taken")).to_be_visible()
    assert primary(phone).bounding_box() == place

    phone.evaluate(COUNT_NOTES)
    button(phone, "Dice").click()
    phone.get_by_role("switch", name="Sound").click()
    expect(phone.get_by_role("switch", name="Sound")).to_be_checked()
    phone.wait_for_function("() => notes.length")
    assert phone.evaluate("notes.splice(0)") == CHIME
    phone.keyboard.press("Escape")
    table.play_until(lambda: table.wanted() is table.gm)
    expect(moment.locator(".dealt")).to_be_visible()
    expect(moment.locator(".taken")).to_have_count(0)
    expect(phone.locator(".own .struck")).to_have_count(0)
    assert phone.evaluate("notes.splice(0)")[0] == "square"
    table.tap(button(table.gm, "Undo"))
    expect(moment.locator(".dealt")).to_have_count(0)
    phone.wait_for_function("() => notes.length")
    assert phone.evaluate("notes") == CHIME


def test_the_blow_at_him_comes_before_his_own_second_blow(sit):
    table = sit("wheel", "Blight worm", 1, ["Jain"])
    phone = table.phones["Jain"]
    phone.locator("#desk .more summary").click()
    button(phone, "Blows at each: more").click()
    table.play(1)
    expect(phone.locator("#moment .blow")).to_have_count(3)
    assert "1" in phone.locator("#moment .taken").evaluate_all("all => all.map(b => b.style.order)")


@pytest.mark.parametrize(
    ("system", "hero", "foe"),
    [
        ("jorune", "Mira", "Ramian raider"),
        ("wheel", "Jain", "Trolloc"),
        ("stance", "Theron", "Bronze champion"),
        ("chimera", "Brother Osk", "Hobgoblin"),
        ("therion", "Brannoch", "Bandit"),
    ],
)
def test_a_small_phone_cuts_nothing_off(sit, system, hero, foe):
    table = sit(system, foe, 2, [hero], opened="on")
    phone = table.phones[hero]
    table.play_until(lambda: table.decided or table.wanted() is phone)
    for unfolded in (False, True):
        for summary in phone.locator("#desk summary").all() if unfolded else ():
            summary.click()
        for width, height in ((320, 568), (390, 664)):
            phone.set_viewport_size({"width": width, "height": height})
            assert phone.evaluate(SMALL_PHONE_FAULTS) == []
            assert fits(phone)
