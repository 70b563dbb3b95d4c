"""Handing out the gear of the beaten."""

import pytest

from characters.equipment.armoury import visible_to
from characters.roster.characters import store_sheet
from characters.roster.models import Character
from characters.roster.saving import correct_wounds
from combat.encounters.fight import steps
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.models import Loot
from combat.encounters.recap import loot
from combat.encounters.recap.character_history import account_for, wound_histories_of
from combat.encounters.recap.replay import replay
from combat.encounters.recap.summary import recap
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.errors import Refused
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.encounters.recap.fights import Fought

ONE_SYSTEM = pytest.mark.parametrize("campaign", ["wheel"], indirect=True)
FIRST_FOE = 5
UNARMED = {
    "jorune": {"Cleash warrior", "Cleash matriarch", "Corondon"},
    "wheel": {"Damane", "Draghkar", "Blight worm"},
    "stance": {"Harpy", "Bronze colossus", "Hydra"},
    "chimera": {"Ghoul", "Troll", "Chimera", "Marsh wyrm"},
    "therion": {"Bog lantern", "Mire hag", "Elder draco"},
}
"""Beside the beasts."""


def carried(character):
    return [item.name for item in Character.objects.get(pk=character.pk).sheet.carried]


@pytest.mark.parametrize("campaign", UNARMED, indirect=True)
def test_every_item_can_be_given_once_and_beasts_leave_nothing(gm, party, foes, bestiary):
    fight = Fought(gm, party, *(foes(kind=kind) for kind in bestiary)).won()
    piles, had = loot.piles(fight.loaded), carried(party[1])
    armed = {name for name, foe in bestiary.items() if foe.wits != "beast"}
    assert {pile.owner.name for pile in piles} == armed - UNARMED[gm.campaign.system]
    finds = [(p.owner.id, f.belonging.item.name, n) for p in piles for f in p.finds for n in f.left]
    for find in finds:
        loot.give(gm, fight.pk, *find, party[1].pk)
    loot.give(gm, fight.pk, *finds[0], party[1].pk)
    with pytest.raises(Refused, match="already been given"):
        loot.give(gm, fight.pk, *finds[0], party[2].pk)
    assert carried(party[1]) == had + [name for _, name, _ in finds]
    assert not any(find.left for pile in loot.piles(fight.loaded) for find in pile.finds)


@ONE_SYSTEM
def test_only_the_beaten_of_an_ended_fight_are_searched(gm, party, foes):
    assert not loot.piles(Fought(gm, party, foes(), rehearsal=True).won().loaded)
    fight = Fought(gm, party, foes(3), foes(kind="Darkhound"))
    for fighter, presence in ((1, "yielded"), (5, "yielded"), (6, "fled"), (8, "yielded")):
        fight.correct(fighter, presence=presence)
    assert not loot.piles(fight.loaded)
    assert [pile.owner.id for pile in loot.piles(fight.end().loaded)] == [5]
    for find in (
        (1, "Sabre", 0),
        (6, "Cudgel", 0),
        (7, "Cudgel", 0),
        (8, "Bite", 0),
        (5, "Cudgel", 1),
    ):
        with pytest.raises(Refused, match="no such loot"):
            loot.give(gm, fight.pk, *find, party[1].pk)


@ONE_SYSTEM
def test_a_secret_item_becomes_known(gm, player, party, foes):
    fight = Fought(gm, party, foes(kind="Myrddraal")).won()
    assert not visible_to(player).filter(name="Black sword")
    loot.give(gm, fight.pk, FIRST_FOE, "Black sword", 0, party[0].pk)
    assert visible_to(player).filter(name="Black sword").count() == 1
    with pytest.raises(Refused, match="cannot be undone"):
        steps.undo(gm, fight.pk)


@ONE_SYSTEM
def test_an_item_that_cannot_be_taken_stays_in_the_pile(gm, party, foes, bestiary, outsider):
    fight = Fought(gm, party, foes()).won()
    Fought(gm, party[1:2], foes())
    store_sheet(party[0], party[0].sheet.changed(carried=["Knife"] * 60))
    stranger = outsider.campaign.characters.create(name="Odo")
    reasons = {"cannot carry": party[0], "in a fight": party[1], "no longer": stranger}
    for reason, taker in (reasons | {"in the party": bestiary["Trolloc"]}).items():
        with pytest.raises(Refused, match=reason):
            loot.give(gm, fight.pk, FIRST_FOE, "Cudgel", 0, taker.pk)
    assert loot.piles(fight.loaded)[0].finds[0].left == [0]


@ONE_SYSTEM
def test_loot_is_taken_back_while_he_has_it(gm, party, foes, at, gm_client):
    fight = Fought(gm, party, foes()).won()
    store_sheet(party[0], party[0].sheet.changed(weapon="Unarmed"))
    before = party[0].sheet
    gift = loot.give(gm, fight.pk, FIRST_FOE, "Cudgel", 0, party[0].pk)
    assert Character.objects.get(pk=party[0].pk).sheet.weapon.name == "Cudgel"
    for _ in range(2):
        assert gm_client.post(at("loot", fight), {"take_back": gift.pk}).status_code == 302
    assert Character.objects.get(pk=party[0].pk).sheet == before
    gift = loot.give(gm, fight.pk, FIRST_FOE, "Cudgel", 0, party[0].pk)
    store_sheet(party[0], before)
    with pytest.raises(Refused, match="no longer has"):
        loot.take_back(gm, fight.pk, gift.pk)


@pytest.mark.parametrize("campaign", ["therion"], indirect=True)
def test_the_dead_are_offered_loot_only_on_request(gm, party, foes, at, gm_client):
    fight = Fought(gm, party, foes()).won()
    correct_wounds(Character.objects.get(pk=party[0].pk), {"lost": 999})
    living, dead = gm_client.get(at("loot", fight)).text.split("<summary>The dead</summary>")
    assert f'name="to" value="{party[0].pk}"' in dead
    assert f'name="to" value="{party[0].pk}"' not in living
    assert f'name="to" value="{party[1].pk}"' in living


@ONE_SYSTEM
def test_the_page_gives_with_one_post(gm, party, foes, at, gm_client, player_client):
    fight = Fought(gm, party, foes()).won()
    page, gift = at("loot", fight), {"to": party[0].pk, "find": "5 0 Cudgel"}
    assert player_client.post(page, gift).status_code == 403
    for junk in ({"to": ""}, {"to": "9" * 30}, {"find": "x"}, {"find": "5 0 \0"}):
        assert "Choose who takes it, then tap an item" in gm_client.post(page, gift | junk).text
    assert carried(party[0]) == []
    assert gm_client.post(page, gift).url == f"{page}?to={party[0].pk}"
    assert carried(party[0]) == ["Cudgel"]
    assert "<b>Cudgel</b>" in player_client.get(at("recap", fight)).text


@ONE_SYSTEM
def test_an_imported_campaign_has_the_same_recap_loot_and_history(gm, party, foes):
    fight = Fought(gm, party, foes(4)).play(3).won()
    loot.give(gm, fight.pk, FIRST_FOE, "Cudgel", 0, party[0].pk)

    def afterwards(member):
        viewer = Viewer(LoadedFight.of(member.campaign.encounters.get()), is_gm=True)
        gifts = [(s.item, s.character.name) for s in loot.gifts_of(viewer.loaded.encounter)]
        wound_history = wound_histories_of(
            member, member.campaign.characters.get(name=party[0].name)
        ).get()
        return recap(viewer), replay(viewer, 1), gifts, account_for(member, wound_history)

    copy = import_campaign(gm.user, export_campaign(gm.campaign).content)
    assert afterwards(copy) == afterwards(gm)


@ONE_SYSTEM
def test_one_whose_weapon_is_taken_back_takes_up_the_one_he_had(gm, party, foes):
    hero = party[0]
    store_sheet(hero, hero.sheet.changed(carried=["Knife"]))
    had = hero.sheet
    fight = Fought(gm, party, foes()).won()
    loot.give(gm, fight.pk, FIRST_FOE, "Cudgel", 0, hero.pk)
    hero = Character.objects.get(pk=hero.pk)
    store_sheet(hero, hero.sheet.wielding(hero.sheet.pack[-1]))
    assert hero.sheet.weapon.name == "Cudgel"
    loot.take_back(gm, fight.pk, Loot.objects.get().pk)
    assert Character.objects.get(pk=hero.pk).sheet == had
