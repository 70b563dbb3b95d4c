"""A fight with no pointer."""

from playwright.sync_api import expect

from tests.browser.table import button, log, primary, token

MOST_STOPS = 80

HOLD_A_REPLY = """() => {
    const fetch = window.fetch;
    const held = new Promise((resolve) => (window.letReplyThrough = resolve));
    window.fetch = async (url, options) => {
        const reply = await fetch(url, options);
        if (options?.method === "POST") await held;
        return reply;
    };
}"""


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(MOST_STOPS):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}.")


def open_details(gm):
    """Of the token that has the focus."""
    gm.keyboard.press("Enter")
    tab_to(gm, button(gm, "Details"))
    gm.keyboard.press("Enter")


def press(table, page, key):
    table.step(lambda: page.keyboard.press(key))


def test_a_whole_fight_by_keyboard(sit):
    table = sit("stance", "Bronze champion", 1, ["Theron"], real_dice=True)
    gm, phone = table.gm, table.phones["Theron"]
    gm.keyboard.press("?")
    expect(gm.get_by_role("heading", name="Keys")).to_be_visible()
    gm.keyboard.press("Escape")

    press(table, gm, "n")
    gm.keyboard.type("32")
    press(table, gm, "Enter")
    expect(table.phone_of("Theron").locator("#desk header .die")).to_have_text(["3", "2"])
    tab_to(phone, button(phone, "Take the blow"))
    press(table, phone, "Enter")
    press(table, gm, "u")
    expect(button(phone, "Take the blow")).to_be_focused()
    press(table, gm, "r")

    # From here on, each is always one key from going on, however the page has changed.
    expect(button(phone, "Go")).to_be_focused()
    while table.round == 1:
        expect(primary(table.phone_of("Theron"))).to_be_focused()
        press(table, phone, "Enter")
    expect(log(phone)).to_contain_text("Bronze champion’s")

    champion = token(gm, "Bronze champion")
    tab_to(gm, champion)
    open_details(gm)
    tab_to(gm, button(gm.get_by_role("dialog"), "Open numbers"))
    press(table, gm, "Enter")
    expect(champion).to_be_focused()
    open_details(gm)
    tab_to(gm, button(gm.get_by_role("dialog"), "Remove"))
    press(table, gm, "Enter")
    tab_to(gm, button(gm.locator("#desk"), "End the fight"))
    press(table, gm, "Enter")
    expect(phone.locator("#desk")).to_contain_text("The fight is over")
    expect(gm.locator("#desk")).to_be_focused()


def test_typed_digits_are_percentile_dice(sit):
    table = sit("therion", "Footpad", 2, ["Mira"], real_dice=True)
    gm = table.gm
    gm.evaluate(HOLD_A_REPLY)
    gm.keyboard.type("02")
    press(table, gm, "Enter")
    # The last die goes by itself, even if it is typed before the reply to the first has come.
    gm.keyboard.type("00")
    expect(gm.locator("#desk .pad :checked")).to_have_count(2)
    expect(gm.locator("#desk .counting")).to_have_count(0)
    table.step(lambda: gm.evaluate("letReplyThrough()"))
    for foe, face in (("Footpad 1", "2"), ("Footpad 2", "100")):
        expect(log(gm).locator(".line", has_text=f"{foe} rolls").locator(".die")).to_have_text(face)
