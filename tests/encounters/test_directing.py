"""The GM's corrections, and the dice tray."""

import re

import pytest

from characters.roster.models import Character
from combat.encounters.views.deeds import deeds_of
from combat.rules.registry import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS)
def test_saving_a_tab_as_it_opened_changes_nothing(skirmish, system):
    table = skirmish(system)
    table.go_on(3)
    before = table.loaded.record.now
    for name in ("Mira", "Thug"):
        for tab in ("state", "standing", "sheet"):
            table.gm.edits(name, tab)
    assert table.loaded.record.now == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_deed_is_done_or_refused_in_words(skirmish, system):
    table = skirmish(system)
    for tab in deeds_of(SYSTEMS[system]):
        steps, reply = table.steps, table.gm.edit("Thug", tab)
        assert (reply.status_code, table.steps - steps) in [(204, 1), (422, 0)]
        assert reply.status_code == 204 or "error" in reply.text
        assert table.pat.get(f"fighter/3/edit/{tab}/").status_code == 403
    assert table.steps > 1


def test_each_tab_corrects_its_part(skirmish):
    table = skirmish("therion")
    table.gm.edits("Thug", "do-damage", damage=7)
    assert table.fighter("Thug").hit_points == 193
    table.gm.edits("Thug", "state", lost=2)
    table.gm.edits("Thug", "sheet", hit_points=50)
    table.gm.arms("Thug", "Knife")
    table.gm.edits("Thug", "standing", tactic="cautious")
    thug = table.fighter("Thug")
    assert (thug.hit_points, thug.weapon.name, thug.tactic) == (48, "Knife", "cautious")


def test_a_bad_correction_keeps_what_was_typed(skirmish):
    table = skirmish("therion")
    reply = table.gm.edit("Thug", "do-damage", damage="lots", cause="falling rocks")
    assert (reply.status_code, table.steps) == (422, 1)
    assert 'value="falling rocks"' in reply.text


def test_a_correction_keeps_what_happened_while_its_form_was_open(skirmish):
    table, path = skirmish("wheel"), "fighter/3/edit/state/"
    form = table.gm.filled_in(path, {"cornered": "on"})
    table.gm.edits("Thug", "do-damage", damage=9)
    table.gm.does(path, **form)
    state = table.fighter("Thug").state
    assert (state.lost, state.cornered) == (9, True)


def test_each_mark_changes_what_players_see(skirmish):
    table = skirmish("therion", cover="Stranger", hidden=True)
    card = f"fighter/{table.fighter('Thug').id}/"
    for mark, words, seen in [
        ("reveal", "Stranger", True),
        ("open", "of 200", True),
        ("close", "of 200", False),
        ("unmask", "Thug", True),
        ("hide", "Thug", False),
    ]:
        assert (words in table.pat.get(card).text) != seen
        table.gm.marks(mark, "Thug")
        assert (words in table.pat.get(card).text) == seen
    assert table.pat.post("mark/", mark="reveal", fighters="3").status_code == 403


def test_every_foes_numbers_open_and_close_at_once(skirmish):
    table = skirmish("therion", count=2)
    for opened in (True, False):
        table.gm.does("open/", opened=str(opened).lower())
        assert [f.opened for f in table.fighters.values()] == [True, True, opened, opened]


def test_an_effect_counts_in_the_odds_and_ends_on_time(skirmish):
    table = skirmish("therion", sheet={"agility": 2, "skills": {"Dodge": 2}}, opened=True)
    table.gm.edits("Mira", "effects", name="Blessing", rounds=2, to="Chance to hit", modifier=20)
    for chance in ("75%", "75%", "55%"):
        assert chance in table.pat.sees("odds/", **table.form("Mira", action="attack"))
        table.wait(3)
    assert table.pat.log().count("Blessing ends for Mira.") == 1


def test_an_effect_is_lifted_once(skirmish):
    table = skirmish("jorune")
    table.gm.edits("Mira", "effects", name="Dazzled")
    assert "Dazzled" in table.quin.sees("fighter/1/")
    statuses = [table.gm.post("fighter/1/lift/", effect="Dazzled").status_code for _ in range(2)]
    assert (statuses, table.fighter("Mira").effects) == ([204, 409], ())


def test_a_tie_is_won_one_place_at_a_time_from_the_next_round(skirmish):
    table = skirmish("stance")
    mira, tam, thug = (table.fighter(name).id for name in ("Mira", "Tam", "Thug"))
    assert "Win the tie" not in table.gm.sees(f"fighter/{mira}/edit/standing/")
    assert "Win the tie with Tam" in table.gm.sees(f"fighter/{thug}/edit/standing/")
    statuses = [table.gm.post(f"fighter/{thug}/tie/", rival=tam).status_code for _ in range(2)]
    assert statuses == [204, 409]
    assert table.pat.post(f"fighter/{tam}/tie/", rival=thug).status_code == 403
    assert table.wait(6) == ["Mira", "Tam", "Thug", "Mira", "Thug", "Tam"]


def test_only_a_tie_can_be_won(skirmish):
    table = skirmish("therion")
    mira, tam = table.fighter("Mira").id, table.fighter("Tam").id
    assert table.gm.post(f"fighter/{tam}/tie/", rival=mira).status_code == 409


def test_waves_arrive_on_their_round_or_on_a_tap(sit_down):
    table = sit_down("jorune")
    pat = table.seat("Pat")
    table.hero("Mira", pat)
    table.foe("Thug")
    table.foe("Archer", joins=2)
    table.foe("Chief", joins=None)
    table.start()
    assert table.wait(2) == ["Mira", "Thug"]
    assert table.awaited == ["Mira", "Thug", "Archer"]
    table.gm.marks("bring_in", "Chief")
    assert sorted(table.awaited) == ["Archer", "Chief", "Mira", "Thug"]
    assert pat.log()[-2:] == ["Archer joins the fight.", "Chief joins the fight."]


def test_a_latecomer_waits_for_the_next_round_once_declarations_are_out(skirmish):
    table = skirmish("jorune")
    table.pat.switches(real_dice="true")
    table.go_on()
    table.gm.does("add/", who=table.character("Wolf", is_foe=True).pk, count=1, side=1)
    assert (table.fighter("Wolf").presence, table.fighter("Wolf").joins) == ("waiting", 2)


def test_a_party_member_joins_once_and_is_held(skirmish):
    table = skirmish("therion")
    late = table.character("Ona")
    table.gm.does("add/", who=late.pk, count=3, side=0)
    assert table.gm.post("add/", who=late.pk, count=1, side=0).status_code == 422
    late.refresh_from_db()
    assert (len(table.fighters), late.held_by) == (4, table.encounter.pk)


def test_a_fight_with_someone_bleeding_ends_only_when_the_gm_insists(skirmish):
    table = skirmish("therion")
    table.gm.edits("Tam", "do-damage", damage=200)
    table.gm.does("truce/", called="true")
    assert "Tam is bleeding" in table.gm.post("end/").text
    late = table.form("Mira")
    table.gm.does("end/", regardless="true")
    assert "has ended" in table.pat.post("answer/", **late).text
    assert table.pat.log()[-2:] == ["Treatment stops Tam’s bleeding.", "The fight ends."]


@pytest.mark.parametrize(
    ("condition", "line", "lasting"),
    [
        ("doomed", "Tam dies.", "dead"),
        ("stunned", "Tam comes round, but is out of this fight.", "up"),
    ],
)
def test_a_fight_that_is_cut_short_tells_what_its_sheets_will_say(
    skirmish, condition, line, lasting
):
    table = skirmish("chimera")
    table.gm.edits("Tam", "state", condition=condition)
    table.gm.does("end/", regardless="true")
    assert table.pat.log()[-2:] == [line, "The fight ends."]
    assert Character.objects.get(name="Tam").state["condition"] == lasting


def test_the_tray_rolls_for_anyone_and_in_secret_for_the_gm_alone(skirmish):
    table = skirmish("therion")
    asked = table.form("Mira")
    table.pat.does("tray/", dice="2d6+100", purpose="climbing", secret="on")
    table.gm.does("tray/", dice="d20", purpose="listening", secret="on")
    rolled = re.fullmatch(r"Pat rolls 2d6\+100 for climbing: (\d+)\.", table.quin.log()[-1])
    assert 102 <= int(rolled[1]) <= 112
    assert "listening in secret" in table.gm.log()[-1]
    refused = table.pat.post("tray/", dice="lots", purpose="luck")
    assert (refused.status_code, 'value="luck"' in refused.text) == (422, True)
    assert table.form("Mira") == asked
