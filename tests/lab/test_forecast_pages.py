"""The GM's forecast of an encounter, and the search for a fair fight."""

from collections import Counter

import pytest

from characters.roster.characters import create_character
from combat.encounters.fight import playing
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.starting import start
from combat.encounters.models import Entrant
from combat.lab import workers
from combat.lab.fairness import FairFight
from combat.lab.setups import setup_of
from combat.rules.forecast.setup import Tally
from combat.rules.registry import SYSTEMS
from tests.lab.pages import batches, lab, results

pytestmark = pytest.mark.usefixtures("few_fights")


@pytest.fixture
def campaign(make_campaign, request):
    return make_campaign(getattr(request, "param", "therion"))


@pytest.fixture
def duel(campaign):
    """A hero who never misses and falls to nothing, against a rat that falls to any blow."""
    sheet = campaign.rules.sheet
    hero = create_character(campaign, "Hero", sheet(base_chance=100, armour="Full plate"))
    rat = create_character(
        campaign, "<b>Rat</b>", sheet(hit_points=1), is_foe=True, tactic="aggressive"
    )
    encounter = campaign.encounters.create(name="Cellar")
    encounter.entrants.add(
        Entrant(character=hero, side=0), Entrant(character=rat, side=1), bulk=False
    )
    return encounter


@pytest.mark.parametrize("campaign", SYSTEMS, indirect=True)
def test_a_fight_is_forecast_before_it_starts_and_halfway_through(gm, gm_client, ambush):
    address = lab(gm, "forecast", ambush.pk)
    assert "fair fight" in gm_client.get(address).text
    before = results(gm_client, address)
    assert all(hero.name in before for hero in gm.campaign.rules.samples.party)
    assert ("Killed" in before) == gm.campaign.rules.mortal
    fight = start(gm, ambush.pk)
    for _ in range(25):
        if prompts := LoadedFight.of(fight).record.prompts:
            playing.answer(gm, fight.pk, {prompts[0].id: {}})
    steps = fight.steps.count()
    assert before != results(gm_client, address)
    assert fight.steps.count() == steps


def test_it_starts_from_present_wounds(gm, gm_client, duel):
    address = lab(gm, "brief", duel.pk)
    assert "Party 100%" in results(gm_client, address)
    gm.campaign.characters.filter(name="Hero").update(state={"lost": 12})
    assert "Foes 100%" in results(gm_client, address)


@pytest.mark.parametrize(("entrant", "rounds"), [({"joins": 4}, 4), ({"joins": None}, 2)])
def test_waves_arrive(gm, gm_client, duel, entrant, rounds):
    duel.entrants.filter(side=1).update(**entrant)
    assert f"Rounds, on average {rounds}.00" in results(gm_client, lab(gm, "brief", duel.pk))


def test_hidden_foes_take_part_and_names_stay_text(gm, gm_client, duel):
    duel.entrants.filter(side=1).update(hidden=True)
    assert "<b>Rat</b> Aggressive, simple Put out 100%" in results(
        gm_client, lab(gm, "forecast", duel.pk)
    )


def test_the_gm_picks_a_sides_tactic(gm, gm_client, duel):
    shown = results(gm_client, lab(gm, "forecast", duel.pk) + "?side0=cautious")
    assert "Hero Cautious" in shown
    assert "Rat</b> Aggressive" in shown


def test_tallies_count_only_for_the_fight_that_they_came_from(gm, gm_client, duel):
    address = lab(gm, "brief", duel.pk)
    first, *_, last = batches(gm_client, address)
    assert gm_client.post(address, {"tallies": last["tallies"]}).json() == last
    assert gm_client.post(address, {"tallies": last["tallies"][1:]}).json() == first
    gm.campaign.characters.filter(name="Hero").update(state={"lost": 12})
    assert gm_client.post(address, {"tallies": last["tallies"]}).json()["html"] != last["html"]


def test_an_empty_encounter_says_what_it_needs(gm, gm_client):
    empty = gm.campaign.encounters.create(name="Blank")
    assert gm_client.get(lab(gm, "forecast", empty.pk)).status_code == 200
    assert "Add the party first" in results(gm_client, lab(gm, "forecast", empty.pk))


def test_foes_are_never_taken_for_the_party(gm, gm_client, duel):
    duel.entrants.filter(side=0).delete()
    for name in ("forecast", "brief", "fair"):
        assert results(gm_client, lab(gm, name, duel.pk)) == "Add the party first."
    for name in ("compare", "sweep"):
        assert "Add the party first." in gm_client.get(f"{lab(gm, name)}?fight={duel.pk}").text
    duel.entrants.create(character=duel.entrants.get().character, side=2)
    duel.sides = ["Party", "Foes", "Others"]
    duel.save()
    assert results(gm_client, lab(gm, "fair", duel.pk)) == "Add the party first."
    assert "Who wins" in results(gm_client, lab(gm, "forecast", duel.pk))


def test_a_page_is_told_to_wait_when_the_workers_are_busy(gm, gm_client, duel, monkeypatch):
    monkeypatch.setattr(workers, "MOST_AT_ONCE", 0)
    assert gm_client.post(lab(gm, "forecast", duel.pk)).json() == {"waiting": True}


def test_only_its_own_gms_see_a_forecast(gm, player_client, outsider, outsider_client, duel):
    for name in ("forecast", "brief", "fair"):
        assert player_client.post(lab(gm, name, duel.pk)).status_code == 403
        assert outsider_client.post(lab(outsider, name, duel.pk)).status_code == 404


@pytest.mark.parametrize("most_fair", [0, 1, 4, 13, 59, 60])
def test_the_search_finds_the_last_fair_number_in_few_tries(duel, most_fair):
    rat = duel.campaign.characters.get(is_foe=True)
    search, tallies = FairFight.of(setup_of(duel), rat, "defeat", 0.1, alone=True), {}
    while wanted := {k: v for k, v in search.wanted(tallies).items() if k not in tallies}:
        for label, setup in wanted.items():
            rats = sum(fighter.side for fighter in setup.fighters)
            tallies[label] = Tally(100, wins=Counter({0: 95 if rats <= most_fair else 85}))
    assert search.bounds(tallies)[0] == most_fair
    assert len(tallies) <= 10


def test_a_fair_fight_is_found_by_playing(gm, gm_client, duel):
    # He fells one a round. The first ogre that gets a turn hits him, and one hit is enough.
    sheet = gm.campaign.rules.sheet(hit_points=1, base_chance=100, strength=40, weapon="Axe")
    ogre = create_character(gm.campaign, "Ogre", sheet, is_foe=True, tactic="aggressive")
    address = f"{lab(gm, 'fair', duel.pk)}?foe={ogre.pk}&risk=25"
    shown = results(gm_client, address)
    assert "Even one Ogre is too many" in shown
    assert "Ogre ×2 100%" in shown
