"""A GM makes a wyrm on the pages, and the table fights it."""

import re

from playwright.sync_api import expect

from tests.browser.scenes import Scene
from tests.browser.table import Table, button, log, signed_in, taps, token

FIREBALL = {"name": "Fireball", "harm": 5, "whom": "place_foes", "range": 30, "cost": "uses"}


class Hands:
    """Counts each click, choice and filled field as one input."""

    def __init__(self, page):
        self.page, self.inputs = page, 0

    def click(self, target):
        self.inputs += 1
        target.click()

    def enter(self, **fields):
        for name, value in fields.items():
            field = self.page.locator(f'[name="{name}"], [name$=".{name}"]').first
            self.inputs += 1
            if field.get_attribute("type") == "radio":
                self.page.locator(f'[name="{name}"][value="{value}"]').check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(str(value))

    def make_power(self, sentence, **fields):
        self.click(self.page.get_by_role("link", name="Make a power"))
        self.enter(**fields)
        expect(self.page.locator("#preview")).to_have_text(sentence)
        self.click(button(self.page, "Save"))
        expect(self.page.locator("#gear")).to_contain_text(sentence)


def make_wyrm(page):
    hands = Hands(page)
    hands.click(page.get_by_role("navigation").get_by_role("link", name="Bestiary"))
    hands.click(page.get_by_role("link", name="Add a foe"))
    hands.click(page.locator("details.rare > summary").last)
    hands.enter(name="Wyrm", hit_points=200)
    hands.click(page.locator("button.primary"))
    hands.make_power(
        "Deals 6 damage to every foe in one place within 20 paces. Recharges in 3 rounds.",
        name="Breath",
        whom="place_foes",
        range=20,
        harm=6,
        cost="recharge",
    )
    hands.make_power(
        "Each round, heals 4 hit points.",
        name="Regeneration",
        when="round",
        does="heal",
        whom="self",
        heal=4,
    )
    hands.make_power(
        "Each round, lays Frightened on every foe close by, unless resisted with Psyche. "
        "Once a fight.",
        name="Roar",
        when="round",
        does="lay",
        whom="place_foes",
        condition="Frightened",
        lands="resisted",
        check="Psyche",
        cost="uses",
    )
    return hands.inputs


def test_a_wyrm_is_quick_to_make_and_a_spell_quick_to_cast(found, screens):
    campaign = found("therion")
    page = signed_in(screens.laptop(), campaign.gm.cookies)
    page.goto(campaign.site.url + campaign.home)
    inputs = make_wyrm(page)
    assert inputs < 40
    campaign.ids["Wyrm"] = re.search(r"characters/(\d+)/", page.url)[1]
    campaign.post(f"characters/{campaign.ids['Mira']}/powers/new/", **FIREBALL)
    encounter = campaign.against("Wyrm", 1, ["Mira"])
    campaign.enter(encounter, "Bandit", 2)
    table = Table.at(screens, campaign, encounter, ["Mira"])
    phone = table.phones["Mira"]
    taps(table.gm)

    table.play_until(lambda: table.wanted() is phone)
    taps(phone)
    fireball = phone.locator(".choice", has_text="Fireball")
    fireball.click()
    expect(fireball).to_contain_text("1 of 1 left")
    expect(fireball.get_by_text("Deals 5 damage to every foe in one place")).to_be_visible()
    token(phone, "Bandit 2").click()
    table.answer(phone)
    assert taps(phone) == 3
    expect(log(phone).locator(".line", has_text="(Fireball)")).to_have_count(3)

    table.play_until(lambda: table.round == 2)
    for used in ("Wyrm uses Breath.", "Wyrm uses Roar.", "(Regeneration)"):
        expect(log(table.gm)).to_contain_text(used)


WYRM = [
    {"name": "Breath", "harm": 6, "whom": "place_foes", "range": 20, "cost": "recharge"},
    {"name": "Regeneration", "when": "round", "does": "heal", "whom": "self", "heal": 4},
    {
        "name": "Roar",
        "when": "round",
        "does": "lay",
        "whom": "place_foes",
        "condition": "Frightened",
    },
]


def test_a_wyrm_and_minions_who_break_cost_no_more_taps_than_plain_foes(found, screens):
    def fight(hero, leader, powers, breaks):
        scene = Scene(found("therion"), None)
        scene.enter(hero, "", {"hit_points": 500}, side=0)
        carried = [{"kind": "power"} | power for power in powers]
        scene.enter(leader, "", {"hit_points": 200, "carried": carried}, leader=True)
        scene.enter("Bandit", "", count=3, breaks=breaks)
        table = scene.start(screens, hero)
        phone = table.phones[hero]
        table.play_until(lambda: table.wanted() is phone)
        taps(table.gm)
        for _ in range(3):
            table.answer(phone)
            table.play_until(lambda: table.wanted() is phone)
        return scene, table, taps(table.gm)

    *_, plain = fight("Ash", "Brute", [], "never")
    scene, table, with_wyrm = fight("Birch", "Wyrm", WYRM, "leader")
    assert with_wyrm == plain == 3
    expect(log(table.gm).get_by_text("Wyrm uses Breath.").first).to_be_attached()

    path = f"/fights/{scene.encounter['id']}/fighters/2"
    table.step(lambda: scene.call("PATCH", path, state={"lost": 999}))
    table.answer(table.phones["Birch"])
    expect(table.gm.locator("#desk")).to_contain_text("Their leader is out of the fight.")
    table.answer(table.gm)
    expect(log(table.gm).locator(".line", has_text="flees")).to_have_count(3)


def test_a_caster_with_many_spells_keeps_his_buttons_and_his_target_in_sight(found, screens):
    spells = ["Witchfire", "Barkskin", "Rust", "Dispel Magic", "Cure Affliction"]
    powers = ["Hailstorm", "Bramble snare", "Marsh light", "Fiery breath"]
    scene = Scene(found("therion"), None)
    scene.enter("Ash", "", {"hit_points": 500, "psyche": 9, "carried": spells + powers}, side=0)
    scene.enter("Bandit", "", count=2)
    table = scene.start(screens, "Ash")
    phone = table.phones["Ash"]
    table.play_until(lambda: table.wanted() is phone)
    phone.locator(".choice", has_text="Cast a spell").click()
    expect(phone.get_by_text("Deals 5 damage (less Mystic Armour) to a foe")).to_be_visible()
    expect(phone.get_by_text("Lays +2 Armour")).to_be_hidden()
    expect(phone.get_by_role("combobox", name="Target")).to_be_in_viewport(ratio=1)
