"""`python -m tests.benchmarks [NAME ...]` runs each benchmark in a process of its own."""

import subprocess
import sys

NAMES = [
    "taps",
    "motion",
    "cpu",
    "pages",
    "features",
    "load",
    "crowds",
    "odds",
    "forecasts",
    "wits",
    "bosses",
    "transfer",
    "recap",
    "faults",
]

for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
