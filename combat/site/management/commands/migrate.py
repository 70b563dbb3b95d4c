from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from combat.backups import releases, taking
from combat.site.management.failures import check_database, plainly

LOCK = int.from_bytes(b"rounds")


class Command(migrate.Command):
    """Django's own, but it refuses newer data and takes a backup first."""

    def handle(self, *args: Any, **options: Any) -> None:
        check_database()
        with plainly("use the database"), _one_at_a_time():
            releases.check_migrations(connection)
            only_looking = options["plan"] or options["check_unapplied"]
            if not only_looking and (options["app_label"] or releases.is_behind(connection)):
                self.back_up()
            super().handle(*args, **options)

    def back_up(self) -> None:
        if releases.is_ours(connection):
            with plainly("back up before migrating"):
                kept = taking.take_and_prune(taking.BEFORE_MIGRATION)
            self.stdout.write(f"Backed up to {kept} before migrating.")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several machines may start at once."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])
