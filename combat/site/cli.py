"""The `roundkeeper` command: Django's management entry."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

WITHOUT_DATA = {"odds", "forecast"}


def main() -> None:
    os.umask(0o077)  # The database and all else that a command writes is for its owner alone.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, piped output would be in a code page that lacks the QR code and most names.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        from importlib.metadata import version

        sys.stdout.write(f"Roundkeeper {version('roundkeeper')}\n")
        return
    if sys.argv[1:2] == ["createsuperuser"]:  # django.contrib.auth lists it.
        sys.exit("There is no superuser. “roundkeeper serve” prints a link that makes the owner.")
    if WITHOUT_DATA.intersection(sys.argv[1:2]):
        settings.configure()  # The site's own settings would make a data folder.
        load_command_class("combat.site", sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat.site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  # Django would only say that the command is unknown.
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Roundkeeper cannot start with these settings: {error}")
    execute_from_command_line()
