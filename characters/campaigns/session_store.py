"""Django's sessions in the database, with a precompiled query for the one that is in use."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from characters.common.precompiled import precompiled


@precompiled
def _stored(key: str | None) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    """Its name salts each session's signature, so it must stay the same as Django's."""

    def load(self) -> dict[str, Any]:
        for stored in _stored(self.session_key):
            if stored.expire_date > timezone.now():
                session: dict[str, Any] = self.decode(stored.session_data)
                return session
        return super().load()
