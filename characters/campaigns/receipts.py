"""The stored replies to requests that changed something, so that a repeat gets the same one.

A reply can hold a token, a link or a session's cookie. So it is encrypted, with a key that only
the same request can give again, and neither the database nor a backup can open it.
"""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

import msgspec
from django.db import connection
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from nacl.secret import SecretBox

LIFETIME = timedelta(days=1)

# Every tap runs these, and Django would take several times as long to build them.
_FIND = "SELECT reply FROM campaigns_receipt WHERE digest = %s AND made >= %s"
_EXPIRE = "DELETE FROM campaigns_receipt WHERE made < %s"
_CLAIM = (
    "INSERT INTO campaigns_receipt (digest, made, reply) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
)
_FILL = "UPDATE campaigns_receipt SET reply = %s WHERE digest = %s"


@dataclass(frozen=True)
class Ticket:
    """Finds one request's receipt, and opens it."""

    digest: str
    secret: bytes = field(repr=False)

    @staticmethod
    def of(parts: Iterable[str | bytes]) -> "Ticket":
        both = salted_hmac("receipt", msgspec.msgpack.encode([*parts]), algorithm="sha512").digest()
        return Ticket(both[:16].hex(), both[-SecretBox.KEY_SIZE :])


def claim(ticket: Ticket) -> bool:
    """False if there is a receipt already. Waits for any transaction that is writing it."""
    now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(_EXPIRE, [as_stored(now - LIFETIME)])
        cursor.execute(_CLAIM, [ticket.digest, as_stored(now), b""])
        return bool(cursor.rowcount)


def fill(ticket: Ticket, response: HttpResponse) -> None:
    """In the transaction that claimed the ticket."""
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    reply = (response.status_code, dict(response.headers), cookies, response.content)
    sealed = SecretBox(ticket.secret).encrypt(zlib.compress(msgspec.msgpack.encode(reply), 1))
    with connection.cursor() as cursor:
        cursor.execute(_FILL, [bytes(sealed), ticket.digest])


def reply_to(ticket: Ticket) -> HttpResponse | None:
    oldest = connection.ops.adapt_datetimefield_value(timezone.now() - LIFETIME)
    with connection.cursor() as cursor:
        cursor.execute(_FIND, [ticket.digest, oldest])
        kept = cursor.fetchone()
    if kept is None:
        return None
    opened = zlib.decompress(SecretBox(ticket.secret).decrypt(bytes(kept[0])))
    status, headers, cookies, content = msgspec.msgpack.decode(opened)
    kind = (
        partial(HttpResponseRedirect, headers["Location"])
        if "Location" in headers
        else HttpResponse
    )
    response = kind(content=content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
