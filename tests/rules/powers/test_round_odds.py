"""In a simultaneous round, odds count the powers that follow the blows, and the lots."""

from fractions import Fraction

import pytest

from combat.rules import Dice, lay
from combat.rules.field.battlefield import Battlefield
from combat.rules.field.lots import draws
from combat.rules.field.moving import after_moves
from combat.rules.registry import SYSTEMS
from combat.rules.systems.jorune.round_state import Declaration as JorunesDeclaration
from combat.rules.systems.wheel import attack, powers
from combat.rules.systems.wheel.declaring import Declare
from combat.rules.systems.wheel.plans import Declaration
from tests.rules.every_fall import blows_at, hit_wound_drop, played
from tests.rules.playing import fight_of, prompts_of, referee_for
from tests.rules.powers.cast import BREATH, REGENERATION, SLOW_TO_DIE, TAIL, VENOM, having, power
from tests.rules.test_field import Watching, man, row

JORUNE, WHEEL = SYSTEMS["jorune"], SYSTEMS["wheel"]
STICK = {"weapon": {"name": "Stick", "damage": 1}, "skills": {"Stick": 2}}
DODGED = {"lands": "resisted", "check": "Agility"}
AURA = power("Aura", when="round", harm=1, whom="place_foes", **DODGED)
KINDLE = power("Kindle", harm=1, condition="Burning", cost="uses", **DODGED)
SWEEP = TAIL | {"harm": 2, "whom": "place_foes"} | DODGED


@pytest.fixture
def small_dice(monkeypatch):
    for module in (attack, powers):
        monkeypatch.setattr(module, "FIVE_DICE", Dice(1, 3))
    monkeypatch.setattr(powers, "PASSES", 3)


def figures(odds):
    return odds.hit, odds.wound, odds.drop


def asked_of(system, fight, name="Ann"):
    referee = referee_for(system, fight)
    fight, questions = referee.open_questions()
    return fight, questions[prompts_of(referee, name)[0].key]


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ([], [[VENOM | DODGED], [TAIL | {"harm": 2}]]),
        ([], [[AURA], []]),
        ([], [[KINDLE], []]),
        ([], [[BREATH | {"harm": 2} | DODGED], [VENOM]]),
        ([REGENERATION | {"heal": 2}], [[], [AURA | {"harm": 3}]]),
        ([SLOW_TO_DIE | {"heal": 1, "uses": 1}], [[VENOM], [AURA]]),
    ],
)
def test_the_risk_is_that_of_play(mine, theirs, small_dice):
    foes = {f"Bo {n}": having(*own, sheet=STICK) for n, own in enumerate(theirs)}
    # Her friend, whom nobody reaches, keeps the fight from ending when she falls.
    friend = STICK | {"also": {"out_of_melee": True}}
    fight = fight_of(WHEEL, {"Ann": having(*mine, sheet=STICK, health=4), "Cy": friend}, foes)
    waits = {(1, "declare"): Declaration("defend"), (2, "declare"): Declaration()}
    evenly = {(who, "allot"): lambda asked: asked.advice(fight) for who in fight.fighters}
    real = hit_wound_drop(played(WHEEL, fight, waits | evenly, blows_at(1, [3, 4])))
    risk = Declare(fight.fighters[1], archers=False).risk(fight, Declaration("defend"))
    assert figures(risk) == real
    assert 0 < risk.drop < 1


def test_a_further_attack_counts_though_the_blow_is_at_another(small_dice):
    wyrm = having(SWEEP, sheet=STICK, also={"target": 2})
    fight = fight_of(WHEEL, {"Ann": STICK | {"health": 2}, "Cy": STICK}, {"Wyrm": wyrm})
    asked = Declare(fight.fighters[1], archers=False)
    assert figures(asked.risk(fight, Declaration())) == (Fraction(2, 3),) * 3
    unknown = Declare(fight.fighters[1], archers=False, strangers=[3])
    assert unknown.risk(fight, Declaration()) is None


def test_the_risk_of_a_split_counts_a_power_that_has_been_declared():
    caster = having(BREATH | {"meets": "nothing"}, sheet=STICK)
    fight = fight_of(WHEEL, {"Ann": STICK | {"health": 5}}, {"Fade": caster, "Bo": STICK})
    referee = referee_for(WHEEL, fight)
    given = {1: ("attack", 3), 2: ("power:Breath", 1), 3: ("attack", 1)}
    referee.answer(
        {
            p.id: dict(zip(("action", "target"), given[p.who], strict=True))
            for p in referee.record.prompts
        }
    )
    fight, questions = referee.open_questions()
    split = questions[prompts_of(referee, "Ann")[0].key]
    assert figures(split.risk(fight, split.advice(fight))) == (1, 1, 1)


def test_a_foe_who_uses_a_power_does_not_outnumber_her():
    """Unhurt, she fails the check on 5 faces of 10. Each point of her wounds fails one more."""
    thug = {"weapon": "Club", "skills": {"Club": 9}}
    bolt = power("Bolt", harm=4, meets="nothing", range=20, cost="uses", **DODGED)
    ann = {"creature": {"defence": 10}}
    alone, with_caji = (
        asked_of(JORUNE, fight_of(JORUNE, {"Ann": ann}, {"Thug": thug} | more))
        for more in ({}, {"Caji": having(bolt, sheet=thug)})
    )
    (blow,), (same, line) = (q.chances(f, JorunesDeclaration()) for f, q in (alone, with_caji))
    assert figures(same) == figures(blow)
    assert figures(line) == (Fraction(1, 2),) * 3

    # Of the club's ten faces 3 graze, 4 are minor (-3) and 3 major (-5), and none drops her.
    # Two 10s add 5: 2 minor, 3 major and 5 that drop her.
    exceptional = Fraction(1, 100) * Fraction(9, 10)
    fails = (1 - blow.hit) * 5 + (blow.hit - exceptional) * Fraction(3 * 5 + 4 * 8 + 3 * 10, 10)
    fails += exceptional * Fraction(2 * 8 + 3 * 10 + 5 * 10, 10)
    fight, asked = with_caji
    assert asked.risk(fight, JorunesDeclaration()).drop == fails / 10


def lines_of(key, mine, his):
    """Her blow at her like, and his at her."""
    system = SYSTEMS[key]
    sheet = man(system, "") | {"also": {}}
    sides = {"Ann": having(*mine, sheet=sheet)}, {"Bo": having(*his, sheet=sheet)}
    fight, asked = asked_of(system, fight_of(system, *sides))
    values = asked.prompt("", fight).check(
        {"action": "attack", "target": 2, "weapon": sheet["weapon"]}
    )
    return asked.chances(fight, asked.read(values))


@pytest.mark.parametrize(("key", "deadly"), [("jorune", 4), ("wheel", 99)])
def test_a_deadly_venom_makes_every_wound_a_drop(key, deadly):
    (blow, _), (line, _) = lines_of(key, [], []), lines_of(key, [VENOM | {"harm": deadly}], [])
    assert blow.drop < blow.wound == line.drop
    assert line.assumed == blow.assumed


@pytest.mark.parametrize("key", ["jorune", "wheel"])
def test_a_power_that_changes_no_fall_leaves_drop_alone(key):
    daze = power("Daze", when="hit", does="lay", condition="Blinded", lands="resisted")
    assert lines_of(key, [daze], [daze]) == lines_of(key, [], [])


def test_one_who_will_get_up_is_not_dropped():
    blows, lines = lines_of("wheel", [], []), lines_of("wheel", [SLOW_TO_DIE], [])
    assert blows[1].drop > 0
    assert (lines[0].drop, lines[1].drop) == (blows[0].drop, 0)


@pytest.mark.parametrize("key", ["jorune", "wheel"])
@pytest.mark.parametrize("rivals", [2, 3, 5])
def test_those_who_want_the_last_room_have_a_like_chance_of_it(key, rivals):
    system, places = SYSTEMS[key], [{"name": "Bank"}, {"name": "Bridge", "room": 1}]
    field = Battlefield(places=places, ways=[{"between": ["Bank", "Bridge"]}])

    def hits(number):
        party = {f"Ann {n}": man(system, "Bank") for n in range(number)}
        fight = fight_of(system, party, {"Bo": man(system, "Bridge")}, field=field)
        for name in party:
            now, asked = asked_of(system, fight, name)
            weapon, waits = party[name]["weapon"], {number + 1: asked.answer()}
            charge = asked.answer("attack", number + 1, weapon)
            asked.suppose(dict.fromkeys(range(1, number + 1), charge) | waits)
            yield asked.chances(now, charge)[0].hit

    (alone,) = hits(1)
    assert alone > 0
    assert list(hits(rivals)) == [alone / rivals] * rivals


def test_an_archer_who_steps_back_from_a_charge_escapes_it_if_the_lot_moves_him_last():
    archer = {"weapon": "Bow", "skills": {"Bow": 9}, "also": {"place": "B"}}
    fight = fight_of(WHEEL, {"Ann": archer}, {"Bo": man(WHEEL, "A", pace=4)}, field=row(*"ABC"))
    asked = Declare(fight.fighters[1], archers=False)
    stays, steps = (asked.risk(fight, Declaration("attack", 2, step=to)) for to in ("", "C"))
    assert steps.hit == stays.hit / 2 > 0


def test_a_third_who_charges_in_reaches_her_unless_she_has_charged_off_first():
    # Ann and Bo charge each other. She moves first only if his lot comes before hers and Cy's.
    foes = {"Bo": man(WHEEL, "C"), "Cy": man(WHEEL, "A")}
    fight = fight_of(WHEEL, {"Ann": man(WHEEL, "B")}, foes, field=row(*"ABC"))
    choices = {id_: Declaration("attack", 2 if id_ == 1 else 1) for id_ in fight.fighters}
    ends = {}
    for lots, chance in draws(fight, choices, Declare.actions).orders:
        moved, _ = after_moves(fight, choices, Declare.actions, sealed=True, lots=lots)
        ends[moved.fighters[1].place] = chance
    assert ends == {"B": Fraction(2, 3), "C": Fraction(1, 3)}


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_foes_power_of_each_round_counts_if_his_stun_is_over_by_then(rounds, small_dice):
    fight = fight_of(WHEEL, {"Ann": STICK}, {"Bo": having(AURA, sheet=STICK)})
    lay(Watching(fight), fight.fighters[2], "Stunned", rounds=rounds)
    fight.round += 1
    waits = {(1, "declare"): Declaration("defend"), (2, "declare"): Declaration()}
    real = hit_wound_drop(played(WHEEL, fight, waits, blows_at(1, [2])))
    risk = Declare(fight.fighters[1], archers=False).risk(fight, Declaration("defend"))
    assert (figures(risk) if risk else (0, 0, 0)) == real
    assert bool(risk) == (rounds == 1)


def test_under_a_crowd_only_the_chance_of_a_fall_is_too_much_to_work_out():
    thug = {"weapon": "Sword", "skills": {"Sword": 9}}
    thugs = {f"Bo {n}": thug for n in range(7)}
    plain, rising = (
        asked.risk(fight, JorunesDeclaration())
        for sheet in (thug, having(SLOW_TO_DIE | {"heal": 2}, sheet=thug))
        for fight, asked in [asked_of(JORUNE, fight_of(JORUNE, {"Ann": sheet}, thugs))]
    )
    assert (rising.wound, rising.has_drop, plain.has_drop) == (plain.wound, False, True)
