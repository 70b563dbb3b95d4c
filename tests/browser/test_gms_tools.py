"""What the GM does besides giving orders."""

import re

from playwright.sync_api import expect

from tests.browser.table import Table, button, live, log, token, visit


def test_the_tray_rolls_openly_or_in_secret_and_keeps_what_it_cannot_read(sit, screens):
    screens.allow("422")
    table = sit("jorune", "Thug", 1, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    button(gm, "Dice").click()
    dialog = gm.get_by_role("dialog")
    dice = dialog.get_by_role("textbox", name="Dice")
    dice.fill("2d6 + soup")
    dialog.get_by_label("What for").fill("the trap")
    dialog.get_by_label("In secret").check()
    dice.press("Enter")
    expect(dice).to_have_attribute("aria-invalid", "true")
    expect(dice).to_have_value("2d6 + soup")
    dice.fill("2d6 + 100")
    table.save(dialog)
    expect(log(gm)).to_contain_text(re.compile(r"2d6 \+ 100 for the trap in secret: 1[01]\d\."))

    button(phone, "Dice").click()
    table.tap(button(phone, "d20"))
    for page in table.pages:
        expect(log(page)).to_contain_text(re.compile(r"Pat rolls d20: \d+\."))
    assert "trap" not in phone.content()


def test_a_result_waits_for_the_gm_who_changes_its_die(sit, screens):
    screens.allow("422")
    table = sit("therion", "Bandit", 1, ["Mira"])
    gm, phone = table.gm, table.phones["Mira"]
    table.play_until(lambda: table.wanted() is phone)
    table.more("Confirm results before they land")
    table.answer(phone)
    expect(gm.get_by_role("heading", name="Only you have seen this")).to_be_visible()
    expect(phone.locator("#desk")).to_contain_text("Waiting for the GM")
    blow = log(phone).locator(".line", has_text=re.compile(r"Mira [a-z ]+ Bandit"))
    expect(blow).to_have_count(0)

    gm.get_by_text("Change the dice").click()
    die = gm.get_by_role("textbox", name="Mira: Roll to hit")
    die.fill("101")
    button(gm, "Confirm").click()
    expect(gm.locator("#desk .error:not(:empty)")).to_contain_text("100")
    expect(die).to_have_value("101")
    die.fill("1")
    table.tap(button(gm, "Confirm"))
    table.play_until(lambda: not button(gm, "Confirm").count())
    expect(blow).to_contain_text(re.compile("Mira (?!misses).* Bandit"))
    expect(blow.locator(".die")).to_have_text("1")


def test_an_effect_shows_in_the_totals_and_ends_by_itself_or_by_hand(sit):
    table = sit("jorune", "Pibber", 4, ["Gorrum"])
    phone = table.phones["Gorrum"]
    attack = phone.locator(".own-totals div", has_text="ATT").locator("dd")
    before = int(attack.text_content())
    for name, rounds, by in (("Blessed", "", "3"), ("Dazed", "1", "-1")):
        dialog = table.correct("Gorrum", "Conditions")
        dialog.get_by_label("Another condition").fill(name)
        dialog.get_by_label("Rounds", exact=True).fill(rounds)
        dialog.get_by_label("Modifies").select_option("ATT")
        dialog.get_by_label("By", exact=True).fill(by)
        table.save(dialog)
    expect(phone.locator("#own")).to_contain_text("Dazed (−1 ATT, 1 turn left)")
    expect(attack).to_have_text(str(before + 2))

    table.tap(button(table.correct("Gorrum"), "End Blessed (+3 ATT)"))
    expect(attack).to_have_text(str(before - 1))
    table.play(1)
    expect(log(phone)).to_contain_text("Gorrum is no longer dazed.")
    expect(phone.locator("#own")).not_to_contain_text("Dazed")


def test_a_bad_correction_keeps_what_was_typed_and_a_good_one_undoes_and_redoes(sit, screens):
    screens.allow("422")
    table = sit("wheel", "Trolloc", 1, ["Jain"])
    gm, phone = table.gm, table.phones["Jain"]
    health = phone.locator("#own .gauge-count")
    dialog = table.correct("Jain", "Deal damage")
    damage = dialog.get_by_label("Damage", exact=True)
    damage.fill("a lot")
    dialog.get_by_label("Cause").fill("falling rocks")
    damage.press("Enter")
    expect(damage).to_have_accessible_description(re.compile("whole number"))
    expect(damage).to_have_value("a lot")
    expect(damage).to_be_focused()

    table.answer(phone)
    expect(dialog.get_by_label("Cause")).to_have_value("falling rocks")
    damage.fill("30")
    table.save(dialog)
    expect(health).to_have_text("70 of 100")

    table.tap(button(gm, "Undo"))
    expect(health).to_have_text("100 of 100")
    expect(log(phone)).to_contain_text("The GM undoes ")
    expect(log(phone)).not_to_contain_text("falling rocks")
    table.tap(button(gm, "Redo"))
    expect(health).to_have_text("70 of 100")
    expect(log(phone)).to_contain_text("falling rocks")


def test_the_gm_answers_for_a_player_unless_the_player_is_quicker(sit, screens):
    screens.allow("409")
    table = sit("jorune", "Thug", 2, ("Mira", "Gorrum"))
    gm, dialog = table.gm, table.gm.get_by_role("dialog")
    button(gm, "Answer for Gorrum").click()
    dialog.get_by_role("combobox", name="Target").select_option(label="Thug 2")
    table.save(dialog)
    expect(table.phones["Gorrum"].locator("#desk")).to_contain_text("Waiting for Mira")
    table.tap(button(table.phones["Gorrum"], "Change my choice"))
    target = table.phones["Gorrum"].get_by_role("combobox", name="Target")
    expect(target.locator(":checked")).to_have_text("Thug 2")

    button(gm, "Answer for Mira").click()
    expect(dialog).to_be_visible()
    table.answer(table.phones["Mira"])
    button(dialog, "Declare").click()
    expect(gm.locator("#toasts")).to_contain_text("Too late")
    expect(dialog).to_be_hidden()


def test_the_shared_screen_follows_the_fight_until_its_link_is_revoked(found, screens):
    screens.allow("404")
    campaign = found("jorune")
    encounter = campaign.against("Thug", 2, lurker="Scragger", cover="Stranger")
    table = Table.at(screens, campaign, encounter, ())
    settings = table.gm.context.new_page()
    settings.goto(f"{campaign.site.url}{campaign.home}shared-screen/")
    button(settings, "Make a link").click()
    screen = visit(screens.laptop(), settings.get_by_label("Shared screen’s link").input_value())
    expect(token(screen, "Stranger 2")).to_be_visible()
    expect(screen.get_by_role("button")).to_have_count(0)
    assert not re.search("Thug|Scragger", screen.content())

    live(table.gm)
    table.play(1)
    expect(log(screen)).to_contain_text("Stranger")
    assert "Scragger" not in screen.content()
    table.tap(button(table.gm, "Reveal Scragger"))
    expect(log(screen)).to_contain_text("Scragger comes out of hiding.")
    assert "Thug" not in screen.content()

    button(settings, "Revoke the link").click()
    expect(screen.locator(".token")).to_have_count(0)
    assert screen.reload().status == 404


def test_a_narrow_page_keeps_its_top_line_clear_and_can_widen_the_log(sit):
    gm = sit("therion", "Footpad", 4).gm
    gm.set_viewport_size({"width": 768, "height": 700})
    expect(gm.get_by_role("navigation", name="Campaign").get_by_role("link")).to_have_text(["Home"])
    story, widen = gm.get_by_role("region", name="Log"), button(gm, "More room for the log")
    before = story.bounding_box()["height"]
    widen.click()
    expect(token(gm, "Mira")).to_be_hidden()
    assert story.bounding_box()["height"] > before
    gm.keyboard.press("n")
    expect(token(gm, "Mira")).to_be_visible()
