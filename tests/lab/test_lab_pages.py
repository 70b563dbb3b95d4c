"""The calculator, comparisons, sweeps and studies, and who may see what in them."""

import re
from html import unescape

import pytest

from characters.equipment.models import Secrecy
from characters.roster.characters import create_character
from combat.lab import workers
from combat.lab.setups import setup_of
from combat.lab.sweep import figures
from combat.rules.registry import SYSTEMS
from tests.lab.pages import batches, lab, results, words_of

pytestmark = pytest.mark.usefixtures("few_fights")
every_system = pytest.mark.parametrize("campaign", SYSTEMS, indirect=True)


@pytest.fixture
def campaign(make_campaign, request):
    return make_campaign(getattr(request, "param", "therion"))


def pk(campaign, name):
    return campaign.characters.get(name=name).pk


def item(campaign, name):
    return campaign.items.get(name=name).pk


def page(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return words_of(response.text)


@every_system
def test_every_page_opens_in_an_empty_campaign(gm, gm_client, player_client):
    for client in (gm_client, player_client):
        assert "Odds of an attack" in page(client, lab(gm, "home"))
        assert "A blank sheet" in page(client, lab(gm, "odds"))
        for name in ("compare", "sweep"):
            assert "Nothing to experiment on yet" in page(client, lab(gm, name))


@every_system
def test_the_calculator_takes_any_foe_on_either_side(gm, gm_client, ambush):
    for foe in gm.campaign.characters.filter(is_foe=True):
        query = f"?attacker-who={foe.pk}&defender-who={foe.pk}"
        assert f"{foe.name} attacks {foe.name}" in page(gm_client, lab(gm, "odds") + query)


def test_the_calculator_uses_the_sheets_and_any_gear_put_in_place(gm, gm_client, ambush):
    campaign = gm.campaign
    address = f"{lab(gm, 'odds')}?attacker-who={pk(campaign, 'Brannoch')}&defender-who=0"
    # 30%, +10 for Strength 4, +20 for skill and -10 for Dodge. An axe does 8, +2 for Strength.
    assert "Miss 1/2 50.0% Hit for 10 1/2 50.0%" in page(gm_client, address)
    assert "Hit for 4 1/2" in page(
        gm_client, f"{address}&defender-armour={item(campaign, 'Maille')}"
    )


@pytest.mark.parametrize("campaign", ["stance"], indirect=True)
def test_the_calculator_says_what_is_wrong_and_keeps_what_was_typed(gm, gm_client):
    address = f"{lab(gm, 'odds')}?attacker-who=0&defender-who=0"
    assert "needs a heavy weapon" in page(gm_client, f"{address}&a0v0.choices.attack=heavy")
    html = gm_client.get(f"{address}&d0v0.choices.spend=lots").text
    assert re.search(r'aria-invalid="true" value="lots"', html)


@pytest.mark.parametrize("campaign", ["chimera"], indirect=True)
def test_the_calculator_starts_from_a_characters_wounds(gm, gm_client, ambush):
    gm.campaign.characters.filter(name="Aldith").update(state={"wounds": [3]})
    # Primary STR needs 8. With rank 1 and a penalty of 3, the die must show 10.
    address = f"{lab(gm, 'odds')}?attacker-who={pk(gm.campaign, 'Aldith')}"
    assert "Miss 9/20" in page(gm_client, address)


@pytest.mark.parametrize("campaign", ["wheel"], indirect=True)
def test_many_amounts_of_damage_are_charted_whole(gm, gm_client, ambush):
    link = gm_client.post(lab(gm, "odds"), {"share": ""}).url
    [columns] = re.findall(r'aria-label="Damage, up to: ([^"]+)"', gm_client.get(link).text)
    shares = re.findall(r", ([\d.]+)%", columns)
    assert sum(map(float, shares)) == pytest.approx(100, abs=0.5)


def test_a_comparison_tells_a_real_difference_from_noise(gm, gm_client, ambush):
    address = f"{lab(gm, 'compare')}?fight={ambush.pk}&b-rules=present"
    assert results(gm_client, address).count("No difference") == 4
    bandit = f"&b-who=5&a-who=5&a-item={item(gm.campaign, 'Leather')}"
    assert "within the noise" in results(
        gm_client, f"{address}{bandit}&b-item={item(gm.campaign, 'Buff jacket')}"
    )
    plated = results(gm_client, f"{address}&b-item={item(gm.campaign, 'Full plate')}&b-who=side1")
    assert re.search(r"B: Full plate \(All of Foes\) [\d.]+% ±[\d.]+ ▼", plated)
    leather = results(gm_client, f"{address}&b-item={item(gm.campaign, 'Buff jacket')}&b-who=5")
    assert re.search(r"The same dice take \d+% off the margin", leather)


def test_a_comparison_names_each_switch_that_was_set_and_changes_nothing(gm, gm_client, ambush):
    address = f"{lab(gm, 'compare')}?b-rules=custom&b.damage_carries=on"
    assert "B: Damage carries below 0: yes" in results(gm_client, address)
    gm.campaign.refresh_from_db()
    assert gm.campaign.house_rules == {}


def test_a_sweep_plays_each_value(gm, gm_client, ambush):
    ambush.entrants.filter(character__name="Bandit chief").delete()
    shown = results(gm_client, f"{lab(gm, 'sweep')}?figure=5&first=1&last=31")
    rows = dict(re.findall(r" (\d+) ([\d.]+)% ±[\d.]+ [\d.]+ ±", shown))
    assert list(rows) == [str(count) for count in range(1, 32, 3)]
    assert (rows["1"], rows["31"]) == ("100", "0")


@pytest.mark.parametrize(
    ("query", "said"),
    [("first=0", "runs from 1 to 194"), ("first=5&last=5", "more than 5"), ("last=x", "whole")],
)
def test_a_sweep_refuses_a_bad_range(gm, gm_client, ambush, query, said):
    assert said in page(gm_client, f"{lab(gm, 'sweep')}?{query}")
    assert gm_client.post(f"{lab(gm, 'sweep')}?{query}").status_code == 400


@pytest.mark.parametrize(
    "campaign", ["jorune", "wheel", "stance", "chimera", "therion"], indirect=True
)
def test_every_figure_on_offer_can_be_swept(ambush):
    offered = figures(ambush.campaign.rules, setup_of(ambush))
    assert len(offered) > 10
    for figure in offered.values():
        low, high = map(figure.at, figure.around())
        assert low != high, figure.label


@every_system
def test_a_player_runs_the_ready_made_studies_and_the_party(player, player_client, ambush):
    for study in player.campaign.rules.studies:
        assert study.title in page(player_client, lab(player, "study", study.key))
        shown = words_of(next(batches(player_client, lab(player, "study", study.key)))["html"])
        assert all(label in shown for label in study.cases)
    assert player_client.get(lab(player, "study", "no-such")).status_code == 404
    for name in ("compare", "sweep"):
        assert "chance to win" in next(batches(player_client, lab(player, name)))["html"]


def test_a_gms_link_shows_a_player_no_secret(gm, gm_client, player_client, ambush):
    gm.campaign.items.filter(name="Full plate").update(secrecy=Secrecy.SECRET)
    plate = item(gm.campaign, "Full plate")
    links = [f"{lab(gm, 'odds')}?defender-who=0&defender-armour={plate}"]
    links += [f"{lab(gm, 'compare')}?fight=party&b-item={plate}"]
    for name in ("odds", "compare", "sweep"):
        link = re.search(r'id="link"[^>]*value="([^"]+)"', gm_client.get(lab(gm, name)).text)[1]
        links.append(unescape(link))
    for link in links:
        assert "behind the GM’s screen" in page(player_client, link)
        assert player_client.post(link).status_code == 400
    for link in [*links, *(lab(gm, name) for name in ("home", "odds", "compare", "sweep"))]:
        assert not re.search("Secret ambush|Bandit|Full plate", page(player_client, link))


def test_another_campaigns_things_cannot_be_named(outsider, outsider_client, ambush):
    foe = pk(ambush.campaign, "Bandit")
    assert "Bandit" not in page(outsider_client, f"{lab(outsider, 'odds')}?attacker-who={foe}")
    assert outsider_client.post(f"{lab(outsider, 'sweep')}?fight={ambush.pk}").status_code == 400


def test_a_shared_study_is_a_copy_that_the_gm_can_take_back(gm, gm_client, player_client, ambush):
    gm.campaign.adopt(gm.campaign.rules.house_rules(linked_beasts=True))
    original = lab(gm, "compare")
    link = gm_client.post(original, {"share": ""}).url
    as_shared = results(gm_client, original)
    ambush.entrants.filter(side=1).update(count=20)
    assert "Secret ambush, two ways" in page(player_client, lab(gm, "home"))
    as_shared = as_shared.replace("As it is", "“Standard” rules")
    assert results(player_client, link) == as_shared
    assert results(gm_client, original).replace("As it is", "“Standard” rules") != as_shared
    assert player_client.post(f"{link}remove/").status_code == 403
    gm_client.post(f"{link}remove/")
    assert player_client.get(link).status_code == 404


def test_odds_are_shared_by_gms_alone_and_only_at_their_table(
    gm, gm_client, player_client, outsider, outsider_client, ambush
):
    assert player_client.post(lab(gm, "odds"), {"share": ""}).status_code == 403
    link = gm_client.post(f"{lab(gm, 'odds')}?defender-who=0", {"share": ""}).url
    assert "Brannoch attacks A blank sheet The exact odds." in page(player_client, link)
    assert "Miss 1/2" in page(player_client, link)
    kept = gm.campaign.shared_studies.get()
    assert outsider_client.get(lab(outsider, "shared", kept.pk)).status_code == 404


@pytest.mark.parametrize("campaign", ["chimera"], indirect=True)
def test_the_calculator_leaves_a_heavy_attack_to_a_worker(gm, gm_client, monkeypatch):
    rules = gm.campaign.rules
    gm.campaign.adopt(rules.house_rules(boost_margin=1))
    hero = create_character(gm.campaign, "Hero", rules.sheet(weapon="Great sword"))
    address = f"{lab(gm, 'odds')}?attacker-who={hero.pk}&defender-who=0"
    # Tertiary STR needs 16.
    assert "Miss 3/4" in page(gm_client, address)
    monkeypatch.setattr(workers, "MOST_AT_ONCE", 0)
    assert "Try again in a moment" in page(gm_client, address)
