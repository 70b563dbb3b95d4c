import re
from fnmatch import fnmatch
from pathlib import Path

from tests.plumbing.selection import LIVE_UPDATES, QUICK_ENOUGH, STORING

TESTS = Path(__file__).parents[1]


def test_no_renaming_has_dropped_a_chosen_test_from_its_run():
    names = [
        f"{path.relative_to(TESTS).as_posix()}::{name}"
        for path in TESTS.rglob("test_*.py")
        for name in re.findall(r"def (test_\w+)", path.read_text(encoding="utf-8"))
    ]
    for pattern in [*LIVE_UPDATES, *QUICK_ENOUGH, *STORING]:
        assert any(fnmatch(name, pattern) for name in names), pattern
