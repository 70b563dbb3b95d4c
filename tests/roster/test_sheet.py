"""Editing a sheet, its gear, its wounds and its standing orders."""

import pytest

from characters.roster.fight_holds import hold
from tests.forms.browserless import resubmit, submitted
from tests.roster.helpers import only, stored, with_known_wounds, wound


def send(client, address, html, changes=()):
    return client.post(address, dict(submitted(html, changes).lists()))


def test_saving_an_untouched_form_changes_no_sheet(gm_client, party, foes, at):
    for character in party + foes:
        assert resubmit(gm_client, at("edit", character)).status_code == 302
        assert stored(character).sheet == character.sheet


@with_known_wounds
def test_saving_untouched_wounds_keeps_them(gm_client, hero, at):
    wound(hero)
    assert resubmit(gm_client, at("wounds", hero)).status_code == 302
    assert stored(hero).fighter().state == hero.fighter().state
    assert stored(hero).revision == hero.revision + 1


def test_every_item_can_be_carried_and_every_slot_filled(campaign, player_client, hero, at):
    for slot in campaign.rules.slots(hero.sheet):
        item = campaign.items.public().filter(kind=slot.kind, stands_for="").last()
        player_client.post(at("gear", hero), {"to": slot.path, "item": item.pk})
        assert hero.gear.get(slot=slot.path).item == item
    for kind in {listing.item.kind for listing in campaign.rules.catalogue}:
        item = campaign.items.public().filter(kind=kind, stands_for="").first()
        player_client.post(at("gear", hero), {"to": "carry", "item": item.pk})
        assert stored(hero).sheet.carried[-1].name == item.name


def test_standing_orders_are_kept_and_shown(campaign, player_client, hero, at):
    asks = {question.key: "tactic" for question in campaign.rules.standing_orders}
    player_client.post(at("orders", hero), asks | {"no_such_question": "ask"})
    assert stored(hero).orders.items() <= asks.items()
    page = submitted(player_client.get(at("character", hero)).text)
    assert {key: page[key] for key in asks} == asks


def test_every_deed_is_done_or_refused_in_words(campaign, gm_client, hero, at):
    for deed in campaign.rules.deeds:
        wound(hero)
        answer = resubmit(gm_client, at("deed", hero, deed.key))
        if not deed.between_fights:
            assert answer.status_code == 404
        elif answer.status_code == 302:
            assert 'class="notice" role="status"' in gm_client.get(answer.url).text
        else:
            assert 'error"' in answer.text


@with_known_wounds
def test_a_long_rest_heals_those_who_take_it(campaign, gm_client, party, at):
    rest = next(deed for deed in campaign.rules.deeds if deed.for_party and deed.key == "rest")
    for character in party:
        wound(character)
    hold([party[2].pk], 7)
    length = {f"deed.{unit}": 50 for unit in ("days", "weeks")}
    who = [str(party[0].pk), str(party[2].pk)]
    resubmit(gm_client, at("party_deed", None, rest.key), length | {"who": who})
    hurt = [bool(stored(character).fighter().appearance().harm) for character in party[:3]]
    assert hurt == [False, True, True]


@only("therion")
class TestEditing:
    def test_bad_input_is_kept_beside_its_message(self, player_client, hero, at):
        page = resubmit(player_client, at("edit", hero), {"strength": "lots", "agility": "+4"}).text
        assert "Enter a whole number from 1 to 40." in page
        assert (submitted(page)["strength"], submitted(page)["agility"]) == ("lots", "+4")
        send(player_client, at("edit", hero), page, {"strength": " 5 "})
        assert stored(hero).sheet == hero.sheet.changed(strength=5, agility=4)

    def test_nobody_overwrites_another_unwarned(self, gm_client, player_client, hero, at):
        address = at("edit", hero)
        opened = player_client.get(address).text
        resubmit(gm_client, address, {"strength": 7})
        mistyped = send(player_client, address, opened, {"agility": "x"}).text
        warned = send(player_client, address, mistyped, {"agility": 5}).text
        assert "Strength “7”" in warned
        assert stored(hero).sheet == hero.sheet.changed(strength=7)
        send(player_client, address, warned)
        assert stored(hero).sheet == hero.sheet.changed(agility=5)

    def test_a_fight_that_begins_meanwhile_wins(self, campaign, gm_client, hero, at):
        forms = [at("edit", hero), at("wounds", hero), at("deed", hero, "damage")]
        opened = [gm_client.get(address).text for address in forms]
        hold([hero.pk], 7)
        for address, page in zip(forms, opened, strict=True):
            assert "Mira is in a fight" in send(gm_client, address, page).text
        for page in ("gear", "orders", "delete"):
            refused = gm_client.post(at(page, hero), {"to": "armour"}, follow=True)
            assert "Mira is in a fight. Until" in refused.text
        assert stored(hero).revision == hero.revision

    def test_a_deed_is_told_and_not_done_twice(self, gm_client, hero, at):
        address = at("deed", hero, "damage")
        page = gm_client.get(address).text
        done = send(gm_client, address, page, {"deed.damage": 4})
        assert "Mira" in gm_client.get(done.url).text.partition('class="notice"')[2][:100]
        elsewhere = {"deed.damage": 4, "idempotency_key": "another-tab"}
        assert "Look again" in send(gm_client, address, page, elsewhere).text
        assert stored(hero).state["lost"] == 4


def move(client, address, character, to, name=""):
    item = character.campaign.items.get(name=name).pk if name else ""
    client.post(address, {"to": to, "item": item})
    sheet = stored(character).sheet
    return sheet.weapon.name, [item.name for item in sheet.carried]


@only("therion")
def test_a_weapon_is_put_away_but_bare_hands_are_not(player_client, hero, foes, at):
    by = player_client, at("gear", hero), hero
    assert move(*by, "drop", "Healing draught") == ("Longsword", [])
    assert move(*by, "weapon") == ("Bare hands", ["Longsword"])
    assert move(*by, "weapon", "Axe") == ("Axe", ["Longsword"])
    assert move(*by, "weapon", "Longsword") == ("Longsword", ["Axe"])
    for to, name in [("weapon", "Leather"), ("weapon", "Bite"), ("carry", "Bite")]:
        assert move(*by, to, name) == ("Longsword", ["Axe"])


@only("therion")
def test_a_sheet_carries_no_more_than_its_rules_allow(campaign, player_client, hero, at):
    knife = campaign.items.get(name="Knife")
    for _ in range(59):
        hero.gear.create(item=knife)
    page = player_client.post(at("gear", hero), {"to": "carry", "item": knife.pk}, follow=True)
    assert "There is room for 60 at most." in page.text
    assert len(stored(hero).sheet.carried) == 60


@only("stance")
def test_a_default_weapon_that_is_a_real_one_is_put_away(player_client, hero, at):
    by = player_client, at("gear", hero), hero
    _, carried = move(*by, "weapon", "Sword")
    assert move(*by, "weapon", "Maul") == ("Maul", [*carried, "Sword"])


@only("stance")
def test_armour_goes_on_all_over_and_comes_off_a_lost_location(gm_client, hero, at):
    wound(hero)
    move(gm_client, at("gear", hero), hero, "armour", "Heavy")
    assert [piece.name for piece in stored(hero).sheet.armour.values()] == ["Heavy"] * 6
    carried = len(stored(hero).sheet.carried)
    resubmit(gm_client, at("edit", hero), {"locations": ["0", "1", "2"]})
    sheet = stored(hero).sheet
    assert (len(sheet.armour), len(sheet.carried)) == (3, carried + 3)
    assert gm_client.get(at("character", hero)).status_code == 200


@only("jorune")
def test_a_wounded_character_can_become_a_creature(gm_client, hero, foes, at):
    wound(hero)
    beast = next(foe for foe in foes if foe.sheet.creature)
    figures = submitted(gm_client.get(at("edit", beast)).text)
    creature = {key: value for key, value in figures.lists() if key.startswith("creature")}
    resubmit(gm_client, at("edit", hero), creature)
    assert stored(hero).sheet.creature == beast.sheet.creature
    for page in (at("party"), at("character", hero), at("wounds", hero)):
        assert gm_client.get(page).status_code == 200


@pytest.mark.parametrize("campaign", ["jorune"], indirect=True)
def test_a_sheet_leaves_out_what_does_not_apply(gm_client, foes, at):
    pages = {foe.name: gm_client.get(at("character", foe)).text for foe in foes}
    assert "<dt>Race</dt>" in pages["Thug"]
    assert "<dt>Race</dt>" not in pages["Ridgeback"]
    assert "left arm, right arm, left leg, right leg, gauntlets, boots" in pages["Thug"]
