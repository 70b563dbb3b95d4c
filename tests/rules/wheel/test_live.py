from fractions import Fraction
from random import Random

import pytest

from combat.rules.live.corrections import Corrected
from combat.rules.live.seats import Answerer, Seating
from tests.rules.playing import fight_of, log_of, prompts_of, referee_for, say
from tests.rules.wheel.cast import ARCHER, JAIN, TROLLOC, WHEEL, duel, keep, lost
from tests.rules.wheel.icepool_model import outcomes

GUARDED = {"blow:2:1": 10, "defence:2": 15, "defence:3": 15}
TOUGH = {"health": 9999}


def within(workings):
    for working in workings:
        yield working
        yield from within(working.terms)


def declared_example(**house):
    referee = referee_for(WHEEL, keep(**house))
    for name in ("Jain", "Narg", "Grub"):
        say(referee, name)
    return referee


def split_example(**house):
    referee = declared_example(**house)
    say(referee, "Jain", points=GUARDED)
    for name in ("Narg", "Grub"):
        if not prompts_of(referee, name)[0].is_roll:
            say(referee, name, points={"blow:1:1": 15})
    return referee


def throw(referee, name, *totals):
    rolls = zip(prompts_of(referee, name), totals, strict=True)
    referee.answer({prompt.id: {"faces": total} for prompt, total in rolls})


@pytest.mark.parametrize("sweeping", [False, True])
def test_the_authors_example_with_typed_dice(sweeping):
    referee = split_example(sweeping_attacks=sweeping)
    rolls = [(prompt.title, prompt.about) for prompt in prompts_of(referee, "Jain")]
    assert rolls == [("Attack roll", 2), ("Defence roll", 2), ("Defence roll", 3)]
    throw(referee, "Grub", 14, *[13] * sweeping)
    throw(referee, "Jain", 12, 15, 18)
    throw(referee, "Narg", 14, 8)
    assert log_of(referee) == [
        "Jain hacks into Narg for 68 (Sabre).",
        *["Jain cuts Grub for 48 (Sabre)."] * sweeping,
        "Jain turns aside Narg’s blow (Cudgel).",
        "Jain turns aside Grub’s blow (Cudgel).",
    ]
    totals = [
        [(w.who, abs(w.value)) for w in within(entry.workings) if w.label in ("Attack", "Defence")]
        for entry in referee.entries
        if entry.workings
    ]
    assert totals == [
        [(1, 27), (2, 10)],
        *[[(1, 27), (3, 15)]] * sweeping,
        [(2, 31), (1, 31)],
        [(3, 31), (1, 34)],
    ]
    shown = list(within(w for entry in referee.entries for w in entry.workings))
    product = next(working for working in shown if working.multiplied)
    assert (product.value, [term.value for term in product.terms]) == (68, [17, 4])
    assert {w.label for w in shown} <= {t for section in WHEEL.reference for t in section.terms}
    assert log_of(referee, "Narg")[0] == "Jain hacks into Narg (Sabre)."


def test_the_ready_splits_against_two_foes():
    (prompt,) = prompts_of(declared_example(), "Jain")
    assert prompt.sealed
    assert prompt.controls[0].ready == {
        "Guarded": GUARDED,
        "Even": {"blow:2:1": 20, "defence:2": 10, "defence:3": 10},
        "All out": {"blow:2:1": 40, "defence:2": 0, "defence:3": 0},
    }


def test_nobody_is_asked_to_split_points_that_have_one_place_to_go():
    assert not prompts_of(declared_example(), "Grub")


def test_nothing_shows_until_everyone_has_declared():
    referee = referee_for(WHEEL, keep())
    say(referee, "Jain", target=3, weapon="Sabre")
    say(referee, "Narg", action="wait")
    assert not referee.entries
    assert referee.now().fighters[1].target == 0


def test_a_foe_removed_after_the_split_takes_no_part():
    referee = split_example()
    referee.correct(Corrected(3, {"presence": "removed"}))
    say(referee, "Jain", points={"blow:2:1": 10, "defence:2": 15})
    throw(referee, "Jain", 12, 15)
    throw(referee, "Narg", 14, 8)
    assert lost(referee.now(), "Jain", "Narg", "Grub") == [0, 68, 0]


def test_a_foe_hidden_after_declaring_is_named_in_no_split():
    referee = declared_example()
    referee.correct(Corrected(3, {"hidden": True}))
    (prompt,) = prompts_of(referee, "Jain")
    assert {share.fighter for share in prompt.controls[0].shares} == {2}


def go_on(referee, jain=None, **foes):
    """Play a round in which Jain taps only to go on, and return the prompts that he got."""
    asked, now = [], referee.record.now.round
    for name, declared in {"Jain": jain or {}, **foes}.items():
        asked += prompts_of(referee, name) if name == "Jain" else []
        say(referee, name, **declared)
    while referee.record.now.round == now:
        asked += prompts_of(referee, "Jain")
        referee.answer({prompt.id: {} for prompt in referee.record.prompts})
    return asked


def second_round(grub=None):
    """Jain has fought one round, guarded, against Narg and perhaps Grub. A bowman looks on."""
    foes = {"Narg": TROLLOC | TOUGH, "Grub": TROLLOC | TOUGH, "Bowman": ARCHER}
    fight = fight_of(WHEEL, {"Jain": JAIN | TOUGH}, foes)
    referee = referee_for(WHEEL, fight, Seating(Answerer(), {1: Answerer(player=True)}, Random(1)))
    say(referee, "Jain", target=2)
    say(referee, "Bowman", action="wait")
    say(referee, "Grub", **grub or {})
    say(referee, "Narg")
    say(referee, "Jain", points=prompts_of(referee, "Jain")[0].controls[0].ready["Guarded"])
    say(referee, "Narg")
    assert referee.record.now.round == 2
    return referee


AS_BEFORE = {"Narg": {}, "Grub": {}, "Bowman": {"action": "wait"}}


def test_repeating_last_round_is_one_tap_round_after_round():
    referee = second_round()
    for _ in range(3):
        referee.entries.clear()
        assert len(go_on(referee, **AS_BEFORE)) == 1
        shown = within(w for entry in referee.entries for w in entry.workings)
        his = [w for w in shown if w.who == 1 and w.label in ("Attack", "Defence")]
        assert [total.terms[0].value for total in his] == [10, 15, 15]


@pytest.mark.parametrize(
    ("jain", "foes"),
    [
        ({"target": 3}, {}),
        ({"blows": 2}, {}),
        ({"guard": False}, {}),
        ({"repeat": False}, {}),
        ({}, {"Grub": {"action": "wait"}}),
        ({}, {"Bowman": {"action": "attack"}}),
    ],
)
def test_any_change_has_the_split_asked_for(jain, foes):
    referee = second_round()
    asked = go_on(referee, jain, **AS_BEFORE | foes)
    assert [prompt.title for prompt in asked] == ["Declare your action", "Split your points"]
    assert prompts_of(referee, "Jain")[0].default["repeat"]


def test_a_new_attacker_is_not_left_with_no_points_by_default():
    _, split = go_on(second_round({"action": "wait"}), **AS_BEFORE)
    assert split.default["points"] == {"blow:2:1": 20, "defence:2": 10, "defence:3": 10}


def test_a_repeated_split_can_be_taken_back_until_the_reveal():
    referee = second_round()
    for name, declared in {"Jain": {}, **AS_BEFORE}.items():
        say(referee, name, **declared)
    referee.reopen([prompt.id for prompt in referee.record.sealed if prompt.who == 1])
    assert prompts_of(referee, "Jain")[0].default == {"points": GUARDED}


def chances_of(referee, name, **values):
    (prompt,) = prompts_of(referee, name)
    fight, questions = referee.open_questions()
    question = questions[prompt.key]
    return question.chances(fight, question.read(prompt.check(values)))


def at_least(least, attacker, attacks, defender, defence):
    odds = outcomes(
        {
            "attacker": {"sheet": attacker, "choices": {"attacks": attacks}},
            "defender": {"sheet": defender, "choices": {"defence": defence}},
        }
    )
    return sum((p for damage, p in odds.items() if int(damage) >= least), Fraction())


def test_the_odds_of_a_split_assume_an_even_one_and_never_the_sealed_one():
    mailed = TROLLOC | {"armour": "Mail"}
    referee = referee_for(WHEEL, duel(foe=mailed))
    say(referee, "Jain", blows=2)
    say(referee, "Narg")
    say(referee, "Narg", points={"blow:1:1": 15})
    points = {"blow:2:1": 12, "blow:2:2": 18, "defence:2": 10}
    his, theirs = chances_of(referee, "Jain", points=points)
    assert (his.attacker, theirs.attacker) == (1, 2)
    assert his.assumed == "if the foe splits points evenly"
    assert his.hit == at_least(1, JAIN, [12, 18], TROLLOC, 8)
    assert his.wound == at_least(1, JAIN, [12, 18], mailed, 8)
    assert his.drop == at_least(100, JAIN, [12, 18], mailed, 8)
    assert theirs.wound == at_least(1, TROLLOC, [7], JAIN, 10)


def test_the_odds_of_a_declaration_use_the_last_revealed_splits():
    referee = split_example()
    for name, dice in {"Jain": (12, 15, 18), "Narg": (14, 8), "Grub": (14,)}.items():
        throw(referee, name, *dice)
    say(referee, "Narg", action="flee")
    his, *theirs = chances_of(referee, "Jain")
    assert "as last time" in his.assumed
    assert his.drop == at_least(32, JAIN, [10], TROLLOC, 0)
    assert [blow.hit for blow in theirs] == [at_least(1, TROLLOC, [15], JAIN, 15)] * 2
