"""Middleware: refuses floods and impossible ids, and puts trouble with the data into words."""

import re
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import DatabaseError
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponseBase

from characters.campaigns import tokens
from combat.site import errors

REMEMBERED = 10_000
_JOINING = re.compile(r"/(join/|welcome/|seat/$|api/join$|api/seat$)")


class Allowance:
    """So many a minute for each key. They can be spent at once, and come back steadily."""

    def __init__(self, each_minute: int) -> None:
        self.each_minute = each_minute
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = Lock()

    def spend(self, key: Hashable, now: float) -> bool:
        with self._lock:
            left, then = self._left.pop(key, (self.each_minute, now))
            left = min(self.each_minute, left + (now - then) * self.each_minute / 60)
            allowed = left >= 1
            self._left[key] = (left - 1 if allowed else left, now)
            if len(self._left) > REMEMBERED:
                self._left.popitem(last=False)
        return allowed


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.requests = Allowance(settings.REQUESTS_A_MINUTE)
        self.joins = Allowance(settings.JOINS_A_MINUTE)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            allowance, key = self.allowance_for(request)
        except DatabaseError as error:
            if explained := errors.explain(request, error):
                return explained
            raise
        if not allowance.spend(key, time.monotonic()):
            return errors.too_fast(request, allowance.each_minute)
        return self.get_response(request)

    def allowance_for(self, request: HttpRequest) -> tuple[Allowance, Hashable]:
        address = request.META["REMOTE_ADDR"]
        if _JOINING.match(request.path):
            return self.joins, address
        # The view would load the session anyway, so this costs no query.
        if user_id := request.session.get(SESSION_KEY):
            return self.requests, ("user", user_id)
        # Only a token that works counts as a person, or each made-up one would start afresh.
        secret = tokens.secret_in(request)
        if secret and (token := tokens.recognise(secret)):
            return self.requests, ("user", str(token.user_id))
        return self.requests, ("address", address)

    def process_view(
        self, request: HttpRequest, view: object, args: object, ids: dict[str, object]
    ) -> None:
        # Django lets an id that no column could hold through to SQLite, if it is a foreign key.
        if any(isinstance(id_, int) and id_ > BigIntegerField.MAX_BIGINT for id_ in ids.values()):
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return errors.explain(request, error)
