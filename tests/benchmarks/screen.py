"""A fight page's requests, straight on sockets: an HTTP client would cost more than the server."""

import asyncio
import re
import zlib
from secrets import token_hex

OPEN_PROMPTS = re.compile(rb'name="slots"\s+value="[^"]+"[^<]*<input [^>]*value="([\w ]+)"')


class Screen:
    def __init__(self, port, address, cookies):
        self.port, self.address, self.prompts = port, address, []
        self.headers = "Host: 127.0.0.1\r\nCookie: " + "; ".join(map("=".join, cookies.items()))
        self.csrf = cookies["csrftoken"]

    async def listen(self, path="stream/"):
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", self.port, limit=2**22
        )
        headers = "Accept: text/event-stream\r\nAccept-Encoding: gzip\r\nHX-Request: true"
        self.writer.write(self._request("GET", path, headers))
        self.unpacker = zlib.decompressobj(wbits=31)
        await asyncio.wait_for(self.reader.readuntil(b"\r\n\r\n"), 30)

    async def update(self):
        """Waits for the next change to the page."""
        message = b""
        while b"event:\n" not in message:
            size = int(await self.reader.readline(), 16)  # A message is one chunk.
            message = self.unpacker.decompress((await self.reader.readexactly(size + 2))[:-2])
        if b'id="desk"' in message:
            found = OPEN_PROMPTS.findall(message.replace(b"\ndata:", b" "))
            self.prompts = b" ".join(found).decode().split()

    async def answer(self, then=""):
        """Takes the defaults of all that the page asks."""
        await self.post("answer/", f"slots=a&a={'+'.join(self.prompts)}&then={then}")

    async def post(self, path, body):
        headers = (
            f"X-CSRFToken: {self.csrf}\r\nIdempotency-Key: {token_hex(16)}\r\nHX-Request: true\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}"
        )
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self._request("POST", path, headers) + body.encode())
        status = await reader.readline()
        writer.close()
        assert b" 204 " in status, status

    async def fetch_odds(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        path = f"odds/?slots=a&a={self.prompts[0]}"
        writer.write(self._request("GET", path, "Connection: close"))
        reply = await reader.read()
        writer.close()
        assert reply.startswith(b"HTTP/1.1 200 "), reply
        assert b"%" in reply or b"This blow cannot wound" in reply, reply

    def _request(self, method, path, headers):
        line = f"{method} {self.address}{path} HTTP/1.1"
        return f"{line}\r\n{self.headers}\r\n{headers}\r\n\r\n".encode()


async def open_screens(site, table):
    """The GM's and then each player's, with the fight already shown."""
    from tests.benchmarks.seeding import cookies_of

    screens = [Screen(site.port, table.address, cookies_of(m)) for m in (table.gm, *table.players)]
    for screen in screens:
        await screen.listen()
        await screen.update()
    return screens
