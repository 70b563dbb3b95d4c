from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from combat.backups.restoring import restore
from combat.site.management.failures import check_connection, plainly


class Command(BaseCommand):
    help = "Replaces all the site's data with a backup, and keeps the old data as another."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        check_connection()
        with plainly("restore"):
            kept = restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The data that it replaced is in {kept}")
