"""Slips of the thumb, lost replies and phones that nobody is looking at."""

import re

from playwright.sync_api import expect

from tests.browser.table import (
    at_human_pace,
    button,
    live,
    log,
    primary,
    set_asleep,
    signed_in,
    token,
)

# As iOS does, it gives every tap a detail of 1. The tap comes as soon as the page has changed.
TAP_AGAIN = """(button) => {
    const { left, top } = button.getBoundingClientRect();
    window.again = new Promise((resolve) => document.addEventListener("htmx:sse:after:message",
        function tap({ detail }) {
            if (detail.message.event) return;
            document.removeEventListener("htmx:sse:after:message", tap);
            const under = document.elementFromPoint(left + 9, top + 9);
            const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
            under.dispatchEvent(click);
            resolve(under.textContent.trim());
        }));
}"""


def double_tap(table, page, target):
    """Says what the second tap landed on, and how many requests the two taps made."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    target.evaluate(TAP_AGAIN)
    table.tap(target)
    under = page.evaluate("window.again")
    expect(target).to_be_enabled()
    return under, len(posts)


def waiting_thug(table):
    table.order("Thug", "wait")
    table.answer(table.gm)


def test_a_second_tap_does_not_answer_what_has_only_just_appeared(sit):
    table = sit("jorune", "Thug", 1, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    phone.get_by_text("More", exact=True).click()
    phone.get_by_role("radio", name="Wait").check()
    waiting_thug(table)
    for page in table.pages:
        at_human_pace(page)
    assert double_tap(table, phone, primary(phone)) == ("Declare", 1)
    assert table.round == 2
    expect(button(gm, "Answer for Mira")).to_be_visible()
    assert double_tap(table, gm, button(gm, "Undo")) == ("Undo", 1)
    assert table.round == 1


def test_real_dice_stay_put_and_can_be_taken_back(sit):
    table = sit("therion", "Footpad", 2, ["Mira"], real_dice=True)
    gm = table.gm
    at_human_pace(gm)
    gm.clock.install()
    gm.clock.pause_at(gm.evaluate("Date.now()") / 1000 + 1)
    pads = gm.locator("#desk .pad").all()
    places = [pad.bounding_box() for pad in pads]

    def tap(*faces):
        for pad, face in zip(pads, faces, strict=False):
            pad.locator(f'[value="{face}"]').click()

    tap(90, 9)
    gm.clock.run_for(2500)
    tap(90, 9, 80, 8)
    gm.clock.run_for(1500)
    button(gm, "Take it back").click()
    gm.clock.run_for(2500)
    expect(gm.locator("#desk .pad :checked")).to_have_count(0)
    assert [pad.bounding_box() for pad in pads] == places
    tap(10, 1, 20, 2)
    tap(30)
    # The stream may have been given up for dead meanwhile, and needs the clock to come back.
    table.step(lambda: (gm.clock.run_for(2000), gm.clock.resume()))
    expect(log(gm).locator(".line", has_text="Footpad").locator(".die")).to_have_text(["31", "22"])


def test_half_a_percentile_throw_is_not_taken_for_a_total(sit):
    table = sit("therion", "Footpad", 2, ["Mira"], real_dice=True)
    gm = table.gm
    for pad, face in zip(gm.locator("#desk .pad").all(), (10, 1, 20), strict=False):
        pad.locator(f'[value="{face}"]').click()
    with gm.expect_request("**/answer/") as sent:
        table.tap(button(gm, "Let the app roll"))
    assert re.findall(r"faces\.(\w+)=(\d+)", sent.value.post_data) == [
        ("tens", "10"),
        ("units", "1"),
    ]


def test_a_roll_whose_reply_is_lost_counts_once_and_its_warning_does_not_return(sit, screens):
    screens.allow("net::ERR_|htmx:error")
    table = sit("jorune", "Thug", 1, ["Mira"])
    phone = table.phones["Mira"]
    phone.evaluate(
        """() => {
            const fetch = window.fetch;
            window.fetch = async (url, options) => {
                const reply = await fetch(url, options);
                if (options?.method !== "POST") return reply;
                window.fetch = fetch;
                throw new TypeError("Load failed");
            };
        }"""
    )
    button(phone, "Dice").click()
    table.tap(button(phone, "d20"))
    expect(phone.get_by_role("dialog").get_by_text("No reply came")).to_be_visible()
    button(phone, "d20").click()
    expect(phone.locator("#toasts")).to_contain_text("already counted")
    expect(log(table.gm).get_by_text("d20")).to_have_count(1)
    button(phone, "Dice").click()
    expect(button(phone, "d20")).to_be_visible()
    expect(phone.locator("#toasts")).to_be_empty()


def test_a_phone_is_framed_when_it_is_wanted_and_no_button_moves(sit):
    table = sit("jorune", "Thug", 1, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    summons = phone.locator("#summons")
    button(gm, "Answer for Mira").click()
    table.save(gm.get_by_role("dialog"))
    expect(phone.locator("#desk")).to_contain_text("Waiting")
    expect(summons).to_be_hidden()
    table.tap(button(gm, "Undo"))
    expect(summons).to_be_visible()
    expect(phone).to_have_title(re.compile("^Your move"))
    place = primary(phone).bounding_box()
    token(phone, "Thug").click()
    expect(summons).to_be_hidden()
    assert primary(phone).bounding_box() == place


def test_a_tab_opened_in_the_background_takes_no_stream_until_it_is_seen(found, laptop):
    campaign = found("therion")
    fight = campaign.post(f"{campaign.against('Wolf')}start/").url.path
    laptop.add_init_script(
        """Object.defineProperty(document, "hidden", { value: true, configurable: true });
        const fetch = window.fetch;
        window.streams = [];
        window.fetch = (url, options) => {
            if (url.includes("/stream/")) streams.push(options.cache);
            return fetch(url, options);
        };"""
    )
    laptop.clock.install()
    signed_in(laptop, campaign.gm.cookies).goto(campaign.site.url + fight)
    laptop.clock.run_for(5000)
    assert laptop.evaluate("streams") == []
    set_asleep(laptop, False)
    live(laptop)
    assert laptop.evaluate("streams") == ["no-store"]


def test_the_gms_typing_in_a_waiting_result_outlasts_a_players_free_roll(sit):
    table = sit("therion", "Footpad", 1, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    table.more("Confirm results before they land")
    table.play_until(lambda: gm.locator("#proposal").count())
    gm.get_by_text("Change the dice").click()
    die = gm.locator("#proposal .faces input").first
    typed = "97" if die.input_value() != "97" else "98"
    die.fill(typed)
    gm.locator("#proposal h2").click()
    button(phone, "Dice").click()
    table.tap(button(phone, "d20"))
    expect(die).to_have_value(typed)
    table.tap(button(gm, "Confirm"))
    expect(gm.locator("#proposal .die").first).to_have_text(typed)
