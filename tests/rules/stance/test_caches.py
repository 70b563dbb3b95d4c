"""What is worked out once for all fights must hold nothing of any one of them."""

from combat.rules.conditions.laid import Effect
from combat.rules.systems.stance.body import body_state_of
from combat.rules.systems.stance.deeds import Wound
from tests.rules.playing import named, referee_for, say
from tests.rules.stance.duel import STANCE, duel

CURSED = {"also": {"effects": (Effect("Secret curse", "Tier taken", 1),)}}


def wound_tiers_of(referee, name):
    _, tiers = named(referee.now(), name).figures().totals
    return [(term.label, term.value, term.who, term.terms) for term in tiers.working.terms]


def test_a_wound_in_one_fight_shows_nothing_of_the_same_wound_in_another():
    body_state_of.cache_clear()
    first = referee_for(STANCE, duel({"stance": 4}, CURSED))
    say(first, "Ann")
    say(first, "Ann", faces=[5, 2])
    say(first, "Bob", location="left_leg", spend=0)
    first.do(Wound(location="head", tier=1), 2)

    second = referee_for(STANCE, duel())
    second.do(Wound(location="left_leg", tier=3), 1)
    assert wound_tiers_of(second, "Ann") == [("Left leg", 3, 0, ())]
    second.do(Wound(location="head", tier=2), 1)
    assert wound_tiers_of(second, "Ann") == [("Head", 2, 0, ()), ("Left leg", 3, 0, ())]
