"""Makes a request count once, however often it is sent.

A request that carries a key runs in one transaction, which also stores its reply. A repeat finds
that reply and never reaches the view. So a view needs no guard of its own. Only one that is too
slow to keep other writers waiting has anything to do: see `slow`.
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
    """One sending of a request. Leaving its block ends its transaction, if that has begun."""

    ticket: Ticket | None = None
    """None if the request has no key."""
    begun = False
    wrote = False

    def begin(self) -> None:
        if self.ticket is None or self.begun:
            return
        with ExitStack() as claiming:
            claiming.enter_context(transaction.atomic())
            if not receipts.claim(self.ticket):
                raise Repeated
            self.push(claiming.pop_all())
        self.enter_context(connection.execute_wrapper(self._watch))
        self.begun = True

    def finish(self, response: HttpResponse, next_ticket: Ticket) -> None:
        """`next_ticket` is that of a repeat which carries the cookies that the reply sets."""
        assert self.ticket
        if response.status_code >= 400 or not self.wrote:
            transaction.set_rollback(True)
            return
        receipts.fill(self.ticket, response)
        if next_ticket != self.ticket and receipts.claim(next_ticket):
            receipts.fill(next_ticket, response)

    def _watch(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.wrote = True
        return execute(sql, *rest)


def slow(view: V) -> V:
    """The view starts with no transaction. It calls `begin` once its slow work is done."""
    vars(view)["slow"] = True
    return view


def begin(request: HttpRequest) -> None:
    """All that a slow view writes from here on counts once. Call it outside any transaction."""
    attempt: Attempt = vars(request)["attempt"]
    attempt.begin()
