import pytest

from combat.rules.conditions.laid import Effect
from combat.rules.core.errors import FieldError
from combat.rules.live.referee import perform
from combat.rules.systems.wheel.deeds import Damage, Heal, Rest
from tests.rules.playing import sentences
from tests.rules.wheel.cast import JAIN, TROLLOC, WHEEL, does, duel, lost, play
from tests.rules.wheel.icepool_model import MISSILES, WEAPONS


@pytest.mark.parametrize("name", WEAPONS)
def test_each_weapon(name):
    skill, *figures = WEAPONS[name]
    arm = duel({"weapon": name.upper(), "skills": {skill: 21}}).fighters[1].arm
    assert [arm.points, arm.damage, arm.attack, arm.defence] == [21, *figures]
    assert arm.range == MISSILES.get(name, (0, None))[1]


def test_only_the_sabre_and_cudgel_are_the_authors():
    own = {listing.item.name for listing in WHEEL.catalogue if listing.origin == "source"}
    assert own == {"Sabre", "Cudgel"}


@pytest.mark.parametrize(("preset", "health"), [("Standard", 100), ("Damage modifiers", 25)])
def test_ordinary_health(preset, health):
    (gauge,) = duel(**WHEEL.presets[preset]).fighters[1].figures().gauges
    assert (gauge.value, gauge.most) == (health, health)


@pytest.mark.parametrize(
    ("damage", "words"), [(0, "unhurt"), (49, "hurt"), (50, "badly hurt"), (100, "out")]
)
def test_what_anyone_can_see(damage, words):
    assert duel({"state": {"lost": damage}}).fighters[1].appearance().words == words


@pytest.mark.parametrize(
    ("to", "on", "damage"),
    [("Attack", 1, 20), ("Damage", 1, 14), ("Defence", 2, 4), ("Armour", 2, 10)],
)
def test_an_effect_counts_once(to, on, damage):
    fight = duel()
    fight.fighters[on].effects = (Effect("Luck", to, 2),)
    play(fight, Jain=does(5), Narg=does(30, action="defend"))  # 50 against 47
    assert lost(fight, "Narg") == [damage]


@pytest.mark.parametrize(
    ("before", "deed", "after", "log"),
    [
        (0, Damage(damage=30, cause="fall"), 30, "Jain loses 30 Health (fall)."),
        (0, Damage(damage=30, armour=True), 20, "Jain loses 20 Health (mishap)."),
        (0, Damage(damage=9, armour=True), 0, "Jain is unharmed (mishap)."),
        (90, Damage(damage=30), 100, "Jain falls, out of the fight."),
        (100, Heal(amount=15), 85, "Jain regains 15 Health and rises (healing)."),
        (4, Heal(amount=15), 0, "Jain regains 4 Health (healing)."),
        (60, Rest(days=3), 45, "Jain regains 15 Health (3 days of rest)."),
        (60, Rest(care=True), 50, "Jain regains 10 Health (1 day of care)."),
    ],
)
def test_deeds(before, deed, after, log):
    fight = duel(JAIN | {"armour": "Mail", "state": {"lost": before}})
    entries = perform(WHEEL, fight, deed, 1)
    assert lost(fight, "Jain") == [after]
    assert sentences(fight, [entry.told.event() for entry in entries])[-1] == log


def test_rest_keeps_its_pace_with_health_25():
    fight = duel({"state": {"lost": 60}}, low_health=True)
    perform(WHEEL, fight, Rest(days=4), 1)
    assert fight.fighters[1].health == 5


@pytest.mark.parametrize(("before", "after"), [(100, 25), (70, 18), (1, 1), (0, 0)])
def test_health_keeps_its_share_when_full_health_changes(before, after):
    ruled, edited = duel(*[{"state": {"lost": 100 - before}}] * 2).fighters.values()
    ruled.adopt(WHEEL.house_rules(**WHEEL.presets["Damage modifiers"]))
    edited.equip(edited.sheet.changed(health=25))
    edited.refresh()
    assert [(f.health, f.full_health) for f in (ruled, edited)] == [(after, 25)] * 2


def test_bare_hands_are_the_campaigns_own():
    fists = {"name": "Fists", "skill": "Unarmed Combat", "damage": 3, "natural": True}
    fight = duel({"skills": {"Unarmed Combat": 30}, "innate_versions": {"Unarmed": fists}})
    table = play(fight, Jain=does(20), Narg=does(30, action="defend"))  # 50 against 47
    assert sentences(fight, table.told) == ["Jain bruises Narg for 9 (Fists)."]
    assert list(fight.fighters[1].arms) == ["Fists"]


def test_a_weapon_finds_a_skill_that_he_has_renamed():
    jain = JAIN | {"skills": {"Swords": 40}, "skill_aliases": {"Blades": "Swords"}}
    assert duel(jain).fighters[1].arm.points == 40


def test_the_unhurt_cannot_be_healed():
    with pytest.raises(FieldError):
        perform(WHEEL, duel(), Heal(), 1)


def test_only_lost_health_outlasts_a_fight():
    marks = {"lost": 30, "helpless": True, "unaware": True, "first_penalty": 5, "attackers": [2]}
    _, state = duel(TROLLOC | {"state": marks}).fighters[1].lasting()
    assert state == WHEEL.state(lost=30)


def test_the_reference_covers_every_switch_and_figure():
    switches = {switch for section in WHEEL.reference for switch in section.switches}
    assert switches == set(WHEEL.house_rules.model_json_schema()["properties"])
    figures = duel(JAIN | {"armour": "Mail"}).fighters[1].figures()
    shown = [total.working for total in (*figures.totals, *figures.more)]
    labels = {term.label for working in shown for term in (working, *working.terms)}
    assert labels <= {term for section in WHEEL.reference for term in section.terms}


def test_declaring_a_defence_with_the_attack_is_shown_as_our_rule():
    origins = [s.origin for s in WHEEL.reference if "defends in melee" in " ".join(s.paragraphs)]
    (the_round,) = [section for section in WHEEL.reference if section.anchor == "round"]
    assert origins == ["house"]
    assert "then announce their defence" in the_round.paragraphs[0]
