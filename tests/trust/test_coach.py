"""No secret moves the figures that the coach and the recap's story give a player."""

import pytest

from combat.lab import coach, story
from combat.lab.workers import workers
from combat.rules.registry import SYSTEMS
from tests.lab.test_coach import api, ask
from tests.trust.test_twins import OTHER_NUMBERS, lay  # noqa: F401 - a fixture

FRAIL = {
    "jorune": {},
    "wheel": {"health": 30},
    "stance": {"wound_limit": 3},
    "chimera": {"wound_limit": 3},
    "therion": {"hit_points": 8},
    "own": {"hit_points": 8},
}


@pytest.fixture
def twins(lay, monkeypatch):  # noqa: F811
    monkeypatch.setattr(workers, "run", lambda _user, job: job())
    monkeypatch.setattr(story, "MOST_FIGHTS", 10)

    def twins(system):
        tables = [lay(system, FRAIL[system]), lay(system, FRAIL[system])]
        for table in tables:
            table.campaign.characters.filter(name="Tam").update(
                figures=table.campaign.characters.get(name="Mira").figures
            )
        return tables

    return twins


def start(table):
    table.start()
    table.gm.does("coach/", allowed="true")


def figures(table, person):
    replies = ask(person, "Mira", 8), api(person, "/story")
    assert [reply.status_code for reply in replies] == [200, 200]
    return [reply.json() for reply in replies]


@pytest.mark.parametrize("system", SYSTEMS)
def test_hidden_foes_waves_and_a_foes_temper(twins, system):
    one, other = tables = twins(system)
    for table in tables:
        thug = table.foe("Thug", FRAIL[system], opened=True, count=2)
    other.campaign.characters.filter(pk=thug.pk).update(tactic="aggressive", wits="skilled")
    other.foe("Lurker", hidden=True, opened=True)
    other.foe("Lurker wave", joins=2)
    for table in tables:
        start(table)
    temper = {"standing": {"tactic": "cautious"}}
    assert api(other.gm, "/fighters/3", temper, "patch").status_code == 200
    assert figures(one, one.pat) == figures(other, other.pat)
    assert ask(one.gm, "Mira", 8).json() != ask(other.gm, "Mira", 8).json()


def test_an_unopened_foes_numbers(twins):
    tables = twins("therion")
    for table, sheet in zip(tables, ({}, OTHER_NUMBERS["therion"]), strict=True):
        table.foe("Thug", sheet, cover="Stranger")
        start(table)
        for reply in (ask(table.pat, "Mira"), api(table.pat, "/story")):
            assert reply.status_code == 409
            assert reply.json()["detail"] == coach.too_little_known(["Stranger"])


@pytest.mark.parametrize("system", ["jorune", "wheel"])
def test_sealed_answers(twins, system):
    one, other = tables = twins(system)
    for table in tables:
        table.foe("Thug", FRAIL[system], opened=True, count=2)
        start(table)
    other.quin.answers("Tam", action="yield")
    assert ask(one.gm, "Mira", 8).json() == ask(other.gm, "Mira", 8).json()
    other.gm.answers("Thug 1", action="yield")
    assert figures(one, one.pat) == figures(other, other.pat)
    assert ask(one.gm, "Mira", 8).json() != ask(other.gm, "Mira", 8).json()
