"""Three linked encounters, prepared beforehand, with rest between them."""

import re

from playwright.sync_api import expect

from tests.browser.table import FIGHT, Table, button, fits, live, log, token

HEROES = ("Jain", "Kerene")
NOTES = "They want the horses, and run when one falls."


def health(phone):
    return phone.locator("#own .gauge-count")


def prepared(campaign, name):
    path = campaign.prepare(HEROES)
    campaign.post(f"{path}name/", value=name)
    return path


def rest_then_start(table, encounter):
    """The phones are left on the fight that has ended, and follow by themselves."""
    gm = table.gm
    gm.get_by_role("link", name="See the party").click()
    gm.get_by_role("link", name="Rest").click()
    gm.get_by_label("Days").fill("200")
    button(gm, "Rest").click()
    gm.get_by_role("navigation", name="Campaign").get_by_role("link", name="Home").click()
    button(gm, f"Start {encounter}").click()
    gm.wait_for_url(FIGHT)
    for page in table.pages:
        page.wait_for_url(gm.url)
        live(page)
    expect(health(table.phones["Jain"])).to_have_text("100 of 100")


def wound(table, name, damage):
    dialog = table.correct(name, "Deal damage")
    dialog.get_by_label("Damage", exact=True).fill(str(damage))
    table.save(dialog)


def the_ambush(table, jain):
    expect(table.gm.get_by_text(NOTES)).to_be_visible()
    expect(token(table.gm, "Cutpurse 2")).to_contain_text("hidden")
    for phone in table.phones.values():
        assert not re.search("Cutpurse|horses", phone.content())
    wound(table, "Jain", 5)
    for name in ("Cutpurse 1", "Cutpurse 2"):
        table.order(name, "attack")
    table.play(1)
    expect(log(jain)).to_contain_text("Cutpurse 2 comes out of hiding.")
    expect(token(jain, "Cutpurse 1")).to_be_visible()
    table.end()
    expect(health(jain)).not_to_have_text("100 of 100")


def the_brawl(table, jain):
    gm = table.gm
    expect(gm.locator(".order")).to_have_count(1)
    expect(gm.locator(".order")).to_contain_text("Trolloc ×20")
    wound(table, "Trolloc 7", 70)
    wound(table, "Trolloc 12", 25)
    expect(token(gm, "Trolloc 12").locator(".count")).to_contain_text("45")
    expect(jain.get_by_role("heading", name="Trolloc")).to_contain_text("19 of 20 standing")
    token(jain, "Trolloc 20").click()
    table.order("Trolloc", "wait")
    table.play(1)
    expect(log(jain)).to_contain_text(re.compile("Jain [a-z ]+ Trolloc 20|Trolloc 20 [^.]*Jain’s"))
    expect(health(jain)).to_have_text("100 of 100")
    assert all(fits(page) for page in table.pages)
    table.end()


def the_chief(table, jain):
    gm = table.gm
    expect(token(jain, "Cloaked rider")).to_be_visible()
    assert not re.search("Myrddraal|Whitecloak|Darkhound", jain.content())
    table.order("Myrddraal", "defend")
    table.play(1)
    expect(token(jain, "Whitecloak 2")).to_be_attached()
    expect(token(jain, "Darkhound")).to_have_count(0)
    table.tap(button(gm, "Bring in Darkhound"))
    expect(log(jain)).to_contain_text("Darkhound joins the fight.")
    table.tap(button(table.correct("Myrddraal"), "Give real name"))
    expect(token(jain, "Myrddraal")).to_be_attached()
    table.play(1)
    table.end()


def test_an_ambush_a_brawl_against_twenty_and_a_chief_with_reinforcements(found, screens):
    campaign = found("wheel")
    ambush, brawl, chief = (prepared(campaign, name) for name in ("Ambush", "Brawl", "Chief"))
    campaign.post(f"{ambush}notes/", value=NOTES)
    campaign.enter(ambush, "Cutpurse", 2, hidden="on")
    campaign.enter(brawl, "Trolloc", 20)
    campaign.enter(chief, "Myrddraal", cover="Cloaked rider")
    campaign.enter(chief, "Whitecloak", 2, joins=2)
    campaign.enter(chief, "Darkhound", joins="")
    table = Table.at(screens, campaign, ambush, HEROES)
    jain = table.phones["Jain"]

    the_ambush(table, jain)
    rest_then_start(table, "Brawl")
    the_brawl(table, jain)
    rest_then_start(table, "Chief")
    the_chief(table, jain)
