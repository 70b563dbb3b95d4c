"""What play costs, counted by click events."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.table import (
    FIGHT,
    MOST_TAPS,
    Table,
    button,
    log,
    primary,
    signed_in,
    taps,
    token,
)
from tests.plumbing import PASSWORD


def toughen(table, name, label, value):
    """So that he is still standing, whatever the dice."""
    dialog = table.correct(name, "Sheet")
    for folded in dialog.locator("details.rare:not([open]) > summary").all()[::-1]:
        folded.click()
    dialog.get_by_label(label, exact=True).fill(str(value))
    table.save(dialog)


def test_a_sample_fight_is_running_within_three_taps_of_signing_in(shared_site, laptop):
    site, _ = shared_site
    signed_in(laptop, {}).goto(site.url)
    laptop.get_by_label("Username").fill("gwen")
    laptop.get_by_label("Password").fill(PASSWORD)
    button(laptop, "Sign in").click()
    laptop.goto(f"{site.url}/?all")
    laptop.locator("button[name=system][value=jorune]").click()
    laptop.wait_for_url(FIGHT)
    expect(primary(laptop)).to_have_text("Resolve the round")
    assert taps(laptop) == 2


def test_a_jorune_round_of_a_dozen_costs_a_player_one_and_the_gm_two(found, screens):
    campaign = found("jorune")
    campaign.add_player_with_no_phone("Robin", "Teshka")
    table = Table.at(screens, campaign, campaign.against("Thug", 8), ("Mira", "Gorrum"))
    expect(table.gm.locator(".token")).to_have_count(12)
    table.play(1)
    assert table.round == 2
    assert [taps(page) for page in table.pages] == [2, 1, 1]


def test_therion_costs_a_player_one_a_turn_and_the_gm_one_for_each_run(sit):
    table = sit("therion", "Footpad", 6, ("Mira", "Brannoch"))
    turns = []
    while table.round == 1 and len(turns) < MOST_TAPS:
        turns.append(table.wanted())
        table.answer(turns[-1])
    assert [taps(phone) for phone in table.phones.values()] == [1, 1]
    assert 1 <= taps(table.gm) <= 3
    assert (table.gm, table.gm) not in pairwise(turns)


def test_a_real_die_adds_one_tap_and_percentile_dice_two(found, screens):
    jorune = found("jorune")
    encounter = jorune.against("Thug", 1, ["Mira"])
    table = Table.at(screens, jorune, encounter, ["Mira"], real_dice=True)
    phone = table.phones["Mira"]
    table.order("Thug", "wait")
    table.answer(table.gm)
    table.answer(phone)
    dice = 0
    while table.round == 1 and not table.decided:
        assert table.wanted() is phone
        expect(phone.locator(".roll .badge").first).to_have_text(re.compile(r"^d\d\d?$"))
        dice += table.throw_all(phone)
    assert dice > 0
    assert taps(phone) == 1 + dice

    therion = found("therion")
    encounter = therion.against("Footpad", 1, ["Mira"])
    table = Table.at(screens, therion, encounter, ["Mira"], real_dice=True)
    phone = table.phones["Mira"]
    table.play_until(lambda: table.wanted() is phone and not phone.locator(".roll").count())
    taps(phone)
    table.answer(phone)
    table.throw(table.phone_of("Mira"), (0, 2))
    expect(log(phone).locator(".line", has_text="(Longsword)").locator(".die")).to_have_text("2")
    assert taps(phone) == 1 + 2


def test_wheel_of_time_splits_within_five_never_overspends_and_repeats_in_one(sit):
    table = sit("wheel", "Trolloc", 2, ["Jain"])
    phone = table.phones["Jain"]
    for name in ("Jain", "Trolloc 1", "Trolloc 2"):
        toughen(table, name, "Health", 999)
    table.answer(table.gm)

    token(phone, "Trolloc 2").click()
    table.answer(phone)
    expect(button(phone, "Guarded")).to_be_visible()
    declaring = taps(phone)
    shares = phone.get_by_role("slider")
    expect(shares).to_have_count(3)
    for share, points in zip(shares.all(), (40, 35, 20), strict=True):
        share.fill(str(points))
        expect(share).to_have_value(str(points))
        assert sum(int(each.input_value()) for each in shares.all()) == 40
    button(phone, "Even").click()
    phone.locator('[data-by="1"]').first.click()
    assert [int(each.input_value()) for each in shares.all()] in ([21, 9, 10], [21, 10, 9])
    phone.locator('[data-by="-1"]').first.click()
    expect(phone.locator(".left")).to_have_text("1 of 40 left")

    taps(phone)
    button(phone, "Guarded").click()
    assert [each.input_value() for each in shares.all()] == ["10", "15", "15"]
    table.play(1)
    assert declaring + taps(phone) == 4
    expect(log(phone)).to_contain_text(re.compile("Jain [a-z ]+ Trolloc 2|Trolloc 2 [^.]*Jain’s"))

    table.play(1)
    assert (table.round, taps(phone)) == (3, 1)


def test_a_stance_attack_and_its_defence_cost_two_at_most_or_none_on_an_order(sit):
    table = sit("stance", "Bronze champion", 1, ["Theron"], real_dice=True)
    gm, phone = table.gm, table.phones["Theron"]
    table.answer(gm)
    table.throw(gm, (3, 2, 1))
    table.phone_of("Theron").get_by_role("radio", name="Torso").click()
    table.tap(button(phone, "Take the blow"))
    expect(log(phone)).to_contain_text("Theron’s torso")
    assert taps(phone) == 2

    table.play(1)
    expect(log(phone).locator(".line", has_text="Bronze champion’s")).to_have_count(1)
    assert taps(phone) in (1, 2)  # A double lets him place the blow.

    button(phone, "Theron").click()
    table.step(lambda: phone.get_by_label("Defend against").select_option("keep"))
    button(phone, "Close").click()
    table.play_until(lambda: gm.locator(".roll").count())
    taps(phone)
    table.throw(gm, (3, 2, 1))
    expect(log(phone).locator(".line", has_text="Theron’s")).to_have_count(2)
    assert taps(phone) == 0
