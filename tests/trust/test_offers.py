"""What a player is offered on a field follows only from what he can see."""

import pytest

from combat.rules.registry import SYSTEMS
from tests.trust.test_twins import Watcher, assert_alike, lay  # noqa: F401

FIELD = {
    "places": [{"name": "Bank"}, {"name": "Bridge", "room": 1}, {"name": "Ridge", "cover": True}],
    "ways": [{"between": ["Bank", "Bridge"]}, {"between": ["Bank", "Ridge"], "kind": "gap"}],
}


def on_the_field(table):
    table.encounter.field = FIELD
    table.encounter.save()
    return table


def offered(watcher):
    """By the foe's name and the offer's label, what stands in the way of the first such offer."""
    fight = watcher.person.get(watcher.api).json()
    names = {one["id"]: one["name"] for side in fight["sides"] for one in side["fighters"]}
    return {
        (names[foe], offer["label"]): offer["obstacle"]
        for group in fight["desk"]["prompts"][0]["offers"]
        for foe in group["foes"]
        for offer in reversed(group["offers"])
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_offers_tell_nothing_of_a_hidden_foe_or_of_a_foes_pace(lay, system):  # noqa: F811
    twins = [on_the_field(lay(system)) for _ in range(2)]
    twins[1].foe("Lurker", place="Bridge", hidden=True)
    for table, pace in zip(twins, (0, 6), strict=True):
        table.foe("Thug", {"pace": pace}, place="Ridge")
    one, other = map(Watcher, twins)
    assert_alike(one.glimpse(), other.glimpse())
    assert offered(other) == {
        ("Thug", "Charge"): "No way across",
        ("Thug", "Approach"): "No way across",
    }
    assert "1 step, across a gap" in other.person.sees()
    twins[1].gm.marks("reveal", "Lurker")
    assert offered(other)["Lurker", "Charge"] == ""


def test_with_no_field_nothing_is_offered_and_no_place_is_shown(lay):  # noqa: F811
    table = lay("therion")
    table.foe("Thug")
    watcher = Watcher(table)
    assert offered(watcher) == {}
    assert 'class="place"' not in watcher.person.sees()
