"""Nothing is lost when the fight moves on, a phone sleeps, or a link or the server goes down."""

import re
from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.table import (
    Table,
    at_human_pace,
    button,
    live,
    log,
    primary,
    set_asleep,
    signed_in,
    token,
    visit,
)
from tests.plumbing import HOST

CUT_OFF = "Connection lost"
NO_LINK = "net::ERR_|htmx:(sse:)?error"


def reveal_while(table, phone, name):
    table.tap(button(table.gm, f"Reveal {name}"))
    expect(token(phone, name)).to_be_attached()


def test_a_reveal_leaves_the_points_the_focus_and_the_open_odds(sit):
    table = sit("wheel", "Trolloc", 2, ["Jain"], lurker="Cutpurse", opened="on")
    gm, phone = table.gm, table.phones["Jain"]
    table.order("Cutpurse", "wait")
    table.answer(gm)
    table.answer(phone)
    shares = phone.get_by_role("slider")
    button(phone, "Guarded").click()
    phone.locator(".odds summary").click()
    expect(phone.locator(".odds table")).to_be_visible()
    shares.last.press("ArrowLeft")

    reveal_while(table, phone, "Cutpurse")

    assert [share.input_value() for share in shares.all()] == ["10", "15", "14"]
    expect(phone.locator(".left")).to_have_text("1 of 40 left")
    expect(shares.last).to_be_focused()
    expect(phone.locator(".odds table")).to_be_visible()


def test_a_reveal_leaves_half_a_percentile_die_and_an_open_explanation(found, screens):
    campaign = found("therion")
    encounter = campaign.against("Footpad", 1, ["Mira"], lurker="Wolf")
    table = Table.at(screens, campaign, encounter, ["Mira"], real_dice=True)
    gm, phone = table.gm, table.phones["Mira"]
    dialog = table.correct("Wolf", "Name and side")
    dialog.get_by_label("Presence").select_option(label="Yet to arrive")
    table.save(dialog)
    table.play_until(lambda: table.wanted() is phone and not phone.locator(".roll").count())
    table.answer(phone)
    line = log(phone).locator(".line", has_text="Mira rolls initiative")
    line.locator("summary").click()
    expect(line.locator(".working").first).to_be_visible()
    tens = phone.get_by_role("radio", name="30")
    tens.click()

    table.tap(button(gm, re.compile("Bring in Wolf")))
    reveal_while(table, phone, "Wolf")

    expect(tens).to_be_checked()
    expect(tens).to_be_focused()
    expect(line.locator(".working").first).to_be_in_viewport()
    table.tap(phone.get_by_role("group", name="Units").get_by_role("radio", name="7"))
    expect(log(phone).locator(".line", has_text="(Longsword)").locator(".die")).to_have_text("37")


def test_a_double_tap_on_resolve_plays_one_round(sit):
    table = sit("jorune", "Thug", 8)
    gm = table.gm
    expect(primary(gm)).to_have_text("Resolve the round")
    at_human_pace(gm)
    table.step(primary(gm).dblclick)
    table.tap(button(gm, "Undo"))
    expect(gm.locator(".round")).to_have_text("Round 1")
    expect(button(gm, "Undo")).to_be_disabled()


def test_a_phone_that_sleeps_from_round_two_to_four_is_told_why_and_catches_up(sit, screens):
    screens.allow("409")
    table = sit("jorune", "Thug", 1, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    phone.get_by_text("More", exact=True).click()
    phone.get_by_role("radio", name="Wait").check()
    table.order("Thug", "wait")
    table.play(1)
    expect(phone.locator(".round")).to_have_text("Round 2")

    set_asleep(phone, True)
    for _ in range(2):
        table.order("Thug", "wait")
        table.answer(gm)
        button(gm, "Answer for Mira").click()
        dialog = gm.get_by_role("dialog")
        dialog.get_by_text("More", exact=True).click()
        dialog.get_by_role("radio", name="Wait").check()
        table.save(dialog)
    assert table.round == 4
    expect(phone.locator(".round")).to_have_text("Round 2")
    primary(phone).click()
    expect(phone.locator("#toasts")).to_contain_text("Too late")

    set_asleep(phone, False)
    expect(phone.locator(".round")).to_have_text("Round 4")
    expect(log(phone).get_by_text("Thug waits.")).to_have_count(3)
    table.answer(table.phone_of("Mira"))
    expect(phone.locator("#toasts")).to_be_empty()


def raider_strikes_at_theron(found, screens):
    """Theron has had his turn, and is choosing where a tier III blow lands."""
    campaign = found("stance")
    encounter = campaign.against("Raider", 2, ["Theron"], real_dice=True)
    table = Table.at(screens, campaign, encounter, ["Theron"], real_dice=True)
    table.answer(table.phone_of("Theron"))
    table.throw(table.phone_of("Theron"), (1, 2, 3))
    table.tap(button(table.gm, "Only this turn"))
    table.throw(table.gm, (5, 4, 1))
    phone = table.phone_of("Theron")
    phone.get_by_role("group", name="Stance to spend").get_by_role("radio", name="2").check()
    phone.locator('.on-body [data-part="left_leg"] .flesh').click()
    expect(phone.get_by_role("radio", name="Left leg Tier I", exact=True)).to_be_checked()
    return table, phone


def test_stance_spent_and_a_turn_taken_outlast_the_tab(found, screens):
    table, phone = raider_strikes_at_theron(found, screens)
    table.tap(button(phone, "Take the blow"))
    context = phone.context
    phone.close()

    phone = visit(context.new_page(), table.gm.url)
    expect(phone.locator("#own")).to_contain_text("Theron")
    expect(phone.locator("#own .gauge", has_text="Stance")).to_contain_text("1 of 3")
    expect(phone.locator(".round")).to_have_text("Round 1")
    expect(phone.locator(".turns")).to_have_text(re.compile(r"^\s*Raider [12]\s*$"))
    expect(phone.locator("#desk")).to_have_text("Waiting for the GM")


def test_a_restart_keeps_the_defenders_choice_the_dice_and_the_undo(found, screens):
    screens.allow(NO_LINK)
    table, phone = raider_strikes_at_theron(found, screens)
    site, dice = table.campaign.site, phone.locator("#desk header .die")
    thrown = dice.all_text_contents()
    assert {"5", "4"} <= set(thrown)

    site.stop()
    try:
        expect(phone.get_by_text(CUT_OFF)).to_be_visible()
        button(phone, "Take the blow").click()
        expect(phone.locator("#toasts")).to_contain_text("No reply came")
    finally:
        site.start()
    for page in table.pages:
        live(page)

    expect(dice).to_have_text(thrown)
    table.tap(button(phone, "Take the blow"))
    expect(log(phone)).to_contain_text(re.compile("left leg.*tier I, after Theron spends 2 Stance"))
    table.tap(button(table.gm, "Undo"))
    expect(dice).to_have_text(thrown)
    table.tap(button(table.gm, "Undo"))
    expect(table.gm.locator(".roll")).to_be_visible()


def test_a_link_that_dies_silently_is_noticed_within_ten_seconds_and_mends(sit, screens):
    screens.allow(NO_LINK)
    table = sit("jorune", "Thug", 6, ["Mira"])
    phone, site = table.phones["Mira"], table.campaign.site
    with closing(Relay(site.port)) as relay:
        phone.clock.install()
        visit(phone, table.gm.url.replace(site.url, f"http://{HOST}:{relay.port}"))
        relay.cut()
        table.tap(button(table.gm, "Go on with defaults"))

        phone.clock.run_for(10_000)
        assert phone.get_by_text(CUT_OFF).is_visible()
        expect(phone.locator(".round")).to_have_text("Round 1")

        relay.mend()
        expect(phone.locator(".round")).to_have_text(f"Round {table.round}")
        expect(log(phone)).to_contain_text("Thug")
        expect(phone.get_by_text(CUT_OFF)).to_be_hidden()
        phone.close()


def test_a_player_who_arrives_on_his_turn_is_not_left_the_tactics_choice(found, screens):
    campaign = found("stance")
    table = Table.at(screens, campaign, campaign.against("Raider", 2, ["Theron"]), ())
    expect(table.gm.get_by_role("checkbox", name="Lunge")).to_be_checked()
    phone = visit(signed_in(screens.phone(), campaign.join("Pat", "Theron")), table.gm.url)
    expect(phone.get_by_role("checkbox", name="Lunge")).not_to_be_checked()


def test_a_page_that_is_crowded_out_says_so_and_waits_to_be_asked(found, laptop):
    campaign = found("therion")
    fight = campaign.post(f"{campaign.against('Wolf')}start/").url.path
    laptop.clock.install()
    visit(signed_in(laptop, campaign.gm.cookies), campaign.site.url + fight)
    tries = []
    laptop.on("request", lambda request: "/stream/" in request.url and tries.append(request))
    with ExitStack() as streams:
        oldest, *_ = [
            streams.enter_context(campaign.gm.listening(f"{fight}stream/")) for _ in range(12)
        ]
        expect(laptop.get_by_text("more than 12")).to_be_visible()
        laptop.clock.run_for(20_000)
        expect(laptop.get_by_text(CUT_OFF)).to_be_hidden()
        assert tries == []
        button(laptop, "Carry on here").click()
        live(laptop)
        oldest.until("event:crowded")


def test_a_page_that_was_signed_out_in_its_sleep_asks_to_sign_in(found, laptop):
    campaign = found("therion")
    fight = campaign.post(f"{campaign.against('Wolf')}start/").url.path
    visit(signed_in(laptop, campaign.gm.cookies), campaign.site.url + fight)
    set_asleep(laptop, True)
    laptop.context.clear_cookies()
    set_asleep(laptop, False)
    laptop.wait_for_url("**/sign-in/**")
