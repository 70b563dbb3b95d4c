"""The server's processor time for a tap, which a busy machine disturbs less than the clock.

It also measures what `site/handler.py` and `common/precompiled.py` gain over stock Django.
"""

import asyncio
import sys
import time

from tests.benchmarks.bench import TOUGH, middle, say, served
from tests.benchmarks.floor import floor_server
from tests.benchmarks.screen import Screen, open_screens

TURNS, ROUNDS = 200, 30
UNLIMITED = {"ROUNDKEEPER_REQUESTS_A_MINUTE": "1000000"}
STOCK = {
    "Django's own ASGI handler": (
        "from combat.site import handler; handler.PooledHandler = handler.ASGIHandler"
    ),
    "no precompiled queries": (
        "from characters.common import precompiled as module;"
        "module.precompiled = lambda build: lambda *ids, **options: list(build(*ids, **options))"
    ),
}


def milliseconds_used(process):
    """By all of its threads, even those that have ended. The clock is `clock_getcpuclockid`'s."""
    return time.clock_gettime(~process.pid << 3 | 2) * 1000


async def cost(process, tap, screens):
    """From the request until every screen has been sent the change."""
    before = milliseconds_used(process)
    async with asyncio.timeout(30):
        await asyncio.gather(tap, *(screen.update() for screen in screens))
    return milliseconds_used(process) - before


async def floor():
    with floor_server() as (port, process):
        screens = [Screen(port, "/", {"csrftoken": ""}) for _ in range(2)]
        for screen in screens:
            await screen.listen("stream")
        costs = [await cost(process, screens[0].post("tap", ""), screens) for _ in range(TURNS)]
        close(screens)
    return middle(costs)


async def turns(site, fighters=10):
    from tests.benchmarks.seeding import table_of

    table = table_of("therion", players=1, heroes=4, **TOUGH).begin(fighters - 4, **TOUGH)
    screens, costs = await open_screens(site, table), []
    for _ in range(TURNS):
        asked = next(screen for screen in screens if screen.prompts)
        costs.append(await cost(site.process, asked.answer(), screens))
    close(screens)
    return middle(costs)


async def rounds(site, players, fighters):
    """The GM's answer, which resolves it, in the first round of a Jorune fight."""
    from tests.benchmarks.seeding import table_of

    costs = []
    for _ in range(ROUNDS):
        table = table_of("jorune", players, heroes=5).begin(fighters - 5)
        for _ in table.players:
            table.play(1)
        screens = await open_screens(site, table)
        costs.append(await cost(site.process, screens[0].answer("run"), screens))
        assert table.loaded().entries, "The round was not resolved."
        close(screens)
    return middle(costs)


def close(screens):
    for screen in screens:
        screen.writer.close()


async def turns_with(site, patch):
    """The same server, started again after a line of Python."""
    site.stop()
    script = f"{patch}; from combat.site.cli import main; main()"
    site.command = lambda *arguments: [sys.executable, "-c", script, *arguments]
    site.start()
    return await turns(site)


async def measure(site):
    least, turn = await floor(), await turns(site)
    say("The floor", f"{least:5.2f} ms", "")
    for what, used in {
        "Passing a turn, 10 fighters": turn,
        "One turn among 100 fighters": await turns(site, 100),
        "A Jorune round of 12, GM and 5 players": await rounds(site, 5, 12),
        "A Jorune round of 100": await rounds(site, 1, 100),
    }.items():
        say(what, f"{used:5.2f} ms, {used / least:.1f}x the floor", "")
    for what, patch in STOCK.items():
        used = await turns_with(site, patch)
        say(f"Passing a turn with {what}", f"{used:5.2f} ms, {used - turn:+.2f}", "")


if __name__ == "__main__":
    with served(**UNLIMITED) as site:
        asyncio.run(measure(site))
