"""One process serving 100 tables of 6 screens, each table acting every 5 seconds."""

import asyncio
import re
import time
from itertools import chain
from random import Random

from tests.benchmarks.bench import memory_of, report, say, served
from tests.benchmarks.pages import floor

TABLES, ACTIONS, EVERY = 100, 12, 5
TOUGH = {"hit_points": 9999}
OPEN_PROMPT = re.compile(rb'name="slots" value="[^"]+"><input [^>]*value="(\w+)"')


class Screen:
    """A stream read straight from its socket: an HTTP client would cost more than the server."""

    def __init__(self, site, address, cookies):
        self.port, self.address, self.prompt = site.port, address, None
        self.headers = "Host: 127.0.0.1\r\nCookie: " + "; ".join(map("=".join, cookies.items()))
        self.csrf = cookies["csrftoken"]

    async def listen(self):
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", self.port, limit=2**20
        )
        self.writer.write(self._request("GET", "stream/", "Accept: text/event-stream"))
        await self.reader.readuntil(b"\r\n\r\n")
        await self.update()

    async def update(self):
        message = b""
        while b"<hx-partial" not in message:
            message = await self.reader.readuntil(b"\n\n")
        if b'id="desk"' in message:
            found = OPEN_PROMPT.search(message)
            self.prompt = found and found[1].decode()

    async def answer(self):
        body = f"slots=a&a={self.prompt}"
        headers = (
            f"X-CSRFToken: {self.csrf}\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: application/x-www-form-urlencoded"
        )
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self._request("POST", "answer/", headers) + body.encode())
        status = await reader.readline()
        writer.close()
        assert b" 204 " in status, status

    async def fetch_odds(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self._request("GET", f"odds/?slots=a&a={self.prompt}", "Connection: close"))
        reply = await reader.read()
        writer.close()
        assert b"%" in reply, reply

    def _request(self, method, path, headers):
        line = f"{method} {self.address}{path} HTTP/1.1"
        return f"{line}\r\n{self.headers}\r\n{headers}\r\n\r\n".encode()


async def play(screens, offset):
    """Each action is timed until the last of the six screens has it. A missing one times out."""
    began, times = time.perf_counter() + offset, []
    for action in range(ACTIONS):
        await asyncio.sleep(began + action * EVERY - time.perf_counter())
        actor, sent = next(screen for screen in screens if screen.prompt), time.perf_counter()
        async with asyncio.timeout(30):
            await asyncio.gather(actor.answer(), *(screen.update() for screen in screens))
        times.append((time.perf_counter() - sent) * 1000)
        await next(screen for screen in screens if screen.prompt).fetch_odds()  # As his page would.
    return times


async def evening(site, tables):
    for screens in tables:
        await asyncio.gather(*(screen.listen() for screen in screens))
    chance = Random(1)
    played = await asyncio.gather(*(play(screens, chance.random() * EVERY) for screens in tables))
    memory = memory_of(site)
    for screen in chain(*tables):
        screen.writer.close()
    return list(chain(*played)), memory


def main():
    with served() as site:
        from tests.benchmarks.seeding import cookies_of, table_of

        tables = []
        for _ in range(TABLES):
            table = table_of("therion", 5, **TOUGH).begin(5, **TOUGH)
            members = (table.gm, *table.players)
            tables.append([Screen(site, table.address, cookies_of(member)) for member in members])
        least = floor()
        times, memory = asyncio.run(evening(site, tables))
        report(f"{len(times)} actions, each to all 6 of 600 screens", times, "p95 100 ms", least)
        say("Memory under that load", f"{memory:.0f} MiB", "200 MiB")


if __name__ == "__main__":
    main()
