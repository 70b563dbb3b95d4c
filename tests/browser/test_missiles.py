"""Missiles on a phone: what a player is shown before he shoots, and after."""

from playwright.sync_api import expect

from tests.browser.scenes import Scene, row_of
from tests.browser.table import log


def test_cover_counts_against_the_crossbow_and_not_the_sword(found, screens):
    scene = Scene(found("stance"), row_of("Road", {"name": "Rocks", "cover": True}))
    scene.enter("Atalanta", "Road", {"weapon": "Crossbow", "carried": ["Sword"]}, side=0)
    scene.enter(
        "Statue",
        "Rocks",
        {
            "stance": 0,
            "pace": 0,
            "locations": [{"name": "Stone", "spare": True}, {"name": "Plinth", "spare": True}],
            "wound_limit": 99,
        },
    )
    table = scene.start(screens, "Atalanta")
    phone = table.phone_of("Atalanta")
    pool = phone.locator(".pool")
    expect(pool).to_contain_text("−1 Foe in cover")
    phone.locator("#desk .choice", has_text="Sword").click()
    expect(pool).not_to_contain_text("cover")
    expect(pool.locator(".die")).to_have_text(["d6", "d6"])
    phone.locator("#desk .choice", has_text="Crossbow").click()
    table.answer(phone)
    table.play_until(lambda: table.round == 2 and table.wanted() is phone)
    table.answer(phone)
    expect(log(table.gm)).to_contain_text("Atalanta reloads.")


def test_a_jorune_archer_shoots_into_cover_with_one_tap(found, screens):
    scene = Scene(found("jorune"), row_of("Road", "Ford", {"name": "Rocks", "cover": True}))
    bolt = {"kind": "power", "name": "Lightning", "harm": 3, "lands": "attack", "range": 30}
    archer = {"weapon": "Short bow", "skills": {"Short bow": 11}, "carried": ["Sword", bolt]}
    scene.enter("Atalanta", "Road", archer, side=0)
    scene.enter("Statue", "Rocks", {"pace": 0, "creature": {"armour": 30, "size": 30}}, opened=True)
    table = scene.start(screens, "Atalanta")
    phone = table.phone_of("Atalanta")
    table.answer(phone)
    table.play_until(lambda: log(phone).locator("[data-blow]").count())
    shot = log(phone).locator("[data-blow]").first
    shot.locator("summary").click()
    expect(shot).to_contain_text("Against missiles")
    expect(shot).to_contain_text("Cover")
