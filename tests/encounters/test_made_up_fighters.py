"""The GM makes up a fighter while a fight is on."""

import pytest

from combat.rules.registry import SYSTEMS


def kept(table, name):
    return table.campaign.characters.filter(is_foe=True, name=name).count()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_name_is_enough_and_undo_takes_him_out_of_the_fight(skirmish, system):
    table = skirmish(system)
    before = len(table.fighters)
    table.gm.does("add/", made_up="Innkeeper", count=2)
    assert {table.fighter(f"Innkeeper {n}").side for n in (1, 2)} == {table.fighter("Thug").side}
    assert kept(table, "Innkeeper") == 1
    table.gm.undoes()
    assert len(table.fighters) == before


def test_one_who_is_hidden_stays_a_secret(skirmish):
    table = skirmish("therion")
    table.gm.does("add/", made_up="<b>Zspy", count=1, hidden="on")
    assert "&lt;b&gt;Zspy" in table.gm.get("").text
    assert "<b>Zspy" not in table.gm.get("").text
    assert "Zspy" not in table.pat.sees()


def test_a_refusal_keeps_what_was_typed_and_stores_nobody(skirmish):
    table = skirmish("therion")
    for name, count, reason in [
        ("", 1, "Choose someone"),
        ("THUG", 1, "in the bestiary already"),
        ("x" * 61, 1, "at most 60"),
        ("Mob", 200, "200"),
    ]:
        reply = table.gm.post("add/", made_up=name, count=count)
        assert reply.status_code == 422
        assert reason in reply.text
        assert name in reply.text
        assert not kept(table, name)
