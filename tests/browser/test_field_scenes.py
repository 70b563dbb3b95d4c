"""Fights on a field, as a GM and a player with a phone play them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import Scene, row_of
from tests.browser.table import button, fits, log, primary, taps, token

# In Chimera. Nobody can wound him, so no wound changes his pace and nothing hangs on the dice.
STONE = {"damage_resistance": 999, "weapon": "Sword"}


def place(phone, name):
    return phone.locator(f'#board [data-place="{name}"]')


def offer(phone, label):
    return phone.locator(".offers").get_by_role("button", name=label)


def until_asked(table, hero):
    phone = table.phones[hero]
    table.play_until(lambda: table.wanted() is phone)
    return phone


def working_of(page, attacker):
    """Opens the line of his first blow."""
    line = log(page).locator("[data-blow]", has_text=re.compile(rf"^\s*{attacker}")).first
    line.locator("summary").click()
    return line


def test_one_holds_a_bridge_against_seven(found, screens):
    scene = Scene(found("chimera"), row_of("Near bank", {"name": "Bridge", "room": 2}, "Far bank"))
    deadly = {"weapon": {"name": "Doom", "die": 20}, "skills": {"fight": 30}}
    scene.enter("Horatia", "Bridge", STONE | deadly, side=0)
    scene.enter("Etruscan", "Far bank", {"damage_resistance": 1, "wound_limit": 1}, count=7)
    table = scene.start(screens, "Horatia")
    phone, seen = table.phones["Horatia"], set()
    standing = place(phone, "Bridge").locator(".side-1 .token:is(.is-fit, .is-hurt)")
    while len(seen) < 4:
        until_asked(table, "Horatia")
        on_her = standing.locator(".name").all_text_contents()
        assert len(on_her) <= 2
        assert phone.locator(".on-me").count() <= 2
        seen.update(on_her)
        table.answer(phone)
    expect(place(phone, "Bridge").locator(".distance")).to_have_text("Here")
    expect(place(phone, "Far bank").locator(".distance")).to_have_text("1 step")


def test_a_hero_crosses_under_fire_and_is_taken_from_behind(found, screens):
    rocks, cave = {"name": "Rocks", "cover": True}, {"name": "Cave", "hidden": True}
    scene = Scene(found("chimera"), row_of("Road", "Ford", "Slope", rocks, cave, behind=["Cave"]))
    scene.enter("Hero", "Road", STONE | {"carried": ["Bow"]}, side=0)
    scene.enter("Archer", "Rocks", STONE | {"weapon": "Bow"}, count=2, opened=True)
    scene.enter("Lurker", "Cave", STONE, count=2, opened=True, hidden=True)
    table = scene.start(screens, "Hero")
    phone = until_asked(table, "Hero")
    expect(place(phone, "Rocks").locator("h2").first).to_have_text("3 steps Rocks cover")
    assert "Cave" not in phone.content()
    token(phone, "Archer 2").click()
    expect(offer(phone, "Charge")).to_be_disabled()
    expect(offer(phone, "Charge")).to_contain_text("Too far to charge")
    offer(phone, "Shoot").click()
    expect(phone.locator(".odds summary")).to_contain_text("target in cover (−4)")
    phone.set_viewport_size({"width": 320, "height": 568})
    assert fits(phone)
    table.tap(button(phone, "Shoot Archer 2"))
    expect(working_of(phone, "Hero")).to_contain_text("Foe in cover")

    until_asked(table, "Hero")
    token(phone, "Archer 2").click()
    offer(phone, "Approach").click()
    table.tap(button(phone, "Approach Archer 2"))
    until_asked(table, "Hero")
    expect(place(phone, "Slope")).to_contain_class("here")
    expect(phone.locator("#moment .taken").first).to_be_visible()
    token(phone, "Archer 2").click()
    offer(phone, "Charge").click()
    table.tap(button(phone, "Charge Archer 2"))
    expect(place(phone, "Rocks")).to_contain_class("here")

    fight = f"/fights/{scene.encounter['id']}"
    foes = scene.call("GET", fight)["sides"][1]["fighters"]
    lurkers = [foe["id"] for foe in foes if foe["secrets"]["hidden"]]
    table.step(lambda: scene.call("POST", f"{fight}/ambush", fighters=lurkers))
    table.play_until(lambda: log(table.gm).get_by_text("Lurker 1 charges Hero").count())
    expect(log(phone)).to_contain_text("Lurker 1 charges Hero at Rocks, from behind.")
    expect(token(phone, "Lurker 1")).to_contain_class("on-me")
    expect(working_of(table.gm, "Lurker 1")).to_contain_text("From behind")


@pytest.mark.parametrize("conditions", [["Mounted"], []], ids=["rider", "on foot"])
def test_men_on_foot_flee(found, screens, conditions):
    road = [f"Mile {n}" for n in range(15)]
    scene = Scene(found("chimera"), row_of(*road, {"name": "Gate", "exit": True}))
    scene.enter("Hunter", "Mile 0", STONE | {"conditions": conditions}, side=0)
    scene.enter("Thief", "Mile 5", STONE, count=2)
    table = scene.start(screens, "Hunter")
    gm, phone, gaps = table.gm, table.phones["Hunter"], []
    nearest = phone.locator(".place:has(.side-1) .distance").first
    while len(gaps) < 3 and "Here" not in gaps:
        if table.wanted() is phone:
            table.answer(phone)
            expect(phone.locator("#desk")).to_contain_text("Waiting")
            gaps.append(nearest.text_content())
        elif table.round == 1:
            gm.locator("#desk .more > summary").click()
            gm.get_by_role("radio", name="Flee").check()
            table.tap(gm.locator("#desk .go button").last)
        else:
            table.answer(gm)
    if conditions:
        assert gaps[-1] == "Here"
    else:
        assert gaps in (["3 steps"] * 3, ["5 steps"] * 3)


def test_a_charge_is_one_tap_and_two_at_a_new_target(found, screens):
    hero, foe = "Jain", "Trolloc"
    scene = Scene(found("wheel"), row_of("Yard", "Gate"))
    scene.enter(hero, "Yard", side=0)
    scene.enter(foe, "Gate", count=2)
    table = scene.start(screens, hero)
    phone = table.phones[hero]
    taps(phone)
    table.tap(button(phone, "Charge"))
    assert taps(phone) == 1
    table.tap(button(table.gm, "Undo"))
    token(phone, f"{foe} 2").click()
    table.tap(primary(phone).filter(has_text="Charge"))
    assert taps(phone) == 2
    expect(table.gm.locator(".order .sentence").first).to_contain_text("Charge → Jain")
    table.answer(table.gm)
    expect(log(phone)).to_contain_text("charges")
    expect(phone.locator(".here .side-1 .token")).to_have_count(2)


def test_a_player_moves_to_a_place(found, screens):
    scene = Scene(found("jorune"), row_of("Yard", "Well", "Gate", "Lane", "Wood"))
    scene.enter("Mira", "Gate", side=0)
    scene.enter("Thug", "Wood")
    table = scene.start(screens, "Mira")
    phone = table.phones["Mira"]
    token(phone, "Thug").click()
    expect(primary(phone)).to_have_text("Approach Thug")
    phone.get_by_role("radio", name="Move").check()
    phone.get_by_role("radio", name="Yard").check()
    table.tap(button(phone, "Go to Yard"))
    table.answer(table.gm)
    expect(place(phone, "Yard")).to_contain_class("here")


def test_a_player_with_one_way_out_and_no_blow_to_strike_is_told_where_it_leads(found, screens):
    scene = Scene(found("jorune"), row_of("Cell", "Yard"))
    scene.enter("Mira", "Cell", side=0, conditions=["Terrified"])
    scene.enter("Thug", "Cell")
    phone = scene.start(screens, "Mira").phones["Mira"]
    phone.get_by_role("radio", name="Move").check()
    expect(phone.get_by_role("radio", name="Yard")).to_be_checked()
    expect(primary(phone)).to_have_text("Go to Yard")


def test_the_gm_is_offered_a_charge_and_told_what_is_too_far(found, screens):
    scene = Scene(found("chimera"), row_of("Gate", "Yard", "Hall", "Tower"))
    scene.enter("Hero", "Yard", STONE | {"pace": 0}, side=0)
    scene.enter("Scout", "Tower", STONE | {"pace": 0}, side=0)
    scene.enter("Ogre", "Gate", STONE)
    table = scene.start(screens, "Hero")
    gm = table.gm
    while not gm.locator("#desk .panel h2", has_text="Ogre").count():
        table.tap(button(gm, "Only this turn").or_(button(gm, "Go on with defaults")))
    expect(offer(gm, "Charge")).to_have_attribute("aria-pressed", "true")
    token(gm, "Scout").click()
    expect(offer(gm, "Charge")).to_be_disabled()
    offer(gm, "Approach").click()
    expect(gm.locator("#desk [data-name=toward] :checked")).to_have_text("Scout")
    expect(gm.locator("#board [aria-pressed=true]")).to_have_count(0)
