"""Starts the longest files first, so that no core is left to finish one alone."""

import json
import os
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

RECORD = Path(__file__).with_suffix(".json")
SHOWN = 10

_seconds = Counter()


def pytest_addoption(parser):
    parser.addoption("--record-durations", action="store_true", help=f"rewrite {RECORD.name}")


def pytest_xdist_auto_num_workers():
    """One to spare, since a test often waits for a server or a browser."""
    return min(os.cpu_count() + 1, 8)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    recorded = json.loads(RECORD.read_text())
    usual = mean(recorded.values())
    items.sort(key=lambda item: (-recorded.get(_file(item), usual), _file(item)))


def pytest_runtest_logreport(report):
    _seconds[_file(report)] += report.duration


def pytest_terminal_summary(terminalreporter, config):
    if config.option.durations is not None:
        terminalreporter.section(f"slowest {SHOWN} files")
        for name, seconds in _seconds.most_common(SHOWN):
            terminalreporter.line(f"{seconds:.1f}s {name}")
    if config.option.record_durations:
        rounded = {name: round(seconds, 1) for name, seconds in sorted(_seconds.items())}
        RECORD.write_text(json.dumps(rounded, indent=2) + "\n")


def _file(test):
    return test.nodeid.partition("::")[0]
