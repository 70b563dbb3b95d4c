import pytest

from combat.rules.core.errors import FieldError
from combat.rules.systems.therion.deeds import Damage, Heal, Rest, Treat
from tests.rules.playing import named
from tests.rules.therion.cast import do, duel, hurt


def after(deed, sheet):
    fight = duel(sheet)
    do(fight, deed, "Mira")
    return named(fight, "Mira")


@pytest.mark.parametrize(
    ("fortitude", "care", "healed"), [(1, False, 3), (4, False, 6), (1, True, 3), (4, True, 12)]
)
def test_three_days_of_rest(fortitude, care, healed):
    patient = hurt({"fortitude": fortitude, "hit_points": 30}, 20)
    assert after(Rest(days=3, care=care), patient).state.lost == 20 - healed


@pytest.mark.parametrize("deed", [Rest(days=30), Heal(amount=50)])
def test_healing_stops_at_the_maximum(deed):
    assert after(deed, hurt({}, 5)).hit_points == 12


@pytest.mark.parametrize(("amount", "awake"), [(2, False), (3, True)])
def test_he_wakes_at_1(amount, awake):
    mira = after(Heal(amount=amount), hurt({}, 14, bleeds_from=1))
    assert (mira.active, mira.bleeding) == (awake, not awake)


def test_the_unhurt_cannot_be_healed():
    with pytest.raises(FieldError, match="nothing to heal"):
        after(Heal(), {})


def test_the_dead_do_not_heal():
    assert after(Rest(days=30), hurt({}, 15)).dead
    with pytest.raises(FieldError):
        after(Heal(), hurt({}, 15))


@pytest.mark.parametrize(("meets", "lost"), [("nothing", 7), ("armour", 3), ("mystic_armour", 5)])
def test_damage_by_hand(meets, lost):
    assert after(Damage(damage=7, meets=meets), {"armour": "Scale"}).state.lost == lost


def test_the_gm_stops_bleeding_and_poison():
    mira = after(Treat(), hurt({}, 13, bleeds_from=1, doses=[{}]))
    assert (mira.bleeding, mira.state.doses, mira.hit_points) == (False, [], -1)
    with pytest.raises(FieldError):
        after(Treat(), {})
