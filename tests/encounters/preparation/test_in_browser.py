"""A GM prepares and starts fights in Chromium, and a player's phone follows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import FIGHT, Campaign, go, signed_in
from tests.plumbing.browser import join


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def options(page, name, place=0):
    row = page.get_by_role("group", name=name, exact=True).nth(place)
    tap(row, f"Options for {name}")
    return row


@pytest.fixture
def found(shared_site, laptop):
    site, gm = shared_site

    def with_a_party(system):
        campaign = Campaign.found(site, gm, system)
        signed_in(laptop, gm.cookies).goto(site.url + campaign.home)
        return site.url + campaign.invitation

    return with_a_party


def test_six_like_foes_are_fighting_within_six_taps_and_the_phone_follows(found, laptop, phone):
    join(phone, found("therion"), "Pat")
    go(phone, "Home")
    expect(phone.locator("body")).to_have_attribute("data-link", "live")
    taps = []
    laptop.expose_function("tapped", lambda: taps.append(1))
    laptop.evaluate(
        "for (const e of ['pointerdown', 'keydown']) addEventListener(e, () => tapped())"
    )

    laptop.get_by_role("radio", name="Wolf").click()
    laptop.get_by_role("radio", name="6", exact=True).click()
    tap(laptop, "Start a quick fight")

    laptop.wait_for_url(FIGHT)
    expect(laptop.locator("main")).to_contain_text("Wolf 6")
    assert len(taps) == 3
    phone.wait_for_url(laptop.url)


def test_a_phone_that_slept_through_the_start_goes_to_the_fight(found, laptop, phone):
    join(phone, found("jorune"), "Pat")
    go(phone, "Home")
    expect(phone.locator("body")).to_have_attribute("data-link", "live")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(hide, True)
    laptop.get_by_role("radio", name="Thug").click()
    tap(laptop, "Start a quick fight")
    laptop.wait_for_url(FIGHT)
    assert not FIGHT.search(phone.url)

    phone.evaluate(hide, False)
    phone.wait_for_url(laptop.url)


def test_an_ambush_saves_as_it_is_made_and_keeps_bad_input(found, laptop):
    found("jorune")
    tap(laptop, "New encounter")
    expect(laptop.get_by_role("button", name="Start the fight")).to_be_disabled()
    laptop.get_by_label("Encounter name").fill("The ford")
    laptop.get_by_label("GM notes").fill("They want the mule.")
    laptop.get_by_label("Search the bestiary").fill("thu")
    expect(laptop.get_by_role("button", name="Add Pibber")).to_have_count(0)
    laptop.get_by_role("button", name="Add Thug").click(click_count=4)
    expect(laptop.get_by_label("How many of Thug")).to_have_value("4")

    thugs = options(laptop, "Thug")
    thugs.get_by_label("Hidden from players").check()
    thugs.get_by_label("Cover name").press_sequentially("Hooded figure", delay=40)
    mira = options(laptop, "Mira")
    surprise = mira.get_by_label("Surprised").and_(mira.locator("input:not([type=checkbox])"))
    surprise.fill("9")
    expect(mira).to_contain_text("Enter a whole number from 0 to 4.")
    tap(laptop, "Take out Ilo")
    expect(laptop.get_by_role("button", name="Add Ilo")).to_be_visible()
    expect(surprise).to_have_value("9")
    surprise.fill("2")
    expect(mira).to_contain_text("surprised: 2")
    expect(mira).not_to_contain_text("Enter a whole number")

    laptop.reload()
    expect(laptop.get_by_label("Encounter name")).to_have_value("The ford")
    expect(laptop.get_by_label("GM notes")).to_have_value("They want the mule.")
    expect(thugs).to_contain_text(re.compile(r"Thug ×4\s*hidden\s*seen as “Hooded figure”"))
    expect(mira).to_contain_text("surprised: 2")


def test_start_waits_for_what_was_just_typed(found, laptop):
    found("chimera")
    tap(laptop, "New encounter")
    tap(laptop, "Add Goblin")
    laptop.get_by_label("How many of Goblin").fill("20")
    tap(laptop, "Start the fight")
    laptop.wait_for_url(FIGHT)
    expect(laptop.locator("main")).to_contain_text("Goblin 20")


def test_open_options_follow_the_sides_as_they_change(found, laptop):
    found("stance")
    tap(laptop, "New encounter")
    tap(laptop, "Add a side")
    laptop.get_by_label("Add foes to").select_option(label="Side 3")
    tap(laptop, "Add Raider")
    raiders = options(laptop, "Raider")
    expect(raiders.get_by_role("radio", name="Side 3")).to_be_checked()
    tap(laptop, "Remove side Foes")
    expect(raiders.get_by_role("radio", name="Foes")).to_have_count(0)
    raiders.get_by_label("Arrives").select_option(label="In round 3")
    expect(laptop.get_by_role("region", name="Side 3")).to_contain_text("arrives in round 3")
    raiders.get_by_role("radio", name="Party").check()
    expect(laptop.get_by_role("region", name="Party")).to_contain_text("Raider")


def test_a_wound_is_saved_as_its_row_is_added_and_removed(found, laptop):
    found("jorune")
    tap(laptop, "New encounter")
    tap(laptop, "Add Thug")
    thug = options(laptop, "Thug")
    tap(thug, "Add to Wounds")
    expect(thug.locator(".tags")).to_have_text("wounds")
    tap(thug, "Remove from Wounds")
    expect(thug.locator(".tags")).to_have_text("")


def test_the_gms_home_catches_up_when_he_returns_to_it(found, laptop, phone):
    invitation = found("therion")
    laptop.get_by_role("radio", name="Wolf").click()
    join(phone, invitation, "Pat")
    go(phone, "Party")
    tap(phone, "Play Mira")
    expect(phone.get_by_role("heading", name="Your character")).to_be_visible()
    laptop.evaluate("dispatchEvent(new Event('focus'))")
    expect(laptop.get_by_role("link", name="Mira")).to_contain_text("Played by Pat")
    expect(laptop.get_by_role("radio", name="Wolf")).to_be_checked()


def test_two_tabs_undo_nothing_of_each_others(found, laptop):
    found("chimera")
    tap(laptop, "New encounter")
    tap(laptop, "Add Goblin")
    mine = options(laptop, "Goblin")
    expect(mine.get_by_label("Cover name")).to_be_visible()
    other = laptop.context.new_page()
    other.goto(laptop.url)
    other.get_by_label("GM notes").fill("They want the mule.")
    options(other, "Goblin").get_by_label("Hidden from players").check()
    expect(other.locator(".many .tags")).to_have_text("hidden")

    mine.get_by_label("Out of melee").dblclick()
    mine.get_by_label("Cover name").fill("Shape")
    expect(mine.locator(".tags")).to_have_text(re.compile(r"^\s*hidden\s*seen as “Shape”\s*$"))
    laptop.get_by_label("GM notes").fill("They run.")
    expect(laptop.locator("#noting")).to_contain_text("They want the mule.")
    tap(laptop, "Save mine in their place")
    expect(laptop.locator("#saved")).to_have_text("Saved")
    other.reload()
    expect(other.get_by_label("GM notes")).to_have_value("They run.")


@pytest.fixture
def goblin(found, laptop, screens):
    """The open options of a new encounter's one foe."""
    screens.allow("net::ERR_|status of 404")
    found("chimera")
    tap(laptop, "New encounter")
    tap(laptop, "Add Goblin")
    row = options(laptop, "Goblin")
    expect(row.get_by_label("Cover name")).to_be_visible()
    return row


def test_a_tick_made_offline_is_sent_before_the_fight_starts(goblin, laptop, shared_site):
    laptop.context.set_offline(True)
    goblin.get_by_label("Hidden from players").check()
    expect(laptop.locator("#saved")).to_contain_text("Not saved yet")
    tap(laptop, "Add Goblin")
    tap(laptop, "Start the fight")
    laptop.context.set_offline(False)
    laptop.wait_for_url(FIGHT)
    campaign, fight = re.findall(r"/(\d+)", laptop.url)
    entrants = (
        shared_site[1].get(f"/api/campaigns/{campaign}/encounters/{fight}").json()["entrants"]
    )
    assert [each["hidden"] for each in entrants[-2:]] == [True, False]


def test_a_tap_whose_reply_is_lost_adds_one_foe(goblin, laptop, shared_site):
    site, gm = shared_site

    def lose_the_reply(route):
        key = route.request.headers["idempotency-key"]
        path, fields = route.request.url.removeprefix(site.url), route.request.post_data
        headers = {"Idempotency-Key": key, "Content-Type": "application/x-www-form-urlencoded"}
        gm.post(path, content=fields, headers=headers).raise_for_status()
        route.abort()

    laptop.route("**/more/", lose_the_reply, times=1)
    tap(laptop, "One Goblin more")
    expect(laptop.locator("#saved")).to_contain_text("Not saved yet")
    expect(laptop.locator("#saved")).to_have_text("Saved")
    expect(laptop.get_by_label("How many of Goblin")).to_have_value("2")


def test_start_stops_at_what_is_marked_or_lost(goblin, laptop):
    laptop.get_by_label("Encounter name").fill("")
    tap(laptop, "Start the fight")
    expect(laptop.locator("#toasts")).to_have_text("Put right what is marked first.")
    laptop.get_by_label("Encounter name").fill("The ford")
    laptop.route("**/options/", lambda route: route.fulfill(status=404))
    goblin.get_by_label("Hidden from players").check()
    tap(laptop, "Start the fight")
    tap(laptop, "One Goblin more")
    expect(laptop.get_by_label("How many of Goblin")).to_have_value("2")
    expect(laptop.locator("#saved")).to_contain_text("A change was not saved")


def test_a_link_waits_for_what_is_not_yet_saved(goblin, laptop):
    held = []

    def hold(route):
        held.append(route)

    laptop.route("**/more/", hold, times=1)
    laptop.get_by_role("button", name="One Goblin more").click(click_count=3)
    go(laptop, "Encounters")
    held[0].continue_()
    expect(laptop.locator("#upcoming")).to_contain_text(re.compile(r"Goblin\s×4"))


def test_delete_goes_to_the_list_with_undo(goblin, laptop):
    tap(laptop, "Delete")
    laptop.wait_for_url("**/encounters/")
    tap(laptop, "Undo")
    expect(laptop.get_by_role("button", name=re.compile("^Start"))).to_be_visible()
