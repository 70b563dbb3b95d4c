"""Counters: weapons spend them, and they come back as they should."""

from itertools import pairwise

import pytest
from pydantic import ValidationError

from combat.rules import Condition, lay
from combat.rules.conditions.counters import Counter
from combat.rules.conditions.spending import adjustment, refill
from combat.rules.core.common_events import Leaves
from combat.rules.core.errors import FieldError
from combat.rules.field.battlefield import Battlefield
from combat.rules.live.seats import Answerer, Seating
from tests.encounters.tables import HARDY
from tests.rules.playing import FIVE, fight_of, named, prompts_of, referee_for, say
from tests.rules.test_conditions import EACH_OF_FIVE, THERION, Recording

WEAPONS = {
    "jorune": "Sword",
    "wheel": "Sabre",
    "stance": "Sword",
    "chimera": "Bow",
    "therion": "Bow",
}
ANVIL = {
    "jorune": {"skills": {"Sword": 30}},
    "stance": {"stance": 6},
    "chimera": {"wound_limit": 30},
}


def armed(system, left, **counter):
    """Each of Ann's attacks with her weapon spends a shot."""
    weapon = WEAPONS[system.key]
    counters = [{"name": "Shots", "left": left, "weapon": weapon.lower(), **counter}]
    ann = HARDY[system.key] | {"weapon": weapon, "counters": counters}
    if system.key == "stance":  # It has no bare hands.
        ann["carried"] = ["Dagger"]
    if system.key == "wheel":  # He can use only what he has the skill for.
        ann["carried"] = [{"kind": "weapon", "name": "Spare", "skill": "Blades"}]
    bo = HARDY[system.key] | ANVIL.get(system.key, {})
    return fight_of(system, {"Ann": ann | {"also": {"tactic": "aggressive"}}}, {"Bo": bo})


@EACH_OF_FIVE
def test_each_attack_spends_one_and_then_he_turns_to_something_else(system):
    fight = armed(system, 1)
    table, ann = Recording(fight, waiting=[2]).play(system, 2), fight.fighters[1]
    assert [round_ for round_, event in table.told if event.kind == "spends"] == [1]
    assert table.log.count("Ann is out of shots.") == 1
    assert 2 in table.rounds_of_blows_by(1)
    used = {vars(event).get("weapon") for n, event in table.told if n == 2 and event.blow()}
    assert WEAPONS[system.key] not in used
    assert ann.takes_away()[0].counters[0].count == 0


def test_a_jorune_fighter_who_flees_takes_his_counters_but_not_what_he_dropped():
    ann = {"weapon": "Sword", "counters": [{"name": "Coin", "left": 5}]}
    fight = fight_of(FIVE["jorune"], {"Ann": ann | {"state": {"dropped": ["Sword"]}}})
    table, ann = Recording(fight), fight.fighters[1]
    table.tell(adjustment(ann, "Coin", 2))
    table.tell(Leaves(1, "fled"))
    kept = ann.takes_away()[0]
    assert kept.counters[0].count == ann.sheet_now().counters[0].count == 7
    assert "Sword" not in [item.name for item in (kept.weapon, *kept.pack)]


@pytest.mark.parametrize("system", [THERION, FIVE["chimera"]], ids=lambda system: system.key)
def test_an_archer_with_no_arrows_crosses_the_field_unless_he_is_held(system):
    def place_after(*conditions):
        fight = armed(system, 0)
        names = ["Ridge", "Slope", "Ford"]
        ways = [{"between": pair} for pair in pairwise(names)]
        fight.field = Battlefield(places=[{"name": name} for name in names], ways=ways)
        fight.fighters[2].place = "Ford"
        fight.recount()
        table = Recording(fight, waiting=[2])
        for name in conditions:
            lay(table, fight.fighters[1], Condition(name=name, forbids="moving"))
        return table.play(system, 2).fight.fighters[1].place

    assert (place_after(), place_after("Rooted")) == ("Ford", "Ridge")


def her_prompt(referee):
    while not prompts_of(referee, "Ann"):
        say(referee, "Bo", action="wait")
    return prompts_of(referee, "Ann")[0]


@EACH_OF_FIVE
def test_a_player_cannot_shoot_what_he_has_not_got(system):
    referee = referee_for(system, armed(system, 0), Seating(Answerer(player=True)))
    prompt = her_prompt(referee)
    assert prompt.default["action"] == "attack"
    with pytest.raises(FieldError):
        prompt.check({"action": "attack", "weapon": WEAPONS[system.key]})


@pytest.mark.parametrize("system", [THERION, FIVE["jorune"]], ids=lambda system: system.key)
def test_what_is_thrown_is_gone_until_it_is_picked_up(system):
    fight = armed(system, 1, returns="picked_up")
    referee = referee_for(system, fight, Seating(Answerer(player=True)))

    def does(action):
        her_prompt(referee)
        say(referee, "Ann", action=action)
        if system.simultaneous:
            say(referee, "Bo", action="wait")
        return named(referee.now(), "Ann").left("Shots")

    with pytest.raises(FieldError):
        does("pick_up")
    assert [does("attack"), does("wait"), does("pick_up")] == [0, 0, 1]


def test_what_is_thrown_across_a_gap_cannot_be_picked_up():
    fight = armed(THERION, 1, returns="picked_up")
    fight.fighters[1].out_of_melee = True
    referee = referee_for(THERION, fight, Seating(Answerer(player=True)))
    her_prompt(referee)
    say(referee, "Ann", action="attack")
    her_prompt(referee)
    with pytest.raises(FieldError):
        say(referee, "Ann", action="pick_up")


def test_he_gathers_it_after_the_fight_unless_he_fled():
    fight = armed(THERION, 3, returns="picked_up")
    table, ann = Recording(fight, waiting=[2]).play(THERION, 2), fight.fighters[1]
    assert (ann.left("shots"), ann.takes_away()[0].counters[0].count) == (1, 3)
    table.tell(adjustment(ann, "Shots", 1))
    assert (ann.left("shots"), ann.takes_away()[0].counters[0].count) == (2, 3)
    table.tell(Leaves(1, "fled"))
    assert ann.takes_away()[0].counters[0].count == 2


def test_a_foe_with_an_empty_quiver_is_no_risk_from_afar():
    def risk(left):
        fight = armed(THERION, left)
        fight.fighters[1].target, fight.queue = 2, [2, 1]
        question = THERION.question(fight.fighters[2], THERION)
        return question.chances(fight, question.answer(action="wait"))[0].hit

    fists = fight_of(THERION, {"Ann": {}}, {"Bo": HARDY["therion"]})
    assert risk(0) == THERION.attack.every(*fists.fighters.values())[0].chances(fists).hit


def test_rest_fills_only_what_returns_with_it():
    counters = [
        {"name": "Luck", "most": 3, "left": 1, "returns": "rest"},
        {"name": "Doses", "most": 3, "left": 1},
    ]
    fight = fight_of(FIVE["stance"], {"Ann": {"counters": counters}})
    refill(Recording(fight), ann := fight.fighters[1])
    assert (ann.left("Luck"), ann.left("Doses")) == (3, 1)


def test_one_that_the_rules_give_him_follows_his_sheet(monkeypatch):
    mana = Counter(name="Mana", most=6, returns="rest")
    monkeypatch.setattr(THERION.fighter, "natural_counters", lambda _: [mana])
    fight = fight_of(THERION, {"Ann": {}})
    Recording(fight).tell(adjustment(fight.fighters[1], "mana", -2))
    kept = fight.fighters[1].takes_away()[0].model_dump()
    mana = mana.model_copy(update={"most": 8})
    later = fight_of(THERION, {"Ann": kept})
    assert later.fighters[1].left("Mana") == 4
    refill(Recording(later), later.fighters[1])
    assert later.fighters[1].left("Mana") == 8
    assert later.fighters[1].takes_away()[0].counters == ()


@pytest.mark.parametrize(
    ("place", "counters"),
    [
        (("counters", 0, "left"), [{"name": "Luck", "most": 1, "left": 2}]),
        (("counters", 0, "returns"), [{"name": "Luck", "returns": "rest"}]),
        (("counters",), [{"name": "Coin"}, {"name": "COIN"}]),
    ],
)
def test_one_that_makes_no_sense_is_refused_at_its_field(place, counters):
    with pytest.raises(ValidationError) as refusal:
        THERION.sheet(counters=counters)
    assert refusal.value.errors()[0]["loc"] == place
