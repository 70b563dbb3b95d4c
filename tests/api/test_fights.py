"""Playing and directing a fight."""

import pytest

from combat.rules.registry import SYSTEMS
from tests.api.bots import Table

in_every_system = pytest.mark.parametrize("system", SYSTEMS)


@in_every_system
def test_a_gm_and_a_player_fight_it_out(gwen, pat):
    gwen.post("party/samples")
    gwen.post("bestiary/samples")
    party = gwen.get("party")["items"]
    pat.post(f"characters/{party[0]['id']}/take")
    id_ = gwen.post("encounters")["id"]
    gwen.post(f"encounters/{id_}/entrants", character=gwen.get("bestiary")["items"][0]["id"])
    fight, path = gwen.post(f"encounters/{id_}/start"), f"fights/{id_}"
    for _ in range(200):
        if fight["progress"]["decided"]:
            break
        bot = pat if pat.get(f"{path}/prompts")["count"] else gwen
        answers = {each["id"]: each["default"] for each in bot.get(path)["desk"]["prompts"]}
        bot.post(f"{path}/answers", answers=answers)
        fight = gwen.get(path)
    assert fight["progress"]["decided"]
    assert gwen.post(f"{path}/end", regardless=True)["progress"]["ended"]
    line = next(line for line in pat.get(f"{path}/log")["lines"] if line["explained"])
    assert pat.get(f"{path}/log/{line['step']}/{line['place']}")["workings"]


@in_every_system
def test_an_illegal_a_repeated_and_a_late_answer(table, pat):
    prompt, path = table.start().prompt(), f"{table.fight}/answers"
    id_, control, step = prompt["id"], prompt["controls"][0]["name"], table.step()
    illegal = pat.send("POST", path, {"answers": {id_: {control: "fly"}}})
    assert (illegal.status_code, illegal.json()["prompt"]) == (422, id_)
    assert illegal.json()["field"] == control
    assert pat.post(path, answers={id_: {}}) == pat.post(path, answers={id_: {}})
    assert pat.refusal("POST", path, answers={id_: prompt["default"]}) == 409
    assert table.step() == step + 1


@pytest.mark.parametrize("system", ["jorune"])
def test_a_sealed_choice_is_the_players_own_until_the_reveal(table, gwen, pat):
    path = f"{table.start().fight}/answers"
    gms = gwen.get(table.fight)["desk"]["prompts"][0]["id"]
    assert pat.refusal("POST", path, answers={gms: {}}) == 409
    assert pat.refusal("POST", path, defaults=True) == 403
    [sealed] = pat.post(path, answers={table.prompt()["id"]: {}})["desk"]["sealed"]
    assert gwen.get(table.fight)["desk"]["sealed"] == []
    assert {each["fighter"] for each in gwen.get(f"{table.fight}/prompts")["items"]} == {2, 3}
    [again] = pat.post(f"{table.fight}/reopen", prompts=[sealed["id"]])["desk"]["prompts"]
    assert again["id"] != sealed["id"]


def test_defaults_sent_again_play_no_second_turn(table, gwen, pat):
    path, seen = f"{table.start().fight}/answers", table.step()
    gwen.post(path, defaults=True, seen=seen)
    assert gwen.refusal("POST", path, defaults=True, seen=seen) == 409
    id_, step = table.prompt()["id"], table.step()
    pat.post(path, answers={id_: {}}, seen=seen)  # A player cannot test a guess at the step.
    assert table.step() == step + 1


def test_real_dice_decide_the_blow(table, pat):
    table.start()
    pat.patch("seat", real_dice=True)
    while not (prompt := table.prompt())["is_roll"]:
        pat.post(f"{table.fight}/answers", answers={prompt["id"]: {}})
    path = f"{table.fight}/answers"
    assert pat.refusal("POST", path, answers={prompt["id"]: {"faces": [101]}}) == (422, "faces")
    pat.post(path, answers={prompt["id"]: {"faces": [97]}})
    assert [97] in [line["faces"] for line in pat.get(f"{table.fight}/log")["lines"]]


@in_every_system
def test_a_player_is_told_no_secret(gwen, pat):
    table = Table(gwen, pat, cover="Stranger")
    table.enter(hidden=True, cover="Lurker")
    gwen.patch(table.encounter, notes="Trapdoor")
    table.start().prompt()
    gwen.post(f"{table.fight}/rolls", dice="d6", purpose="Omen", secret=True)
    reads = [
        "fights",
        table.fight,
        *(f"{table.fight}/{x}" for x in ("log", "prompts", "fighters/2")),
    ]
    told = {bot: str([bot.get(path) for path in reads]) for bot in (gwen, pat)}
    assert all(secret in told[gwen] for secret in ("Thug", "Omen"))
    assert not any(secret in told[pat] for secret in ("Thug", "Omen", "Trapdoor"))
    foe = pat.get(f"{table.fight}/fighters/2")
    assert foe["token"]["name"] == "Stranger 1"
    assert [foe["token"]["numbers"], foe["token"]["secrets"], foe["particulars"]] == [None] * 3
    assert pat.get(table.fight)["console"] is None
    lurker = table.ids_on(1)[-1]
    gwen.patch(f"{table.fight}/fighters/{lurker}", standing={"hidden": True})
    hidden, absent = (pat.send("GET", f"{table.fight}/fighters/{n}") for n in (lurker, 999))
    assert (hidden.status_code, hidden.text) == (404, absent.text)


def test_a_player_gets_odds_only_against_an_opened_foe(table, gwen, pat):
    path = f"{table.start().fight}/prompts/{table.prompt()['id']}/odds"
    assert pat.post(path)["chosen"]["dealt"] == []
    gwen.patch(table.fight, opened=True)
    [blow] = pat.post(path, compare=True)["chosen"]["dealt"]
    assert blow["hit"] == "3/10"  # Therion's base chance, with like modifiers on each side.
    assert pat.refusal("POST", path, values={"fly": 1}) == (422, "fly")


@pytest.mark.parametrize("system", ["jorune"])
@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"state": {"surprised": 9}}, "state.surprised"),
        ({"state": {"mood": 1}}, "state.mood"),
        ({"state": {"behind": 9}}, "state.behind"),
        ({"state": {"ranges": [{"foe": 9, "range": 1}]}}, "state.ranges.foe"),
        (
            {"state": {"wounds": [{"location": "tail", "severity": "minor"}]}},
            "state.wounds.location",
        ),
        ({"standing": {"side": 2}}, "standing.side"),
        ({"standing": {"target": 2}}, "standing.target"),
        ({"standing": {"player": 999_999}}, "standing.player"),
        ({"standing": {"name": ""}}, "standing.name"),
        ({"sheet": {"weapon": "Spork"}}, "sheet.weapon"),
    ],
)
def test_a_bad_correction_is_named_and_changes_nothing(table, gwen, wrong, field):
    step = table.start().step()
    assert gwen.refusal("PATCH", f"{table.fight}/fighters/2", **wrong) == (422, field)
    assert table.step() == step


def test_corrections_are_undone_and_redone(table, gwen):
    thug = f"{table.start().fight}/fighters/2"
    gwen.patch(thug, state={"lost": "2"}, standing={"name": "Boss"}, sheet={"weapon": "Longsword"})
    corrected = gwen.get(thug)["particulars"]
    assert (corrected["state"]["lost"], corrected["sheet"]["weapon"]["name"]) == (2, "Longsword")
    assert gwen.refusal("POST", f"{table.fight}/undo", seen=table.step() - 1) == 409
    gwen.post(f"{table.fight}/undo", seen=table.step())
    assert gwen.get(thug)["token"]["name"] == "Thug 1"
    gwen.post(f"{table.fight}/redo")
    assert gwen.get(thug)["particulars"] == corrected


def test_effects_latecomers_and_a_truce(table, gwen):
    thug = f"{table.start().fight}/fighters/2"
    gwen.post(f"{thug}/effects", name="Dazed")
    assert gwen.get(thug)["token"]["effects"] == ["Dazed"]
    assert gwen.refusal("POST", f"{thug}/effects", name="Odd", to="Luck") == (422, "to")
    gwen.do("DELETE", f"{thug}/effects?name=Dazed")
    assert gwen.get(thug)["token"]["effects"] == []
    gwen.post(
        f"{table.fight}/fighters", character=table.thug, count=2, new_side="Watch", joins=None
    )
    called = {"fighters": table.ids_on(2), "standing": {"presence": "present"}}
    watch = gwen.patch(f"{table.fight}/fighters", **called)["sides"][2]
    assert [each["condition"] for each in watch["fighters"]] == ["fit", "fit"]
    assert gwen.patch(table.fight, truce=True)["progress"]["decided"]


def test_a_vetted_result_lands_only_when_confirmed(table, gwen, pat):
    fight = gwen.patch(table.start().fight, vetting=True)
    assert gwen.refusal("POST", f"{table.fight}/confirm") == 409
    fight = gwen.post(f"{table.fight}/answers", defaults=True)
    [throw, *_], before = fight["console"]["throws"], table.log(pat)
    assert gwen.refusal("POST", f"{table.fight}/confirm", dice={"old": {"faces": [1]}}) == 409
    fight = gwen.post(f"{table.fight}/confirm", dice={throw["id"]: {"faces": [98]}})
    assert table.log(pat) == before
    gwen.post(f"{table.fight}/confirm", seen=fight["console"]["step"])
    assert [98] in [line["faces"] for line in pat.get(f"{table.fight}/log")["lines"]]


def test_the_tray_and_the_pages_of_the_log(table, pat):
    path = f"{table.start().fight}/rolls"
    assert pat.refusal("POST", path, dice="d6", secret=True) == 403
    assert pat.refusal("POST", path, dice="lots") == (422, "dice")
    rolled = [pat.post(path, dice="d6", purpose=f"luck {n}")["lines"][0] for n in range(45)]
    last = pat.get(f"{table.fight}/log")
    first = pat.get(f"{table.fight}/log", before=last["before"])
    assert first["before"] is None
    assert (first["lines"] + last["lines"])[-45:] == rolled
