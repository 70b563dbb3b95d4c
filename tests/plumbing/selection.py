"""Marks each test by what it uses, so that a run can choose among them."""

from fnmatch import fnmatch

BROWSERS = {"chromium", "firefox", "webkit"}

# Of the tests that drive a browser or start a server, a quick run keeps these.
QUICK_ENOUGH = [
    "api/test_live.py*",
    "browser/test_taps.py*",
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
# These make the same queries in every system, a great many times.
ALIKE_IN_EVERY_SYSTEM = ["*junk*", "trust/*"]
ONE_SYSTEM = "therion"


def pytest_itemcollected(item):
    uses = set(item.fixturenames)
    in_browser = bool(uses & BROWSERS)
    on_server = "sites" in uses
    # pytest-django refuses a query from any other test, and those of hosting choose their own.
    queries = on_server or "_django_db_helper" in uses or item.get_closest_marker("django_db")
    in_database = queries and not _is_among(item, ["hosting/*"])
    costly = (in_browser or on_server) and not _is_among(item, QUICK_ENOUGH)
    slow = costly or _is_among(item, SEARCHES)
    marks = {
        "browser": in_browser,
        "database": in_database,
        "postgresql": in_database and _gains_from_postgresql(item, in_browser),
        "quick": not slow,
    }
    for name, applies in marks.items():
        if applies:
            item.add_marker(name)


def _gains_from_postgresql(item, in_browser):
    if in_browser:
        return _is_among(item, LIVE_UPDATES)
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    is_repeat = parameters.get("system", ONE_SYSTEM) != ONE_SYSTEM
    return not (is_repeat and _is_among(item, ALIKE_IN_EVERY_SYSTEM))


def _is_among(item, patterns):
    return any(fnmatch(item.nodeid, f"tests/{pattern}") for pattern in patterns)
