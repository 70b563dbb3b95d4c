"""What opens or arrives during a fight leaves the rest of the page in reach."""

from playwright.sync_api import expect

from tests.browser.table import button, log, token

PLACES = """controls => controls.map(control => {
    const {x, y, width, height} = control.getBoundingClientRect();
    return [x, y, control.contains(document.elementFromPoint(x + width / 2, y + height / 2))];
})"""


def test_a_request_for_a_seat_covers_no_control_and_moves_none(sit, screens):
    table = sit("therion", "Footpad", heroes=["Mira"])
    gm, stranger = table.gm, screens.phone()
    controls = gm.locator(":is(.masthead, #tools, #board, #desk) :is(a, button):visible")

    def places():
        for width, height in ((390, 844), (1440, 900)):
            gm.set_viewport_size({"width": width, "height": height})
            yield controls.evaluate_all(PLACES)

    before = list(places())
    stranger.goto(f"{table.campaign.site.url}/seat/")
    stranger.get_by_label("Your name").fill("Pat")
    button(stranger, "Ask the GM").click()
    allow = gm.get_by_role("button", name="Allow Pat")
    expect(allow).to_be_in_viewport(ratio=1)
    expect(gm.locator("#seat-requests")).not_to_have_attribute("inert", "")
    assert list(places()) == before
    gm.get_by_role("button", name="Refuse Pat").click()
    expect(allow).to_be_hidden()


def test_an_unfolded_prompt_leaves_the_foes_the_news_and_the_odds_in_sight(sit):
    table = sit("wheel", "Trolloc", 3, heroes=["Jain"], opened="on")
    phone = table.phones["Jain"]
    tray = table.gm.url.partition(table.campaign.home)[2] + "tray/"
    for number in range(8):
        table.campaign.post(tray, dice="d6", purpose=f"omen {number}")
    expect(log(phone)).to_contain_text("omen 7")
    table.play_until(lambda: table.wanted() is phone)
    phone.locator(".story").evaluate("story => story.scrollTop = 0")
    phone.locator(".more summary").click()
    expect(token(phone, "Trolloc 1")).to_be_in_viewport(ratio=0.99)
    expect(phone.locator(".line").last).to_be_in_viewport()
    phone.locator(".odds summary").click()
    expect(phone.locator(".odds tbody tr").nth(2)).to_be_in_viewport(ratio=0.99)


def test_a_prompt_that_comes_with_no_new_line_leaves_the_latest_in_sight(sit):
    table = sit("stance", "Raider", heroes=["Theron"], real_dice=True)
    gm, phone = table.gm, table.phones["Theron"]
    phone.locator(".more summary").click()
    phone.locator("#desk label", has_text="Wait").click()
    table.answer(phone)
    table.play_until(lambda: gm.locator("#desk .roll").count())
    tray = gm.url.partition(table.campaign.home)[2] + "tray/"
    for number in range(12):
        table.campaign.post(tray, dice="d6", purpose=f"omen {number}")
        expect(log(phone)).to_contain_text(f"omen {number}")
    table.throw(gm, (5, 4))
    expect(phone.locator("#desk")).to_contain_text("Defend against")
    expect(phone.locator(".line").last).to_be_in_viewport()
