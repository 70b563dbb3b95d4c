"""Whatever a page does, a script can. A new page needs its line in counterparts.py."""

from collections import Counter

from django.urls import URLResolver, get_resolver

from combat.site.api.root import api
from tests.api.counterparts import OPERATIONS, REASONS


def pages(patterns, namespace=""):
    """Each name with its view."""
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from pages(
                each.url_patterns, f"{each.namespace}:" if each.namespace else namespace
            )
        elif not str(each.pattern).lstrip("^").startswith("api/"):
            yield f"{namespace}{each.name}", each.callback


def named_in(table):
    return {name for names in table.values() for name in names.split()}


def access_by_operation():
    paths = api.get_openapi_schema()["paths"].values()
    return {each["operationId"]: each["x-access"] for path in paths for each in path.values()}


def test_every_page_has_an_operation_or_a_reason():
    names = Counter(name for name, _ in pages(get_resolver().url_patterns))
    assert set(names) == named_in(OPERATIONS) | named_in(REASONS)
    assert [name for name, uses in names.items() if uses > 1] == []


def test_every_operation_named_exists():
    assert OPERATIONS.keys() - access_by_operation().keys() == set()


def test_what_a_page_lets_a_player_do_his_script_can():
    views, access = dict(pages(get_resolver().url_patterns)), access_by_operation()
    open_to_players = {name: ids for name, ids in OPERATIONS.items() if access[name] != "gms"}
    theirs = {name for name in named_in(OPERATIONS) if views[name].access == "members"}
    # These two share the party's views, and turn a player away themselves.
    assert theirs - named_in(open_to_players) == {"roster:bestiary", "roster:new_foe"}
