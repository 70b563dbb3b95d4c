"""Forecasts: in one process, by the command, and beside a live fight on a real server."""

import json
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, cycle, islice, product
from math import dist
from threading import Event
from time import perf_counter, process_time, sleep

from combat.rules.field.placing import Band, Occupancy
from combat.rules.field.ready_fields import ready_fields
from combat.rules.forecast.simulate import play
from combat.rules.queries.answers import answer_forecasts, asked
from combat.rules.registry import SYSTEMS
from tests.benchmarks.bench import TOUGH, memory_of, middle, say, served
from tests.benchmarks.pages import client_for

TURNS = 150


def played(system, sides, fights, field=None):
    """Rounds, fights and undecided ones, and the seconds of processor that they took."""
    setup = asked({"system": system.key, "sides": sides, "field": field}).setup
    began = process_time()
    tally = play(type(system), setup, 1, fights, range(0, fights, setup.chunk))
    rounds = sum(length * count for length, count in tally.rounds.items())
    return rounds, tally.undecided, process_time() - began


def mirrored(system, each):
    side = list(islice(cycle(system.samples.sides()["Party"]), each))
    return {"One": side, "Other": side}


def in_one_process(system):
    rounds, _, seconds = played(system, mirrored(system, 4), 2000)
    say(f"{system.key}: 4 against 4", f"{rounds / seconds:,.0f} rounds a second", "10,000")
    _, undecided, spent = played(system, system.samples.sides(), 2000)
    figures = f"{2000 / spent:,.0f} fights a second, {undecided / 2000:.1%} undecided"
    say("  the sample encounter", figures, "1,000, under 5%")
    growth = []
    for each in (20, 100):
        more_rounds, _, more_seconds = played(system, mirrored(system, each), 4000 // each)
        growth.append(f"{(more_seconds / more_rounds / each) / (seconds / rounds / 4):.2f}x")
    say("  cost of a fighter's round among 40, and among 200", ", ".join(growth), "near 1x")


def on_a_grid(system, each):
    """Microseconds for a fighter's round, with the sides at the two ends of 16 places."""
    squares = list(product(range(4), repeat=2))
    places = [{"name": f"{x}{y}", "cover": x == y} for x, y in squares]
    joined = [(a, b) for a, b in combinations(squares, 2) if dist(a, b) == 1]
    ways = [{"between": [f"{x}{y}" for x, y in pair]} for pair in joined]
    sides = {
        name: [entry | {"place": f"{x}{n % 4}"} for n, entry in enumerate(side)]
        for x, (name, side) in zip((0, 3), mirrored(system, each).items(), strict=True)
    }
    rounds, _, seconds = played(system, sides, 1000 // each, {"places": places, "ways": ways})
    return 1e6 * seconds / rounds / (2 * each)


def on_fields(system):
    rates = []
    for ready in ready_fields().values():
        taken = Occupancy(ready.field)
        sides = {
            name: [entry | {"place": taken.take_near(start, Band(n, 1))} for entry in side]
            for n, (start, (name, side)) in enumerate(
                zip(ready.starts, mirrored(system, 4).items(), strict=False)
            )
        }
        rounds, _, seconds = played(system, sides, 200, ready.field.model_dump())
        rates.append(rounds / seconds)
    say("  on each ready field", f"{min(rates):,.0f} to {max(rates):,.0f} rounds a second", "7,000")
    growth = on_a_grid(system, 100) / on_a_grid(system, 8)
    say("  on 16 places, a fighter's round among 200 against 16", f"{growth:.2f}x", "near 1x")


def at_ten_times(system):
    """Memory is taken in a second run, since tracing it slows everything down."""
    for fights in (1000, 10_000):
        question = {"system": system.key, "fights": fights, "sides": system.samples.sides()}
        text, began = json.dumps(question).encode(), process_time()
        answer_forecasts(text)
        seconds = process_time() - began
        tracemalloc.start()
        answer_forecasts(text)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        say(f"{system.key}: {fights:,} fights", f"{seconds:.2f} s, {peak:.1f} MB", "linear")


def by_the_command(system):
    question = {"system": system.key, "fights": 4000, "sides": system.samples.sides()}
    rates = []
    for jobs in "12":
        began = perf_counter()
        command = [sys.executable, "manage.py", "forecast", "-", "--jobs", jobs]
        subprocess.run(
            command, input=json.dumps(question).encode(), capture_output=True, check=True
        )
        rates.append(question["fights"] / (perf_counter() - began))
    figures = f"{rates[0]:,.0f} and {rates[1]:,.0f} fights a second ({rates[1] / rates[0]:.2f}x)"
    say("  the command, start and all, with 1 and 2 jobs", figures, "near 2x")


def turn_times(client, table):
    """From sending an answer until the server has stored it, pushed it and replied."""
    times = []
    for _ in range(TURNS):
        prompt = table.loaded().record.prompts[0]
        sleep(0.02)
        began = perf_counter()
        reply = client.post(f"{table.address}answer/", data={"slots": "a", "a": prompt.id})
        times.append(1000 * (perf_counter() - began))
        assert reply.is_success
    return times


def keep_forecasting(client, address, enough):
    batch = {}
    while not enough.is_set():
        unfinished = batch.get("played") != batch.get("total")
        batch = client.post(
            address, data={"tallies": batch["tallies"] if unfinished else ""}
        ).json()


def on_a_server(site):
    from tests.benchmarks.seeding import table_of

    live = table_of("therion", players=1, heroes=4, **TOUGH).begin(6, **TOUGH)
    other = table_of("jorune", players=0, heroes=4).begin(6)
    address = f"/c/{other.gm.campaign_id}/lab/forecast/{other.fight.pk}/"
    with client_for(site, live.gm) as playing, client_for(site, other.gm) as forecasting:
        alone = middle(turn_times(playing, live))
        for what in ("with no worker running", "with one ready"):
            began = perf_counter()
            forecasting.get(address)
            assert forecasting.post(address).json()["played"]
            say(f"Page and first estimate, {what}", f"{perf_counter() - began:.2f} s", "0.5 s")
        enough = Event()
        with ThreadPoolExecutor() as threads:
            forecast = threads.submit(keep_forecasting, forecasting, address, enough)
            try:
                beside = middle(turn_times(playing, live))
            finally:
                enough.set()
        forecast.result()
    figures = f"{beside:.1f} ms, {alone:.1f} ms alone ({beside / alone:.2f}x)"
    say("A live turn while a forecast runs", figures, "1.5x")
    say("The server's own memory afterwards", f"{memory_of(site):.0f} MiB", "")


def main():
    for system in SYSTEMS.values():
        in_one_process(system)
        on_fields(system)
        by_the_command(system)
    at_ten_times(SYSTEMS["therion"])
    with served() as site:
        on_a_server(site)


if __name__ == "__main__":
    main()
