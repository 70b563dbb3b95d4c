"""Skilled play and beasts, in forecasts and at a live table."""

from random import Random

import pytest

from combat.rules.forecast.estimates import Sums, share
from combat.rules.forecast.paired import play_paired
from combat.rules.forecast.simulate import play
from combat.rules.live.seats import Answerer, Seating
from combat.rules.queries.answers import asked
from combat.rules.registry import SYSTEMS
from combat.rules.systems.own.system import OwnGame
from combat.rules.wits.table import WittedTable
from tests.benchmarks.matches import played, score, setup_of
from tests.benchmarks.wits import on
from tests.rules.playing import FIVE, fight_of, named, referee_for

THERION = SYSTEMS["therion"]
SKILLED, BEAST = {"also": {"wits": "skilled"}}, {"also": {"wits": "beast"}}
SWORD = {"weapon": "Longsword", "skills": {"Longsword": 3}}
DYING = {"hit_points": 10, "state": {"lost": 11, "bleeds_from": 1}}
GIANT = {"weapon": {"name": "Club", "damage": 50}, "base_chance": 99, "armour": "Full plate"}


def party_of(system):
    return [{"sheet": hero.sheet} for hero in system.samples.party[:4]]


def choice_of(fight, name, seed=1):
    me = named(fight, name)
    return WittedTable(fight, Random(seed)).ask(me.system.question(me, me.system))


def default_of(system, fight, seating, who=1):
    """What the GM finds filled in for a fighter, with everyone else's turn let pass."""
    referee = referee_for(system, fight, seating)
    for _ in range(40):
        for prompt in referee.record.prompts:
            if prompt.who == who and "action" in prompt.default:
                return prompt.default
        prompt = referee.record.prompts[0]
        referee.answer({prompt.id: {"action": "wait"} if "action" in prompt.default else {}})
    raise AssertionError("He was never asked.")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.parametrize("wits", ["skilled", "beast"])
def test_every_answer_is_one_that_its_prompt_would_take(system, wits):
    answers = []

    def checked(table, question):
        answer, prompt = question.by_wits(table.mind), question.prompt("", table.fight)
        given = {c.name: vars(answer)[c.name] for c in prompt.controls if c.name in vars(answer)}
        if not table.fight.decided and "action" in given:
            given = {name: value for name, value in given.items() if value not in ("", None)}
        if not table.fight.decided:
            answers.append(prompt.check(given))
        return answer

    party, bestiary = party_of(system), [{"sheet": foe.sheet} for foe in system.samples.bestiary]
    for own, foes, field in ((party, bestiary[-2:], None), (bestiary[-4:], party, on("tavern"))):
        played(system, setup_of(system, own, (wits, "simple"), field, foes), 2, checked)
    assert len(answers) > 10


@pytest.mark.parametrize("system", FIVE.values(), ids=FIVE)
def test_skill_beats_simple_play(system):
    fights = {"jorune": 150, "chimera": 100}.get(system.key, 24)
    tally = played(system, setup_of(system, party_of(system), ("skilled", "simple")), fights)
    assert score(tally) > (0.55 if system.key in ("jorune", "chimera") else 0.7)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_what_was_worked_out_for_one_chunk_does_not_sway_another(system):
    setup = setup_of(system, party_of(system)[1:3] * 2)
    firsts = range(0, 2 * setup.chunk, setup.chunk)
    apart, later = (play(type(system), setup, 1, firsts.stop, [first]) for first in firsts)
    apart.add(later)
    assert apart == play(type(system), setup, 1, firsts.stop, reversed(firsts))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_each_of_the_party_is_seen_to_be_able_to_hurt_a_plain_foe(system):
    party = {hero.name: hero.sheet for hero in system.samples.party}
    fight = fight_of(system, party, {"Foe": {}})
    mind, foe = WittedTable(fight, Random(1)).mind, named(fight, "Foe")
    assert all(mind.weapons(hero, foe) for hero in fight.foes(foe))


def test_he_finishes_the_wounded_and_leaves_one_whom_he_cannot_hurt():
    foes = {"Plated": SWORD | {"armour": "Full plate"}, "Fresh": SWORD}
    foes["Hurt"] = SWORD | {"state": {"lost": 9}}
    fight = fight_of(THERION, {"Ann": SWORD | SKILLED}, foes)
    assert choice_of(fight, "Ann").target == named(fight, "Hurt").id


@pytest.mark.parametrize("when", ["action", "hit"])
def test_of_two_foes_alike_he_first_strikes_the_one_who_lays_a_condition(when):
    hex_ = {"kind": "power", "name": "Hex", "does": "lay", "condition": "Terrified", "when": when}
    foes = {"Thug": {}, "Witch": {"carried": [hex_]}}
    fight = fight_of(THERION, {"Ann": SWORD | SKILLED}, foes)
    assert choice_of(fight, "Ann").target == named(fight, "Witch").id


def test_a_power_that_he_can_use_but_once_makes_him_less_of_a_threat():
    bolt = {"kind": "power", "name": "Bolt", "harm": 6, "meets": "nothing", "cost": "uses"}
    foes = {"Once": {"carried": [bolt]}, "Often": {"carried": [bolt | {"uses": 9}]}}
    fight = fight_of(THERION, {"Ann": SWORD | SKILLED}, foes)
    assert choice_of(fight, "Ann").target == named(fight, "Often").id


def test_he_casts_a_blessing_that_is_worth_more_than_his_blow():
    ward = {"kind": "spell", "name": "Ward", "does": "bless", "amount": 20, "figure": "Armour"}
    witch = {"weapon": "Knife", "carried": [ward]} | SKILLED
    fight = fight_of(THERION, {"Witch": witch}, {"Thug": SWORD | {"also": {"target": 1}}})
    assert vars(choice_of(fight, "Witch")).items() >= {"spell": "Ward", "target": 1}.items()
    fight = fight_of(
        THERION, {"Witch": witch | {"carried": [ward | {"figure": "Initiative"}]}}, {"Thug": SWORD}
    )
    assert choice_of(fight, "Witch").action == "attack"


@pytest.mark.parametrize(("wits", "action"), [("skilled", "treat"), ("beast", "attack")])
def test_the_skilled_tend_the_dying_in_time_and_a_beast_never(wits, action):
    ann = SWORD | {
        "also": {"wits": wits, "tactic": "aggressive" if wits == "skilled" else "cautious"}
    }
    fight = fight_of(THERION, {"Ann": ann, "Bo": DYING}, {"Thug": SWORD})
    assert choice_of(fight, "Ann").action == action


def test_a_beast_runs_when_badly_hurt():
    wolf = {"hit_points": 10, "state": {"lost": 6}} | BEAST
    assert choice_of(fight_of(THERION, {"Wolf": wolf}, {"Ann": SWORD}), "Wolf").action == "flee"


def test_he_strikes_with_precision_where_only_a_triple_could_wound():
    stance, plate = SYSTEMS["stance"], {"name": "Adamant", "tiers": 4}
    armour = dict.fromkeys(stance.sheet().body.names, plate)
    side = {"Ann": {"stance": 0} | SKILLED, "Bo": {"also": {"target": 3}}}
    golem = {"stance": 0, "armour": armour, "state": {"hampered": True}}
    assert choice_of(fight_of(stance, side, {"Golem": golem}), "Ann").attack == "precision"


def test_two_skilled_shield_bearers_do_not_retreat_for_ever():
    stance = SYSTEMS["stance"]
    soldier = {"armour": {"torso": "Heavy", "head": "Light"}, "shield": "Shield"}
    assert not played(stance, setup_of(stance, [{"sheet": soldier}]), 20).undecided


@pytest.mark.parametrize(("foe", "action"), [(GIANT, "flee"), ({"weapon": "Knife"}, "attack")])
def test_an_absent_players_hero_keeps_out_of_a_hopeless_fight(foe, action):
    fight = fight_of(THERION, {"Ann": SWORD}, {"Foe": foe | {"also": {"opened": True}}})
    assert default_of(THERION, fight, Seating(absent={1}))["action"] == action


@pytest.mark.parametrize("system", FIVE.values(), ids=FIVE)
def test_on_the_players_side_he_acts_the_same_whatever_the_foes_numbers(system):
    """The two foes change sheets, and have the same weapon so that they look alike."""
    figures = {
        "therion": {"hit_points": 2, "base_chance": 90},
        "chimera": {"damage_resistance": 1, "skills": {"fight": 9}},
        "stance": {"wound_limit": 2, "stance": 0},
        "wheel": {"health": 20, "skills": {"Unarmed Combat": 60}},
        "jorune": {"strength": 20, "skills": {"Fist": 18}},
    }[system.key]
    hero = dict(system.samples.party[0].sheet)

    def twins(*, opened):
        seen = {"also": {"opened": opened}}
        for one, other in ((figures, {}), ({}, figures)):
            fight = fight_of(system, {"Ann": hero}, {"A": one | seen, "B": other | seen})
            yield default_of(system, fight, Seating(absent={1}, dice=Random(1)))

    secret, its_twin = twins(opened=False)
    known, the_other = twins(opened=True)
    assert secret == its_twin
    assert known != the_other


def test_a_sealed_choice_is_mixed_but_the_same_each_time_that_the_round_is_run():
    jorune = SYSTEMS["jorune"]
    hero = dict(jorune.samples.party[0].sheet) | SKILLED
    foes = {name: {} for name in "ABC"}

    def target(strength):
        fight = fight_of(jorune, {"Ann": hero | {"strength": strength}}, foes)
        return default_of(jorune, fight, Seating(Answerer()))["target"]

    targets = [target(strength) for strength in range(8, 16)]
    assert len(set(targets)) > 1
    assert targets == [target(strength) for strength in range(8, 16)]


def test_the_same_dice_narrow_a_comparison_and_leave_its_chances_true():
    def duel(skill):
        sides = {
            "A": [{"sheet": SWORD | {"skills": {"Longsword": skill}}}],
            "B": [{"sheet": SWORD}],
        }
        return asked({"system": "therion", "sides": sides}).setup

    fights = 300
    even, same, better = play_paired(type(THERION), [*map(duel, (3, 3, 4))], 0, range(fights), 60)
    assert same.gaps["wins"] == {0: fights}
    first, other = (share(case.tally.wins[0], fights) for case in (even, better))
    assert abs(first.value - 0.5) < first.margin
    gaps = Sums()
    gaps.add(better.gaps["wins"])
    assert gaps.gap(fights).value == pytest.approx(other.value - first.value)
    assert gaps.gap(fights).margin < 0.7 * other.minus(first).margin


@pytest.mark.parametrize("order", [{}, {"order": "simultaneous"}])
def test_a_game_with_no_code_for_skill_is_played_well_all_the_same(order):
    game, wins = OwnGame(), []
    sides = [{name: {"also": {"wits": wits}} for name in "ABCD"} for wits in ("skilled", "simple")]
    for seed, house in enumerate([*OwnGame.presets.values()] * 30):
        fight = fight_of(game, *sides, house=house | order)
        table = WittedTable(fight, Random(seed))
        while not fight.decided:
            game.exchange(table)
        wins.append(bool(fight.standing[0]))
    assert sum(wins) > 0.55 * len(wins)
