"""Routs, morale and brawls on the GM's pages."""

import pytest

from combat.encounters.fight import directing
from tests.rules.test_field import row

pytestmark = pytest.mark.django_db


def gang(sit_down, **entrance):
    table = sit_down("therion")
    table.pat = table.seat("Pat")
    table.hero("Mira", table.pat)
    table.foe("Guide", side=0)
    table.foe("Chief", leader=True)
    table.foe("Thug", count=2, **entrance)
    table.foe("Lurker", hidden=True)
    return table


def presences(table):
    return {name: f.presence for name, f in table.fighters.items() if f.presence != "present"}


@pytest.mark.parametrize(("flee", "presence"), [("true", "fled"), ("false", "yielded")])
def test_all_the_foes_in_sight_give_up_at_one_tap_which_can_be_undone(sit_down, flee, presence):
    table = gang(sit_down)
    table.start()
    assert table.pat.post("rout/", flee=flee).status_code == 403
    table.gm.does("rout/", flee=flee)
    assert presences(table) == dict.fromkeys(["Chief", "Thug 1", "Thug 2"], presence)
    table.gm.undoes()
    assert presences(table) == {}


def test_on_a_field_one_whom_the_gm_puts_to_flight_runs_for_the_exit(sit_down):
    table = gang(sit_down)
    table.encounter.field = row("Camp", ("Road", {"exit": True}))
    table.encounter.save()
    table.start()
    table.gm.marks("flee", "Chief")
    assert (presences(table), table.fighter("Chief").fleeing) == ({}, True)
    assert "Chief turns to run." in table.pat.log()


def test_one_who_is_cornered_is_gone_at_once_when_the_gm_puts_him_to_flight(sit_down):
    table = sit_down("wheel")
    table.hero("Mira", table.seat("Pat"))
    table.foe("Thug", count=2)
    table.encounter.field = row("Camp", ("Road", {"exit": True}))
    table.encounter.save()
    table.start()
    directing.correct(
        table.gm.member, table.encounter.pk, table.fighter("Thug 1").id, state={"cornered": True}
    )
    table.gm.marks("flee", "Thug 1")
    assert presences(table) == {"Thug 1": "fled"}


def test_the_gm_alone_is_asked_whether_they_break(sit_down):
    table = gang(sit_down, breaks="leader")
    table.start()
    table.gm.marks("yield", "Chief")
    table.wait()
    assert "Their leader is out of the fight. 2 may break." in table.gm.sees()
    assert "break" not in table.pat.sees()
    table.gm.answers("Thug 1", morale="yield")
    assert presences(table) == dict.fromkeys(["Chief", "Thug 1", "Thug 2"], "yielded")


def test_a_brawl_is_prepared_and_can_turn_deadly(sit_down):
    table = gang(sit_down)
    table.gm.post(f"{table.home}encounters/{table.encounter.pk}/brawl/", on="")
    table.start()
    assert table.loaded.fight.brawl
    table.gm.does("brawl/", called="false")
    assert not table.loaded.fight.brawl
    table.gm.does("brawl/", called="false")
    assert table.pat.log().count("Blows are no longer pulled.") == 1
