"""A real server with data put straight into its database, and how figures are printed."""

import os
import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.plumbing.server import Site

TOUGH = {"hit_points": 9999}
"""A Therion sheet that lasts out any benchmark."""


@contextmanager
def served(**settings):
    """The site, with this process's Django set up on the same database."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), **settings)
        site.start()
        try:
            os.environ.update(site.environment, DJANGO_ALLOW_ASYNC_UNSAFE="true")
            import django

            django.setup()
            yield site
        finally:
            site.stop()


def memory_of(site):
    """Resident memory in MiB."""
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def middle(times):
    return statistics.median(times)


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def report(what, times, target, floor):
    """Times are in milliseconds. `floor` is the median of the floor taken in the same run."""
    figures = f"{middle(times):6.1f} ms, p95 {p95(times):6.1f}"
    print(f"{what:58} {figures}  floor {floor:4.1f} ms ({middle(times) / floor:4.1f}x)  {target}")


def say(what, figure, target):
    print(f"{what:58} {figure:44} {target}")
