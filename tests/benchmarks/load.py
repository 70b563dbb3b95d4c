"""One process serving 100 tables of 6 screens, each table acting every 5 seconds."""

import asyncio
import time
from itertools import chain
from random import Random

from tests.benchmarks.bench import TOUGH, memory_of, report, say, served
from tests.benchmarks.pages import floor
from tests.benchmarks.screen import open_screens

TABLES, ACTIONS, EVERY = 100, 12, 5


async def play(screens, offset):
    """Each action is timed until the last of the six screens has it. A missing one times out."""
    began, times = time.perf_counter() + offset, []
    for action in range(ACTIONS):
        await asyncio.sleep(began + action * EVERY - time.perf_counter())
        actor, sent = next(screen for screen in screens if screen.prompts), time.perf_counter()
        async with asyncio.timeout(30):
            await asyncio.gather(actor.answer(), *(screen.update() for screen in screens))
        times.append((time.perf_counter() - sent) * 1000)
        asked = next(screen for screen in screens if screen.prompts)
        await asked.fetch_odds()  # As his page would.
    return times


async def evening(site, tables):
    seated = [await open_screens(site, table) for table in tables]
    chance = Random(1)
    played = await asyncio.gather(*(play(screens, chance.random() * EVERY) for screens in seated))
    memory = memory_of(site)
    for screen in chain(*seated):
        screen.writer.close()
    return list(chain(*played)), memory


def main():
    with served() as site:
        from tests.benchmarks.seeding import table_of

        tables = [table_of("therion", 5, **TOUGH).begin(5, **TOUGH) for _ in range(TABLES)]
        least = floor()
        times, memory = asyncio.run(evening(site, tables))
        report(f"{len(times)} actions, each to all 6 of 600 screens", times, "p95 100 ms", least)
        say("Memory under that load", f"{memory:.0f} MiB", "200 MiB")


if __name__ == "__main__":
    main()
