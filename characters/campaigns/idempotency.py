"""Makes a request count once, however often it is sent.

A request that carries a key runs in one transaction, which also stores its reply. A repeat finds
that reply and never reaches the view. So a view needs no guard of its own. Only one that goes on
with slow work after its first write has anything to do: see `slow`.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse

from characters.campaigns import receipts
from characters.campaigns.receipts import Ticket

V = TypeVar("V", bound=Callable[..., Any])


class Repeated(Exception):
    """The same request has already counted."""


class Attempt(ExitStack):
    """One sending of a request. Leaving its block ends its transaction, if it has one."""

    ticket: Ticket | None = None
    """None if the request has no key."""
    is_open = False
    _unsent_begin = ""
    _claimed = False
    _wrote = False

    def open(self) -> None:
        """The transaction takes no lock until the view does something other than read."""
        with connection.execute_wrapper(self._hold_back_begin):
            self.enter_context(transaction.atomic())
        self.enter_context(connection.execute_wrapper(self._watch))
        self.is_open = True

    def claim(self) -> None:
        assert self.ticket
        self._claimed = True  # Already, since these statements pass through `_watch` too.
        try:
            if self._unsent_begin:
                connection.cursor().execute(self._unsent_begin)
                self._unsent_begin = ""
            if not receipts.claim(self.ticket):
                raise Repeated
        except Exception:
            self._claimed = False
            raise
        finally:
            self._wrote = False

    def finish(self, response: HttpResponse, next_ticket: Ticket) -> bool:
        """Whether it counted. A repeat that carries the reply's cookies has `next_ticket`."""
        assert self.ticket
        if response.status_code >= 400 or not self._wrote:
            transaction.set_rollback(True)
            return False
        receipts.fill(self.ticket, response)
        if next_ticket != self.ticket and receipts.claim(next_ticket):
            receipts.fill(next_ticket, response)
        return True

    def _hold_back_begin(self, execute: Callable[..., Any], sql: str, *rest: Any) -> None:
        """SQLite's BEGIN keeps out every other writer, in every campaign."""
        if sql.startswith("BEGIN"):
            self._unsent_begin = sql
        else:
            execute(sql, *rest)

    def _watch(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not (self._claimed or sql.startswith("SELECT")):
            self.claim()
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self._wrote = True
        return execute(sql, *rest)


def slow(view: V) -> V:
    """Each write is committed by itself, until the view calls `begin` after its slow work."""
    vars(view)["slow"] = True
    return view


def begin(request: HttpRequest) -> None:
    """All that a slow view writes from here on counts once. Call it outside any transaction."""
    attempt: Attempt = vars(request)["attempt"]
    if attempt.ticket is None:
        return
    attempt.open()
    try:
        attempt.claim()
    except Repeated:
        attempt.close()  # The view may have earlier work to clear away.
        attempt.is_open = False
        raise
