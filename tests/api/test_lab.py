"""Studies and forecasts of a campaign's own fights."""

from fractions import Fraction

import pytest

from combat.lab.api import waiting
from combat.lab.workers import workers
from combat.rules.registry import SYSTEMS


@pytest.fixture(autouse=True)
def _no_processes(monkeypatch):
    monkeypatch.setattr(workers, "run", lambda user, job: job())


def test_a_forecast_follows_the_encounter_and_the_tactics_given(table, gwen):
    asked = f"{table.encounter}/forecast"
    before = gwen.post(asked, fights=40, sides=[{"side": 1, "tactic": "cautious"}])
    fighters = [(each["name"], each["tactic"]) for each in before["forecast"]["fighters"]]
    assert fighters == [("Mira", "balanced"), ("Thug 1", "cautious"), ("Thug 2", "cautious")]
    assert (before["forecast"]["fights"], before["finished"]) == (40, True)
    assert before["careless"]["fighters"][0]["wits"] == "simple"
    assert gwen.refusal("POST", asked, sides=[{"side": 2}]) == (422, "sides.0.side")
    table.start()
    gwen.post(f"{table.fight}/rout")
    assert gwen.refusal("POST", asked) == 409


def test_a_forecast_that_runs_out_of_time_says_so(table, gwen, monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_SECONDS", 0)
    monkeypatch.setattr(waiting, "LATER_SECONDS", 0)
    found = gwen.post(f"{table.encounter}/forecast", fights=10_000)
    assert (found["finished"], 0 < found["forecast"]["fights"] < 10_000) == (False, True)


def test_one_of_his_own_kind_is_too_many_for_a_small_risk(table, gwen):
    asked = f"{table.encounter}/fair-fight"
    found = gwen.post(asked, foe=table.thug, risk=0.05, fights=40)
    assert (found["fair"], found["too_many"], found["finished"]) == (0, 1, True)
    assert gwen.refusal("POST", asked, foe=table.hero) == (422, "foe")


def test_a_comparison_plays_both_from_the_same_dice(table, gwen):
    same = gwen.post("lab/comparison", encounter=table.id, b={}, fights=30)
    assert [case["gap"] for case in same["measures"]["rounds"]["cases"].values()] == [0, 0]
    [sword] = gwen.get("items", q="Longsword")["items"]
    version = {"item": sword["id"], "given_to": "side1"}
    armed = gwen.post("lab/comparison", encounter=table.id, b=version, fights=30)
    assert list(armed["measures"]["wins"]["cases"]) == ["A: As it is", "B: Longsword (All of Foes)"]
    assert gwen.refusal("POST", "lab/comparison", b={"given_to": "x"}) == (422, "b.given_to")
    assert gwen.refusal("POST", "lab/comparison", b={"rules": {"x": 1}}) == (422, "b.rules.x")


def test_a_comparison_takes_single_house_rules(table, gwen):
    key, on = next(each for each in gwen.member.campaign.house if isinstance(each[1], bool))
    found = gwen.post("lab/comparison", b={"rules": {key: not on}}, fights=1)
    title = gwen.member.campaign.rules.house_rules.model_fields[key].title
    assert title in list(found["measures"]["wins"]["cases"])[1]


def test_a_sweep_runs_through_a_listed_figure(table, gwen):
    assert gwen.get("lab", encounter=table.id)["figures"]["2"]["name"] == "Thug · How many"
    question = {"encounter": table.id, "figure": "2", "first": 1}
    wins = gwen.post("lab/sweep", **question, last=3, fights=40)["measures"]["wins"]["cases"]
    assert (list(wins), wins["1"]["value"] > wins["3"]["value"]) == (["1", "2", "3"], True)
    assert gwen.refusal("POST", "lab/sweep", **question, last=1) == (422, "last")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_odds_of_an_attack_are_those_of_its_sheets(gwen, system):
    gwen.post("party/samples")
    party = [each["id"] for each in gwen.get("party")["items"]]
    sides = {"attacker": party[0], "defender": party[-1]}
    found = gwen.post("lab/attack", **{role: {"character": id_} for role, id_ in sides.items()})
    sheets = {
        role: {"sheet": gwen.get(f"characters/{id_}")["sheet"]} for role, id_ in sides.items()
    }
    rules = gwen.get("house-rules")["rules"]
    exact = gwen.post("/odds", system=system, house_rules=rules, **sheets)["outcomes"].values()
    assert sorted(Fraction(each["chance"]) for each in found["outcomes"]) == sorted(
        filter(None, map(Fraction, exact))
    )


def test_a_player_studies_nothing_behind_the_screen(table, gwen, pat):
    secret = gwen.post("items", item={"kind": "weapon", "name": "Fang"}, secrecy="secret")["id"]
    for path, body, field in [
        ("sweep", {"encounter": table.id, "figure": "2"}, "encounter"),
        ("comparison", {"encounter": table.id, "b": {}}, "encounter"),
        ("comparison", {"b": {"item": secret}}, "b.item"),
        ("attack", {"defender": {"character": table.thug}}, "defender.character"),
        ("attack", {"attacker": {"items": {"weapon": secret}}}, "attacker.items.weapon"),
    ]:
        assert pat.refusal("POST", f"lab/{path}", **body) == (422, field)
    assert pat.refusal("GET", "lab", encounter=table.id) == (422, "encounter")
    assert pat.post("lab/comparison", b={}, fights=1)["title"].startswith("The party against")


def test_a_shared_study_names_no_hidden_foe(table, gwen, pat):
    table.enter(character=gwen.post("bestiary", name="Lurker")["id"], hidden=True)
    figures = gwen.get("lab", encounter=table.id)["figures"]
    [key] = [key for key, each in figures.items() if each["name"] == "Lurker · How many"]
    question = {"encounter": table.id, "figure": key, "first": 1, "last": 2}
    assert "Lurker" in gwen.post("lab/sweep", **question, fights=1)["title"]
    kept = gwen.post("lab/shared", sweep=question)
    assert pat.get("lab/shared")["items"] == [kept]
    played = pat.post(f"lab/shared/{kept['id']}", fights=1)
    assert ("Lurker" in str(played), list(played["measures"]["wins"]["cases"])) == (
        False,
        ["1", "2"],
    )
    assert gwen.refusal("POST", "lab/shared") == (422, "")
    gwen.do("DELETE", f"lab/shared/{kept['id']}")
    assert pat.refusal("POST", f"lab/shared/{kept['id']}") == 404


@pytest.mark.parametrize("system", ["stance"])
def test_a_systems_own_study_is_answered(pat):
    study = next(each for each in pat.member.campaign.rules.studies if each.answer)
    assert study.key in [each["key"] for each in pat.get("lab/studies")["items"]]
    found = pat.post(f"lab/studies/{study.key}", fights=2)
    assert (found["fights"], set(found["measures"]["wins"]["cases"])) == (2, set(study.cases))
    assert found["answer"].endswith(".")
