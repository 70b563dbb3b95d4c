"""The JSON contract, and its refusals."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.queries.answers import answer_forecasts, answer_odds, asked
from combat.rules.queries.json_input import BadQuestionError
from combat.rules.registry import SYSTEMS

PUNCH = {"system": "therion"}
SABRE = {"weapon": "sabre", "skills": {"Blades": 900}}
FLURRY = {"system": "wheel", "attacker": {"sheet": SABRE, "choices": {"attacks": [10] * 10}}}


def as_bytes(question):
    return question if isinstance(question, bytes) else json.dumps(question).encode()


def fight(system="therion", *, entry=None, **rest):
    return {"system": system, "sides": {"Us": [{}], "Them": [entry or {}]}, **rest}


def test_odds_are_exact_fractions_and_leave_out_the_impossible():
    # 30%, +10 for Strength 3, +20 for skill and -10 for Dodge; 6 damage, +2, less 2 for leather.
    sheets = {"weapon": "LONGSWORD", "skills": {"Longsword": 2}}, {"armour": "leather"}
    question = PUNCH | {"attacker": {"sheet": sheets[0]}, "defender": {"sheet": sheets[1]}}
    assert answer_odds(as_bytes(question)) == {"outcomes": {"hit:6": "1/2", "miss": "1/2"}}
    sure = {"sheet": {"weapon": "Longsword", "skills": {"Longsword": 9}}}
    assert answer_odds(as_bytes(PUNCH | {"attacker": sure})) == {"outcomes": {"hit:8": "1"}}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_odds_between_all_the_samples_add_up_to_one(system):
    samples = system.samples
    questions = [
        {"system": system.key, "attacker": {"sheet": a.sheet}, "defender": {"sheet": d.sheet}}
        for hero in samples.party
        for foe in samples.bestiary
        for a, d in [(hero, foe), (foe, hero)]
    ]
    answers = answer_odds(as_bytes(questions))
    assert [sum(map(Fraction, a["outcomes"].values())) for a in answers] == [1] * len(questions)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_files_as_windows_saves_them(encoding):
    text = json.dumps(fight(fights=1, entry={"name": "Æthel"}), indent=1, ensure_ascii=False)
    answer = answer_forecasts(text.replace("\n", "\r\n").encode(encoding))
    assert [fighter["name"] for fighter in answer["fighters"]] == ["Us 1", "Æthel"]


BAD_ODDS = {
    "system: this key is needed": {},
    "there is no system called “chess”": {"system": "chess"},
    "atacker: unknown key": PUNCH | {"atacker": {}},
    "house_rules.gore: unknown key": PUNCH | {"house_rules": {"gore": True}},
    "[1].defender.state.sad: unknown key": [PUNCH, PUNCH | {"defender": {"state": {"sad": 1}}}],
    "attacker.sheet.weapon: there is no weapon called “Spork”": PUNCH
    | {"attacker": {"sheet": {"weapon": "Spork"}}},
    'attacker.sheet.agility: should be a valid integer, unable to parse string as an integer, not "x"': PUNCH  # noqa: E501
    | {"attacker": {"sheet": {"agility": "x"}}},
    "[0]: attack: a heavy attack needs a heavy weapon": [
        {"system": "stance", "attacker": {"choices": {"attack": "heavy"}}}
    ],
    "[0]: should be an object": [3],
    r"\x1b[2J: unknown key": PUNCH | {"\x1b[2J": 1},
    '"system" is given twice': b'{"system": "wheel", "system": "stance"}',
    "not JSON: Expecting value: line 1 column 12": b'{"system": }',
    "line 1 column 1, at “```json”; JSON cannot have Markdown fences": b"```json\n{}\n```",
    "line 2 column 2, at “// Mine”; JSON cannot have comments": b"{\n // Mine\n}",
    "16 levels": b"[" * 17 + b"]" * 17,
    "nested too deeply": b"[" * 100_000,
    "the limit is 2 MB": b" " * 2**21 + b"{}",
    "5,000 questions at most": [{}] * 5001,
    "as many dice as": [FLURRY] * 100,
}
BAD_FORECASTS = {
    "sides: Dictionary should have at least 2": fight(sides={"Us": [{}]}),
    "sides.Them: List should have at least 1": fight(sides={"Us": [{}], "Them": []}),
    "sides.Them[0].cuont: unknown key": fight(entry={"cuont": 2}),
    "sides.Them[0].tactic": fight(entry={"tactic": "reckless"}),
    "sides.Them[0].state.sad: unknown key": fight(entry={"state": {"sad": 1}}),
    "no location called “tail”": fight("stance", entry={"state": {"wounds": {"tail": 1}}}),
    "no location called “wing”": fight(
        "jorune", entry={"state": {"wounds": [{"location": "wing", "severity": "minor"}]}}
    ),
    "fights: should be less than or equal to 1000000": fight(fights=10**9),
    "200 fighters at most": fight(entry={"count": 200}),
    "the limit is 20,000,000": fight(entry={"count": 100}, fights=10**6),
    "100 questions at most": [fight()] * 101,
}


@pytest.mark.parametrize("named", [*BAD_ODDS, *BAD_FORECASTS])
def test_a_bad_question_is_refused_by_name(named):
    answer = answer_odds if named in BAD_ODDS else answer_forecasts
    with pytest.raises(BadQuestionError) as refusal:
        answer(as_bytes((BAD_ODDS | BAD_FORECASTS)[named]))
    assert named in str(refusal.value)


KEYS = [
    "sheet",
    "state",
    "choices",
    "weapon",
    "armour",
    "skills",
    "wounds",
    "stance",
    "aim",
    "attacks",
    "name",
    "head",
    "carried",
]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.sampled_from(["", "Sword", "head", "é"]),
    lambda part: (
        st.lists(part, max_size=2) | st.dictionaries(st.sampled_from(KEYS), part, max_size=2)
    ),
    max_leaves=5,
)
PARTS = st.dictionaries(st.sampled_from(KEYS[3:]), JUNK, max_size=1)
SIDES = st.dictionaries(st.sampled_from(KEYS[:3]), PARTS, max_size=2)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from([*SYSTEMS]), SIDES)
def test_junk_is_answered_or_refused_and_never_crashes(system, side):
    odds = {"system": system, "attacker": side, "defender": side}
    for answer, question in [
        (answer_odds, odds),
        (answer_forecasts, fight(system, entry=side, fights=1)),
    ]:
        try:
            given = answer(as_bytes(question))
        except BadQuestionError:
            continue
        assert {"outcomes", "wins"} & given.keys()


def test_the_manuals_examples_are_true():
    manual = (Path(__file__).parents[2] / "docs" / "questions.md").read_text(encoding="utf-8")
    attack, odds, whole_fight, on_a_field, powers = re.findall(
        r"```json\n(.+?)```", manual, re.DOTALL
    )
    assert answer_odds(attack.encode()) == json.loads(odds)
    assert all(f"`{key}`" in manual for key in answer_forecasts(whole_fight.encode()))
    assert answer_forecasts(powers.encode())["wins"]["Wyrm"] > 0
    assert [c.place for c in asked(json.loads(on_a_field)).setup.fighters] == [
        "Bridge",
        *["Bank"] * 3,
    ]
