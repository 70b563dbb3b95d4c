"""Storing sheets, and a fight's hold on them."""

import pytest

from characters.equipment.armoury import declared, remove
from characters.equipment.item_changes import redefine
from characters.roster.characters import create_character, stock_bestiary, store_sheet
from characters.roster.fight_holds import FightResult, hold, hold_again, release
from characters.roster.models import Character
from combat.rules.core.errors import Refused
from tests.roster.helpers import WOUNDS, only, stored


def test_every_sample_is_stored_and_read_back_unchanged(campaign, party, foes):
    system = campaign.rules
    samples = [*system.samples.party, *system.samples.bestiary]
    for character, sample in zip([*party, *foes], samples, strict=True):
        assert (
            stored(character).sheet == character.sheet == system.sheet.model_validate(sample.sheet)
        )


def test_any_number_of_sheets_take_three_queries(party, foes, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert all(character.fighter().active for character in Character.objects.with_gear())


def test_stocking_twice_adds_nothing(campaign, foes):
    assert stock_bestiary(campaign) == []


def test_deleting_every_item_harms_no_sheet(campaign, party, foes):
    before = [character.sheet for character in party + foes]
    for item in campaign.items.all():
        remove(item)
    assert not campaign.items.listed().exists()
    assert [stored(character).sheet for character in party + foes] == before


def test_a_campaign_is_deleted_with_its_gear(campaign, party):
    campaign.delete()
    assert not Character.objects.exists()


@only("therion")
def test_other_figures_under_a_known_name_change_neither(campaign, party):
    sheet = campaign.rules.sheet.model_validate({"weapon": {"name": "AXE", "damage": 20}})
    giant = create_character(campaign, "Giant", sheet)
    assert (giant.sheet.weapon.name, giant.sheet.weapon.damage) == ("AXE", 20)
    assert campaign.items.listed().get(folded_name="axe").figures["damage"] == 8


@only("therion")
class TestHolding:
    def test_all_are_held_or_none(self, party):
        mira, brannoch = party[:2]
        hold([mira.pk], 1)
        with pytest.raises(Refused, match=r"^Mira: already in another fight"):
            hold([mira.pk, brannoch.pk], 2)
        assert (stored(mira).held_by, stored(brannoch).held_by) == (1, None)

    def test_release_writes_back_and_frees_everyone(self, party):
        mira, brannoch, ysolde = party[:3]
        hold([mira.pk, brannoch.pk], 1)
        hold([ysolde.pk], 2)
        after = mira.sheet.changed(carried=[{"kind": "weapon", "name": "Trophy", "damage": 9}])
        results = {
            who.pk: FightResult(after, WOUNDS["therion"], {"a": "b"}) for who in (mira, ysolde)
        }
        assert release(1, results) == {mira.pk: mira.revision + 1, brannoch.pk: brannoch.revision}
        now = stored(mira)
        assert (now.sheet, now.state, now.orders) == (after, WOUNDS["therion"], {"a": "b"})
        assert [stored(who).held_by for who in party[:3]] == [None, None, 2]
        assert stored(ysolde).state == {}

    def test_an_armoury_edit_during_the_fight_survives(self, campaign, party):
        mira = party[0]
        hold([mira.pk], 1)
        copy_in_the_fight = mira.sheet
        sword, items = campaign.items.get(name="Longsword"), campaign.items.count()
        reforged = declared(campaign, sword.definition | {"name": "Reforged", "damage": 7})
        redefine(sword, reforged, sword.secrecy)
        release(1, {mira.pk: FightResult(copy_in_the_fight, {}, {})})
        assert stored(mira).sheet.weapon == reforged.model_copy(update={"skill": "Longsword"})
        assert campaign.items.count() == items

    def test_the_end_is_undone_only_while_nobody_has_changed(self, party):
        mira = party[0]
        hold([mira.pk], 1)
        revisions = release(1, {})
        hold_again(1, revisions)
        assert stored(mira).held_by == 1
        with pytest.raises(Refused, match="Mira: already in another fight"):
            hold_again(2, revisions)
        release(1, {})
        store_sheet(mira, mira.sheet.changed(strength=4))
        with pytest.raises(Refused, match="Mira: changed since"):
            hold_again(1, revisions)
        assert stored(mira).held_by is None
