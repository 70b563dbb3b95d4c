"""The `roundkeeper` command: Django's management entry."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.umask(0o077)  # The database and all else that a command writes is for its owner alone.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
    execute_from_command_line()
