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


def test_a_new_side_that_is_named_again_is_the_same_side(skirmish):
    table = skirmish("therion")
    table.gm.does("add/", made_up="Wolf", count=1, new_side="Beasts")
    table.gm.undoes()
    table.gm.does("add/", made_up="Bear", count=1, new_side="beasts")
    table.encounter.refresh_from_db()
    assert table.encounter.sides == ["Party", "Foes", "Beasts"]
    assert table.fighter("Bear").side == 2


def test_a_latecomer_comes_only_under_conditions_that_are_listed(skirmish):
    table = skirmish("therion")

    def add(condition):
        address = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}/fighters"
        body = {"made_up": "Wolf", "conditions": [condition]}
        return table.gm.client.post(address, body, content_type="application/json")

    assert add("Misspelt").json()["field"] == "conditions"
    assert not kept(table, "Wolf")
    listed = next(iter(table.campaign.conditions.values())).name
    assert add(listed).status_code == 201
    assert table.fighter("Wolf").is_under(listed)
