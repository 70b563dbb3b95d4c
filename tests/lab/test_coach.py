"""The coach, a prompt's warning, and the story of a fight."""

import json

import pytest

from combat.lab import coach, story
from combat.lab.story import Wounds, verdict
from combat.rules.registry import SYSTEMS
from tests.lab.pages import words_of


@pytest.fixture(autouse=True)
def _few_fights(monkeypatch):
    for module in (coach, story):
        monkeypatch.setattr(module, "WORK", 0)


def api(person, path, body=None, method="post"):
    table = person.table
    address = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}{path}"
    if body is None:
        return person.client.get(address)
    return getattr(person.client, method)(address, body, "application/json")


def ask(person, name, fights=20):
    return api(person, f"/prompts/{person.table.prompts(name)[0].id}/coach", {"fights": fights})


def until_asked(table, name):
    while name not in table.awaited:
        table.wait()


@pytest.fixture
def duel(sit_down):
    table = sit_down("therion")
    table.pat = table.seat("Pat")
    table.hero("Mira", table.pat, {"hit_points": 1})
    table.foe("Thug", {"hit_points": 1}, opened=True)
    table.start()
    until_asked(table, "Mira")
    return table


def test_the_first_blow_of_a_deadly_duel_is_worth_what_the_odds_say(duel, monkeypatch):
    monkeypatch.setattr(coach, "FEWEST_FIGHTS", 600)
    prompt = duel.prompts("Mira")[0]
    drop = api(duel.gm, f"/prompts/{prompt.id}/odds", {}).json()["chosen"]["dealt"][0]["drop"]
    top, bottom = map(int, drop.split("/"))
    # They are alike and strike by turns, so she wins with p + (1 - p)² p + … = 1 / (2 - p).
    first = 1 / (2 - top / bottom)
    answers = ask(duel.gm, "Mira", 600).json()
    [default] = [answer for answer in answers if answer["is_default"]]
    assert default["chance"] == pytest.approx(first, abs=1.5 * default["margin"])
    assert [a["chance"] for a in answers] == sorted((a["chance"] for a in answers), reverse=True)
    assert answers[-1]["chance"] < default["chance"] - 0.1


def test_a_player_needs_leave_and_the_foes_numbers(duel):
    assert ask(duel.pat, "Mira").status_code == 403
    assert ("Ask the coach" in duel.pat.sees()) is False
    assert api(duel.pat, "", {"coach": True}, "patch").status_code == 403
    assert api(duel.gm, "", {"coach": True}, "patch").json()["desk"]["coach"]
    assert "Ask the coach" in duel.pat.sees()
    assert ask(duel.pat, "Mira").status_code == 200
    duel.gm.marks("close", "Thug")
    html = duel.pat.get(f"coach/{duel.prompts('Mira')[0].id}/").json()["html"]
    assert words_of(html).endswith("The GM has not shown the numbers of Thug.")


@pytest.mark.parametrize("counts", ["x", "[[2,1]]", "[[0,0]]", "[[0,1],[0,2]]", "[[0,99999]]"])
def test_counts_that_cannot_be_are_refused(duel, counts):
    assert duel.gm.get(f"coach/{duel.prompts('Mira')[0].id}/", counts=counts).status_code == 400


def test_a_page_goes_on_from_its_counts_to_the_same_figures(duel):
    path, whole = f"coach/{duel.prompts('Mira')[0].id}/", []
    member, prompt = duel.gm.member, duel.prompts("Mira")[0]
    begun = coach.coach(duel.loaded, member, prompt.id, seconds=0)
    assert not begun.finished
    for counts in (begun.counts, []):
        reply = {"counts": counts}
        while reply["counts"] is not None:
            reply = duel.gm.get(path, counts=json.dumps(reply["counts"])).json()
        whole.append(reply["html"])
    assert whole[0] == whole[1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_prompt_of_a_round_gets_answers_that_it_takes(sit_down, system):
    table = sit_down(system)
    frail = {"wheel": {"health": 30}, "stance": {"wound_limit": 3}, "therion": {"hit_points": 8}}
    frail["own"] = {"hit_points": 8, "carried": ["Dagger"]}
    sheet = frail.get(system, {"wound_limit": 3} if system == "chimera" else {})
    table.hero("Mira", table.seat("Pat"), sheet)
    table.foe("Thug", sheet)
    table.start()
    for _ in range(3):
        prompt = table.loaded.record.prompts[0]
        best = api(table.gm, f"/prompts/{prompt.id}/coach", {"fights": 3}).json()
        assert len({answer["words"] for answer in best}) == len(best) > 1
        given = {"answers": {prompt.id: best[0]["values"]}}
        assert api(table.gm, "/answers", given).status_code == 200
        if table.loaded.fight.decided:
            break


def test_a_prompt_warns_of_a_comrade_who_is_bleeding_to_death(sit_down):
    table = sit_down("therion")
    pat = table.seat("Pat")
    table.hero("Tam", pat)
    table.hero("Mira", sheet={"hit_points": 10})
    table.foe("Thug")
    table.start()
    until_asked(table, "Tam")
    assert "dies in" not in pat.sees()
    mira = table.fighter("Mira")
    # She loses a point at the end of each round, and dies at minus her Fortitude.
    for rounds, words in ((3, "3 rounds"), (1, "1 round")):
        state = {"lost": 10 + mira.sheet.fortitude - rounds, "bleeds_from": 1}
        assert api(table.gm, f"/fighters/{mira.id}", {"state": state}, "patch").status_code == 200
        assert f"Mira dies in {words}." in pat.sees()
    table.gm.marks("close", "Mira")
    assert "dies in" not in pat.sees()


@pytest.mark.parametrize(
    ("condition", "carried", "is_warned"),
    [
        ("dying", [], True),
        ("unconscious", [], False),
        # Her one Heal roll has failed, so only a power can save her.
        ("doomed", [], False),
        ("doomed", ["Healing prayer"], True),
    ],
)
def test_a_prompt_warns_of_a_dying_comrade_whom_he_could_tend(
    sit_down, condition, carried, is_warned
):
    table = sit_down("chimera")
    pat = table.seat("Pat")
    table.hero("Tam", pat, {"carried": carried})
    table.hero("Mira")
    table.foe("Thug")
    table.start()
    until_asked(table, "Tam")
    state = {"wounds": [5], "condition": condition}
    mira = table.fighter("Mira")
    assert api(table.gm, f"/fighters/{mira.id}", {"state": state}, "patch").status_code == 200
    (prompt,) = table.loaded.record.prompts
    assert prompt.default["action"] == "attack"
    assert ("Mira dies unless tended by the fight’s end." in pat.sees()) == is_warned


def test_the_story_of_a_duel_ends_in_the_blow_that_won_it(duel):
    assert "once the fight is over" in duel.pat.get("story/").json()["html"]
    assert duel.pat.get("winning/").status_code == 403
    assert "Party to win" in words_of(duel.gm.get("winning/").json()["html"])
    while not duel.fighter("Thug").down:
        duel.go_on() if duel.awaited == ["Mira"] else duel.wait()
    last_round = duel.round
    duel.gm.does("end/", regardless="true")
    told = api(duel.pat, "/story").json()
    assert 0.2 < told["points"][0]["chance"] < 0.8
    assert told["points"][-1]["chance"] == 1
    assert (told["dealt"]["landed"], told["taken"]["struck"]) == (1, 0)
    blow = told["best_blow"]
    assert blow == told["luckiest_roll"]
    assert blow["round"] in (last_round - 1, last_round)
    assert told["turning_point"]["after"]["round"] >= blow["round"]
    line = f"line-{blow['step']}-{blow['place']}"
    assert f"replay/{blow['round']}/#{line}" in duel.pat.get("story/").json()["html"]
    assert f'id="{line}"' in duel.pat.sees(f"replay/{blow['round']}/")


def test_a_story_comes_rough_and_then_firm_and_is_worked_out_again_only_after_a_change(
    duel, monkeypatch
):
    jobs = []
    monkeypatch.setattr(story, "FEWEST_FIGHTS", 75)
    monkeypatch.setattr(story.workers, "run", lambda user, job: jobs.append(job.args[-1]) or job())
    rough = duel.gm.get("story/").json()
    assert "A first estimate" in rough["html"]
    assert "Turning point" not in rough["html"]
    firm = duel.gm.get(f"story/?counts={rough['counts']}").json()
    assert ("Turning point" in firm["html"], firm["counts"]) == (True, None)
    assert duel.gm.get("story/").json() == firm
    assert jobs == [25, 75]
    duel.wait()
    assert duel.gm.get("story/").json()["counts"]


@pytest.mark.parametrize(
    ("landed", "is_ahead", "words"),
    [
        (16, True, "Lucky."),
        (11, True, "Good, not lucky."),
        (4, True, "Good, in spite of the dice."),
        (4, False, "Unlucky."),
        (9, False, "The dice were fair."),
    ],
)
def test_luck_is_more_than_one_standard_deviation(landed, is_ahead, words):
    # Twenty even chances a side have a deviation of √10, which is a little over 3.
    assert verdict(Wounds(20, landed, 10, 5), Wounds(20, 10, 10, 5), is_ahead=is_ahead) == words
