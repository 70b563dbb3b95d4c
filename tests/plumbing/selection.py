"""Marks each test by what it uses, so that a run can choose among them."""

from fnmatch import fnmatch

from combat.rules.registry import SYSTEMS

BROWSERS = {"chromium", "firefox", "webkit"}

# Of the tests that drive a browser or start a server, a quick run keeps these.
QUICK_ENOUGH = [
    "api/test_live.py*",
    "browser/test_whole_fights.py::test_jorune*",
    "site/test_serve.py*",
]
SEARCHES = ["api/test_junk.py::test_schemathesis*"]

# A browser shows something of the database only where a page is updated live.
LIVE_UPDATES = [
    "browser/test_gms_tools.py::test_the_shared_screen*",
    "browser/test_interruptions.py::test_a_phone_that_sleeps*",
    "browser/test_interruptions.py::test_a_restart*",
    "browser/test_whole_fights.py::test_therion*",
]
# These do much the same in every system, a great many times.
ALIKE_IN_EVERY_SYSTEM = ["*junk*", "stateful/*", "trust/test_markers.py*"]
# Systems differ to a database only in the JSON that they store, which these put in and take out.
STORING = ["equipment/*", "transfer/test_campaigns.py*"]
# These try what is decided before or after any query.
ABOVE_THE_DATABASE = [
    *SEARCHES,
    "formats/test_frozen.py::test_an_e*",
    "lab/test_forecast_pages.py*",
    "site/test_limits.py*",
    "transfer/test_cells.py*",
    "transfer/test_matching.py*",
    "trust/test_markers.py*",
    "trust/test_twins.py*",
]
OTHER_SYSTEMS = [key for key in SYSTEMS if key != "therion"]


def pytest_itemcollected(item):
    uses = set(item.fixturenames)
    in_browser = bool(uses & BROWSERS)
    on_server = "sites" in uses
    # pytest-django refuses a query from any other test, and those of hosting choose their own.
    queries = on_server or "_django_db_helper" in uses or item.get_closest_marker("django_db")
    in_database = queries and not _is_among(item, ["hosting/*"])
    costly = (in_browser or on_server) and not _is_among(item, QUICK_ENOUGH)
    is_repeat = _in_another_system(item) and _is_among(item, ALIKE_IN_EVERY_SYSTEM)
    marks = {
        "browser": in_browser,
        "database": in_database,
        "postgresql": in_database and _gains_from_postgresql(item, in_browser),
        "quick": not (costly or is_repeat or _is_among(item, SEARCHES)),
    }
    for name, applies in marks.items():
        if applies:
            item.add_marker(name)


def _gains_from_postgresql(item, in_browser):
    if in_browser:
        return _is_among(item, LIVE_UPDATES)
    if _in_another_system(item):
        return _is_among(item, STORING)
    return not _is_among(item, ABOVE_THE_DATABASE)


def _in_another_system(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else []
    return any(value in OTHER_SYSTEMS for value in parameters if isinstance(value, str))


def _is_among(item, patterns):
    return any(fnmatch(item.nodeid, f"tests/{pattern}") for pattern in patterns)
