"""The party and the bestiary, and who may do what."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from markupsafe import escape

from characters.campaigns.models import Member
from characters.roster.characters import copy_character
from tests.forms.browserless import resubmit
from tests.roster.helpers import only, stored, with_known_wounds, wound


def test_every_sheet_opens_with_its_totals(gm_client, party, foes, at):
    wound(party[0])
    for character in party + foes:
        page = gm_client.get(at("character", character)).text
        for total in character.fighter().figures().totals:
            assert f"{abs(total)}</b><span>{escape(total.working.label)}</span>" in page


@with_known_wounds
def test_the_party_shows_each_ones_condition(player_client, party, at):
    wound(party[0])
    words = party[0].fighter().appearance().words
    assert words != party[1].fighter().appearance().words
    assert f"</svg>{words}</span>" in player_client.get(at("party")).text


def test_a_player_makes_a_character_of_his_own(campaign, player_client, player, party, at):
    resubmit(player_client, at("new_character"), {"profile.name": " <b>Wren</b> "})
    made = player.characters.get()
    assert (made.name, made.is_foe, made.sheet) == ("<b>Wren</b>", False, campaign.rules.sheet())
    assert "<b>Wren" not in player_client.get(at("character", made)).text


def test_queries_do_not_grow_with_the_lists(gm_client, party, foes, at):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {gm_client.get(at(page)).status_code for page in ("party", "bestiary")} == {200}
        return len(captured)

    before = queries()
    for character in party + foes:
        copy_character(character)
    assert queries() == before


@only("therion")
class TestTaking:
    def test_one_tap_takes_a_free_character(self, campaign, player_client, player, party, at):
        assert "Who will you play?" in player_client.get(at("party")).text
        for character in party[:2]:
            taken = player_client.post(at("take", character))
            assert taken.url == reverse("campaign_home", args=[campaign.pk])
        assert set(player.characters.all()) == set(party[:2])
        assert "Who will you play?" not in player_client.get(at("party")).text

    def test_nobody_takes_anothers(self, campaign, hero, player, make_member, client_for, at):
        rival = client_for(make_member(campaign, "Rue"))
        assert "Someone else plays Mira" in rival.post(at("take", hero), follow=True).text
        assert stored(hero).player == player

    def test_the_gm_assigns_only_this_campaigns_seats(
        self, campaign, gm_client, hero, outsider, at
    ):
        no_phone = Member.objects.create(campaign=campaign, name="Noor")
        gm_client.post(at("assign", hero), {"player": no_phone.pk})
        assert gm_client.post(at("assign", hero), {"player": outsider.pk}).status_code == 400
        assert stored(hero).player == no_phone
        gm_client.post(at("assign", hero), {"player": ""})
        assert stored(hero).player is None

    def test_a_player_changes_only_his_own(self, player_client, hero, party, at):
        assert player_client.get(at("character", party[1])).status_code == 200
        for page in ("edit", "gear", "orders", "wounds", "delete"):
            assert player_client.post(at(page, party[1])).status_code == 403

    def test_another_campaigns_gm_finds_no_character(self, outsider, outsider_client, hero):
        for page in ("character", "edit", "gear", "wounds", "take", "assign", "copy", "delete"):
            address = reverse(f"roster:{page}", args=[outsider.campaign_id, hero.pk])
            assert outsider_client.post(address).status_code == 404


@only("therion")
class TestBestiary:
    def test_players_find_no_foe(self, player_client, foes, party, at):
        pages = [at(page, foes[0]) for page in ("character", "edit", "gear", "orders", "take")]
        for address in [at("bestiary"), at("new_foe"), *pages]:
            assert player_client.post(address).status_code == 404
        assert foes[0].name not in player_client.get(at("party")).text

    def test_it_is_searched_and_paged(self, gm_client, foes, at):
        for _ in range(30):
            copy_character(foes[1])
        first = gm_client.get(at("bestiary"), {"q": " WOLF"}).text
        assert (first.count("<article"), "Footpad" in first) == (24, False)
        assert gm_client.get(at("bestiary"), {"q": "wolf", "page": 2}).text.count("<article") == 7
        assert gm_client.get(at("bestiary"), {"q": "venom"}).text.count("<article") == 1

    def test_a_copy_is_edited_and_deleted_apart(self, campaign, gm_client, foes, at):
        wolf = foes[1]
        changes = {"profile.name": "Dire wolf", "profile.tactic": "aggressive", "strength": 6}
        resubmit(gm_client, gm_client.post(at("copy", wolf)).url, changes)
        dire = campaign.characters.get(name="Dire wolf", is_foe=True, tactic="aggressive")
        assert dire.sheet == wolf.sheet.changed(strength=6)
        gm_client.post(at("delete", dire))
        assert campaign.characters.count() == len(foes)
        assert stored(wolf).sheet.strength == 2


@only("stance")
def test_a_copy_has_the_same_standing_orders(foes):
    foes[0].orders = {"aim": "ask"}
    assert stored(copy_character(foes[0])).orders == {"aim": "ask"}
