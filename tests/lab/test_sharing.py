"""What a player can read of a study that the GM has shared."""

from datetime import UTC, datetime

import pytest
from django.core import signing
from django.db import connection
from django.utils import timezone

from characters.equipment.models import Secrecy
from characters.roster.characters import create_character
from combat.lab import experiments
from combat.lab.setups import setup_of
from combat.lab.workers import workers
from tests.lab.pages import batches, lab, words_of

pytestmark = pytest.mark.usefixtures("few_fights")


@pytest.fixture
def campaign(make_campaign):
    return make_campaign("therion")


@pytest.fixture
def lich(ambush):
    sheet = ambush.campaign.rules.sheet(hit_points=73, skills={"Cold touch": 4})
    foe = create_character(ambush.campaign, "Lich", sheet, is_foe=True)
    return ambush.entrants.create(character=foe, side=1, hidden=True, cover="Old monk")


def number_of(lich):
    return next(c.id for c in setup_of(lich.encounter).fighters if c.name == "Lich")


def share(gm, gm_client, name, query=""):
    return gm_client.post(f"{lab(gm, name)}?{query}", {"share": ""}).url


def all_of(player, client, link):
    pages = [words_of(client.get(address).text) for address in (lab(player, "home"), link)]
    return " ".join([*pages, words_of(next(batches(client, link))["html"])])


@pytest.mark.parametrize(("hidden", "called"), [(True, "A fighter"), (False, "Old monk")])
@pytest.mark.parametrize(
    ("figure", "said"),
    [("hit_points", "Hit points, from 1 to 100"), ("skills.Cold touch", "Skills, from 0 to 10")],
)
def test_a_sweep_gives_away_neither_name_nor_figure(
    gm, gm_client, player, player_client, lich, hidden, called, figure, said
):
    lich.hidden = hidden
    lich.save()
    link = share(gm, gm_client, "sweep", f"figure={number_of(lich)}.{figure}")
    read = all_of(player, player_client, link)
    assert f"{called} · {said}" in read
    assert "Lich" not in read
    assert "Cold touch" not in read
    assert ("Old monk" in read) != hidden


def test_a_range_that_the_gm_typed_is_kept(gm, gm_client, lich):
    share(gm, gm_client, "sweep", f"figure={number_of(lich)}.hit_points&first=20&last=30")
    assert gm.campaign.shared_studies.get().title.endswith("from 20 to 30")


def test_a_comparison_names_no_hidden_foe_or_secret_item(
    gm, gm_client, player, player_client, lich
):
    plate = gm.campaign.items.filter(name="Full plate")
    plate.update(secrecy=Secrecy.SECRET)
    link = share(gm, gm_client, "compare", f"b-item={plate.get().pk}&b-who={number_of(lich)}")
    read = all_of(player, player_client, link)
    assert "other armour (A fighter)" in read
    assert not [secret for secret in ("Lich", "Old monk", "Full plate") if secret in read]


def test_the_tallies_hold_only_what_the_page_shows(gm, gm_client, player_client, lich):
    shown = {"wins", "put_out", "undecided", "rounds", "deaths"}
    *_, last = batches(player_client, share(gm, gm_client, "compare"))
    signer = signing.Signer()
    for case in signer.unsign_object(signer.sign(last["tallies"].rpartition(":")[0])).values():
        assert case.keys() == {"side", "fights", "gaps", *shown}
        assert case["gaps"].keys() <= shown
        assert case["rounds"].keys() == case["deaths"].keys() == {"total", "squares"}


def test_progress_does_not_count_the_hidden(gm, gm_client, player_client, lich, monkeypatch):
    monkeypatch.setattr(experiments, "WORK", 40_000)
    monkeypatch.setattr("combat.lab.batches.FIRST_SECONDS", 0)
    seen = set()
    for count in (1, 9):
        lich.count = count
        lich.save()
        batch = next(batches(player_client, share(gm, gm_client, "compare")))
        seen.add((batch["played"], batch["total"]))
    assert len(seen) == 1


def test_a_comparison_says_what_each_side_was_and_when(
    gm, gm_client, player, player_client, ambush, monkeypatch
):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2021, 3, 4, 12, tzinfo=UTC))
    gm.campaign.adopt(gm.campaign.rules.house_rules(linked_beasts=True))
    link = share(gm, gm_client, "compare")
    gm.campaign.adopt(gm.campaign.rules.house_rules(linked_beasts=True, mystic_armour=False))
    assert "Shared on 4 March 2021" in words_of(player_client.get(link).text)
    read = all_of(player, player_client, link)
    assert "two ways: “Standard” rules or “Deadly” rules 4 March 2021" in read
    assert "A: “Standard” rules" in read
    later = share(gm, gm_client, "compare")
    assert "A: “Standard” rules (Mystic Armour: no)" in all_of(player, player_client, later)


def test_the_same_study_is_kept_once_and_a_like_title_is_numbered(gm, gm_client, ambush):
    first = share(gm, gm_client, "compare")
    ambush.entrants.filter(side=1).update(count=2)
    assert first != share(gm, gm_client, "compare") == share(gm, gm_client, "compare")
    newer, older = gm.campaign.shared_studies.all()
    assert newer.title == f"{older.title} (2)"


def test_no_transaction_is_open_while_a_worker_plays(gm, gm_client, ambush, monkeypatch):
    depths, before = [], len(connection.atomic_blocks)

    def run(user, job):
        depths.append(len(connection.atomic_blocks))
        return job()

    monkeypatch.setattr(workers, "run", run)
    gm_client.post(lab(gm, "forecast", ambush.pk))
    gm_client.post(lab(gm, "compare"))
    gm_client.post("/api/odds", {"system": "therion"}, "application/json")
    assert depths == [before] * 3
