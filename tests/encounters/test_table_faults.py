"""Faults that users of other combat trackers report, each standing for its kind."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from characters.roster.models import Character
from tests.encounters.tables import Person
from tests.trust.answer_log import PLAYERS
from tests.trust.storm import PROMPT, Storm

FRAIL = {"modifiers": {"fortitude": 0}}
"""Takes Therion's poison in full."""


def test_four_phones_sending_sealed_choices_at_the_same_instant(site):
    storm = Storm(site, ["wheel"])
    gm, *players = storm.phones
    together = Barrier(len(players))

    def seal(phone, when_ready=together.wait):
        prompts = PROMPT.findall(phone.insist("page", "").text)
        waits = {f"{slot}.action.pick": "wait" for slot, _ in prompts}
        when_ready()
        form = {"slots": [slot for slot, _ in prompts], **dict(prompts), **waits}
        return phone.insist("first", "answer/", form).status_code

    with storm, ThreadPoolExecutor(len(players)) as pool:
        assert [seal(gm, lambda: None), *pool.map(seal, players)] == [204] * 5
        log, page = gm.insist("page", "log/").text, gm.insist("page", "").text
    assert [log.count(f"{name}’s hero waits") for name in PLAYERS] == [1] * 4
    assert ("Round 2" in page, "Round 3" in page) == (True, False)


def test_resolve_tapped_twice_on_a_margin_of_17_with_a_sabre(sit_down):
    table = sit_down("wheel")
    table.hero("Jain", sheet={"skills": {"Blades": 10}})
    table.foe("Narg", {"weapon": "Cudgel", "skills": {}})
    table.gm.switches(real_dice="true")
    table.start()
    table.gm.answers("Jain")
    table.gm.answers("Narg", action="defend")
    sabre, cudgel = table.fighter("Jain").arm, table.fighter("Narg").arm
    table.gm.answers("Narg", faces=[10])
    resolve = table.form("Jain", faces=[17 + (10 + cudgel.defence) - (10 + sabre.attack)])
    table.gm.does("answer/", **resolve)
    table.gm.does("answer/", **resolve)
    assert table.fighter("Narg").state.lost == 68
    assert table.gm.log() == ["Jain hacks into Narg for 68 (Sabre)."]


def test_a_round_2_answer_in_round_4_is_refused_with_a_reason(skirmish):
    table = skirmish("jorune")
    table.wait(3)
    asleep = table.form("Mira", action="flee")
    table.wait(6)
    reply = table.pat.post("answer/", **asleep)
    assert (table.round, reply.status_code, "Too late" in reply.text) == (4, 409, True)
    assert table.pat.is_asked("Mira")
    assert table.prompts("Mira")[0].id in table.pat.listens("stream/?version=old").news()


def test_a_hidden_therion_fighter_rolls_initiative_without_a_trace(sit_down):
    table = sit_down("therion")
    pat, screen = table.seat("Pat"), Person(table)
    table.hero("Mira", pat)
    table.foe("Thug")
    table.foe("Lurker", hidden=True)
    table.gm.switches(real_dice="true")
    table.start()
    link = table.share_screen()
    ears = [pat.listens(), screen.listens(f"{link}stream/?fight={table.encounter.pk}")]
    table.gm.answers("Thug", faces=[1])
    table.gm.answers("Lurker", faces=[100])
    assert sorted(table.wait(2)) == ["Mira", "Thug"]
    assert any(line.startswith("Lurker rolls initiative") for line in table.gm.log())
    pages = [pat.sees(path) for path in ("", "log/", "log.md", "recap/", "replay/1/")]
    for seen in [*pages, screen.sees(link), *(ear.news() for ear in ears)]:
        assert "Thug" in seen
        assert not any(trace in seen for trace in ("Lurker", "Someone"))
    assert sum("rolls initiative" in line for line in pat.log()) == 2


def test_the_last_fighter_in_the_order_is_removed_on_his_own_turn(skirmish):
    table = skirmish("therion", sheet=FRAIL, count=2)
    *_, poisoned = table.wait(3)
    table.gm.edits(poisoned, "do-poison", damage=2, rounds=5)
    table.gm.marks("remove", *table.awaited)
    assert (table.round, table.fighter(poisoned).state.lost) == (2, 2)
    assert table.wait(4) == ["Mira", "Tam", poisoned, "Mira"]


def test_reinforcements_arrive_and_stance_drops_mid_round(sit_down):
    table = sit_down("stance")
    table.hero("Mira", sheet={"stance": 4})
    table.hero("Tam", sheet={"stance": 3})
    table.foe("Thug", {"stance": 2})
    table.start()
    assert table.wait() == ["Mira"]
    chief = table.character("Chief", {"stance": 5}, is_foe=True)
    table.gm.does("add/", who=chief.pk, count=1, side=1)
    table.gm.edits("Mira", "state", stance=0)
    table.gm.edits("Tam", "state", stance=1)
    assert (table.wait(2), table.round) == (["Tam", "Thug"], 2)
    assert table.wait(4) == ["Chief", "Thug", "Tam", "Mira"]


def test_undo_past_the_last_tick_of_a_poison_of_2_for_five_rounds(skirmish):
    table = skirmish("therion", sheet=FRAIL)

    def poison():
        state = table.fighter("Thug").state
        return state.lost, [dose.rounds for dose in state.doses]

    table.gm.edits("Thug", "do-poison", damage=2, rounds=5)
    table.wait(15)
    assert poison() == (10, [])
    table.gm.undoes()
    assert poison() == (8, [1])
    table.wait(4)
    assert poison() == (10, [])


def test_three_trollocs_the_second_removed_and_another_added(sit_down):
    table = sit_down("wheel")
    pat = table.seat("Pat")
    table.hero("Jain", pat)
    table.hero("Lan")
    trolloc = table.foe("Trolloc", count=3)
    table.start()
    for number, target in [(1, 2), (2, 1), (3, 1)]:
        table.gm.edits(f"Trolloc {number}", "do-damage", damage=number)
        table.gm.edits(f"Trolloc {number}", "standing", target=target)
    table.gm.marks("remove", "Trolloc 2")
    table.gm.does("add/", who=trolloc.pk, count=1, side=1)
    trollocs = {f.name: (f.state.lost, f.target) for f in table.loaded.fight.active() if f.side}
    assert trollocs == {"Trolloc 1": (1, 2), "Trolloc 3": (3, 1), "Trolloc 4": (0, 0)}
    assert [f">Trolloc {n}<" in pat.sees() for n in (1, 2, 3, 4)] == [True, False, True, True]


def test_one_of_four_goblins_is_wounded(skirmish):
    table = skirmish("chimera", count=4)
    bestiary = list(Character.objects.filter(is_foe=True).values())
    table.gm.edits("Thug 2", "do-wound", amount=3, counts_as="severity")
    assert [table.fighter(f"Thug {n}").state.wounds for n in (1, 2, 3, 4)] == [[], [3], [], []]
    table.gm.does("end/")
    assert list(Character.objects.filter(is_foe=True).values()) == bestiary


@pytest.mark.parametrize(("tens", "units", "roll"), [("00", 2, 2), ("00", 0, 100), (70, 0, 70)])
def test_real_percentile_dice(skirmish, tens, units, roll):
    table = skirmish("therion")
    table.pat.switches(real_dice="true")
    table.pat.answers("Mira")
    assert table.pat.post("answer/", **table.form("Mira", faces=[101])).status_code == 422
    dice = {"Mira.faces.faces.tens": tens, "Mira.faces.faces.units": units}
    table.pat.does("answer/", **table.form("Mira"), **dice)
    assert f'<b class="die">{roll}</b>' in table.pat.sees("log/").rpartition('id="line-')[2]


def test_a_jorune_d10_showing_0_is_a_10_and_is_confirmed(skirmish):
    table = skirmish("jorune")
    table.pat.switches(real_dice="true")
    table.go_on()
    (first,) = table.prompts("Mira")
    table.pat.answers("Mira", faces=[0])
    assert table.loaded.record.exchange.answers[first.key] == {"faces": [10]}
    assert "confirm" in table.prompts("Mira")[0].title.lower()
