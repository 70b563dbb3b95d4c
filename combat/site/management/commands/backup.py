from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from combat.backups import releases, taking
from combat.site.management.failures import check_database, check_new, plainly


class Command(BaseCommand):
    help = "Copies every account, campaign and fight to one file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a new file; in the data folder unless given"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        check_database()
        with plainly("back up"):
            target = file or taking.new_path("backup")
            check_new(target)
            _check_data()
            taking.take(target)
        self.stdout.write(f"Backed up to {target}")


def _check_data() -> None:
    on_postgresql = connection.vendor == "postgresql"
    if not releases.is_ours(connection):
        place = "that database" if on_postgresql else settings.DATA_FOLDER
        raise CommandError(f"There is nothing to back up in {place}.")
    if on_postgresql:  # Its rows are read through the models that its migrations describe.
        releases.check_migrations(connection)
