"""A fight in each system, with a GM and two players on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import FIGHT, LAST_BLOWS, Table, button, fits, go, live, log, token
from tests.plumbing.browser import become_owner, create_campaign, join
from tests.plumbing.engines import wait_for


def start_against(gm, foe, left_out):
    go(gm, "Home")
    button(gm, "New encounter").click()
    for hero in left_out:
        button(gm, f"Take out {hero}").click()
        expect(button(gm, f"Add {hero}")).to_be_visible()
    button(gm, f"Add {foe}").click()
    button(gm, f"One {foe} more").click()
    expect(gm.get_by_label(f"How many of {foe}")).to_have_value("2")
    button(gm, "Start the fight").click()
    gm.wait_for_url(FIGHT)


def follow(table):
    """The phones are at the campaign's home, and go to the fight by themselves."""
    for page in table.pages:
        page.wait_for_url(table.gm.url)
        live(page)


def from_the_first_start(site, screens, system, heroes):
    gm = screens.laptop(reduced_motion="reduce")
    become_owner(gm, site)
    invitation = create_campaign(gm, system)
    go(gm, "Home")
    button(gm, "Add the ready party").click()
    expect(gm.get_by_role("link", name=heroes[0])).to_be_visible()
    phones = {hero: screens.phone(reduced_motion="reduce") for hero in heroes}
    for player, (hero, phone) in zip(("Pat", "Quinn"), phones.items(), strict=True):
        join(phone, invitation, player)
        go(phone, "Party")
        button(phone, f"Play {hero}").click()
        live(phone)
    return Table(gm, phones)


def everyone_reads_the_same(table):
    last = table.gm.evaluate(LAST_BLOWS)
    assert last
    for phone in table.phones.values():
        wait_for(lambda phone=phone: phone.evaluate(LAST_BLOWS) == last, last)
        assert fits(phone)


def sheet_of(phone, hero):
    phone.get_by_role("link", name="See the party").click()
    phone.get_by_role("link", name=hero, exact=True).click()
    return phone.get_by_role("region", name="Condition and totals")


def into_the_next_fight(table, foe, left_out):
    for phone in table.phones.values():
        go(phone, "Home")
        live(phone)
    start_against(table.gm, foe, left_out)
    follow(table)


def test_jorune_with_real_dice_from_the_first_start_into_the_next_fight(site, screens):
    table = from_the_first_start(site, screens, "jorune", ("Mira", "Gorrum"))
    gm, mira = table.gm, table.phones["Mira"]
    go(gm, "People")
    for person in ("Gwen", "Pat", "Quinn"):
        form = gm.get_by_role("form", name=f"How {person} plays")
        form.get_by_role("switch", name="Real dice").click()
        expect(form.get_by_role("switch", name="Real dice")).to_be_checked()
    start_against(gm, "Thug", ("Teshka", "Ilo"))
    follow(table)

    table.play_until(lambda: table.decided)
    everyone_reads_the_same(table)
    dialog = table.correct("Mira", "Deal a wound")
    dialog.get_by_label("Location").select_option(label="Left leg")
    dialog.get_by_label("Severity").select_option(label="Minor")
    table.save(dialog)
    figure = mira.locator("#own .body-figure")
    expect(figure).to_have_accessible_name(re.compile(r"Left leg: [^.]*minor"))
    wounds = figure.get_attribute("aria-label")
    table.end()

    expect(sheet_of(mira, "Mira")).to_contain_text(re.compile(r"Left leg [^.]*minor"))
    into_the_next_fight(table, "Pibber", ())
    expect(figure).to_have_attribute("aria-label", wounds)


def test_therion_from_the_first_start_into_the_next_fight(site, screens):
    table = from_the_first_start(site, screens, "therion", ("Mira", "Brannoch"))
    mira = table.phones["Mira"]
    start_against(table.gm, "Footpad", ("Ysolde", "Tamsin"))
    follow(table)

    # Their knives cannot get through her armour, so her wound comes from the GM.
    dialog = table.correct("Mira", "Deal damage")
    dialog.get_by_label("Damage", exact=True).fill("3")
    table.save(dialog)
    expect(mira.locator("#own .gauge-count")).to_have_text("21 of 24")
    table.play_until(lambda: table.decided)
    everyone_reads_the_same(table)
    table.end()
    left = mira.locator("#own .gauge-count").text_content()
    assert int(left.split()[0]) <= 21

    expect(sheet_of(mira, "Mira")).to_contain_text(left)
    into_the_next_fight(table, "Footpad", ())
    expect(mira.locator("#own .gauge-count")).to_have_text(left)


@pytest.mark.parametrize(
    ("system", "foe", "heroes"),
    [
        ("wheel", "Trolloc", ("Jain", "Elwy")),
        ("stance", "Raider", ("Theron", "Kallisto")),
        ("chimera", "Goblin", ("Aldith", "Wren")),
    ],
)
def test_a_fight_is_played_to_its_end_and_leaves_its_wounds(sit, system, foe, heroes):
    table = sit(system, foe, 2, heroes)
    hero, phone = heroes[0], table.phones[heroes[0]]
    dialog = table.correct(hero, "Deal damage" if system == "wheel" else "Deal a wound")
    if system == "chimera":
        dialog.get_by_label("Amount").fill("9")  # Enough to get through her mail.
    table.save(dialog)
    table.play_until(lambda: table.decided)
    everyone_reads_the_same(table)
    expect(log(phone)).to_contain_text(re.compile(f"{foe} [12]"))
    table.end()

    state = token(table.gm, hero).locator(".state > span").text_content()
    assert state != "unhurt"
    expect(phone.locator("#own .state")).to_have_text(state)
    expect(sheet_of(phone, hero).locator(".badge").first).not_to_have_text("unhurt")
