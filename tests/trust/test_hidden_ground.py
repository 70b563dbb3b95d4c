"""As a fight is played on a field, its hidden places and fighters show in nothing."""

import pytest

from combat.rules.registry import SYSTEMS
from tests.encounters.tables import Person
from tests.trust.prying import arguments_at, everything, routes, without_ids
from tests.trust.test_twins import Watcher, assert_alike, lay  # noqa: F401 - a fixture

PLACES = [{"name": "Bank"}, {"name": "Bridge", "room": 1}, {"name": "Ridge", "cover": True}]
WAYS = [{"between": ["Bank", "Bridge"]}, {"between": ["Bridge", "Ridge"]}]
# It comes first, is the only exit and is a short cut, so that it would show wherever it could.
CAVE = {"name": "Zcave", "hidden": True, "exit": True}
TUNNEL = [{"between": ["Zcave", "Bank"], "behind": True}, {"between": ["Zcave", "Ridge"]}]


def on_a_field(table, *, secrets):
    places, ways = ([CAVE, *PLACES], TUNNEL + WAYS) if secrets else (PLACES, WAYS)
    table.encounter.field = {"places": places, "ways": ways}
    table.encounter.save()
    table.encounter.entrants.update(place="Bank")
    if secrets:
        table.foe("Lurker", hidden=True, place="Bridge")
    table.foe("Thug", place="Ridge")
    return table


def change(table, place, /, **changes):
    path = f"place/?name={place}"
    table.gm.does(path, **table.gm.filled_in(path, changes))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_cave_and_a_lurker_who_takes_the_only_room_are_there_or_not(lay, system):  # noqa: F811
    twins = _, ambush = [on_a_field(lay(system), secrets=secrets) for secrets in (False, True)]
    one, other = map(Watcher, twins)
    while ambush.round < 2:
        assert_alike(
            *(w.glimpse() | {"api": without_ids(w.person.sees(w.api))} for w in (one, other))
        )
        for table in twins:
            table.gm.does("answer/", then=["defaults", "run"])
    assert (ambush.fighter("Mira").place, ambush.fighter("Thug").place) != ("Bank", "Ridge")
    assert_alike(one.review(), other.review())


def test_nothing_is_pushed_or_found_of_what_the_gm_does_on_hidden_ground(lay):  # noqa: F811
    table = on_a_field(lay("therion"), secrets=True)
    watcher, gm = Watcher(table), table.gm
    watcher.glimpse()
    own, lurker = gm.listens(), table.fighter("Lurker").id
    for secret in [
        lambda: gm.does("move/", fighters=lurker, place="Zcave"),
        lambda: change(table, "Zcave", name="Zlair", rough="on", **{"way.Bridge": "door"}),
        gm.undoes,
        gm.redoes,
        lambda: gm.does("move/", fighters=lurker, place="Bank"),
    ]:
        own.news()
        secret()
        assert own.news()
        assert [ear.news() for ear in watcher.ears.values()] == ["", "", ""]

    arguments = arguments_at(table, table.share_screen())
    near = [route for route in routes() if "fight" in route or "screen" in route]

    def finds_it(person):
        texts = (text for _, _, text in everything(person, arguments, near))
        return any("Zlair" in text or "Zcave" in text for text in texts)

    assert finds_it(gm)
    assert not finds_it(table.pat)
    assert not finds_it(Person(table))
    change(table, "Zlair", hidden="")
    assert "Zlair" in watcher.ears["pushed"].news()
