"""What the `export` and `import` commands share."""

from argparse import ArgumentParser
from typing import Any, TypeVar

from django.core.management import CommandError
from django.db import connection
from django.db.models import QuerySet

from characters.campaigns.models import Campaign, folded
from characters.roster.models import Character
from combat.backups import releases
from combat.rules.queries.json_input import printable
from combat.site.management.failures import check_database
from combat.transfer.spreadsheets.plans import SPREADSHEET_FORMATS

NamedT = TypeVar("NamedT", Campaign, Character)


def add_spreadsheet_options(parser: ArgumentParser) -> Any:
    """Returns their group, of which one option at most can be given."""
    group = parser.add_mutually_exclusive_group()
    for key in SPREADSHEET_FORMATS:
        about = f"the {key}, as a spreadsheet"
        group.add_argument(
            f"--{key}", dest="spreadsheet_format", action="store_const", const=key, help=about
        )
    return group


def check_data() -> None:
    check_database()
    releases.check_migrations(connection)
    if releases.is_behind(connection):
        raise CommandError("The data is not ready for this release. Run “roundkeeper serve” once.")


def the_one(rows: QuerySet[NamedT], wanted: str) -> NamedT:
    names: dict[int, str] = dict(rows.values_list("pk", "name"))
    found = [pk for pk in names if str(pk) == wanted]
    found = found or [pk for pk, name in names.items() if folded(name) == folded(wanted)]
    if len(found) != 1:
        fault = "Several are called" if found else "There is none called"
        choices: list[str] = [printable(f"{pk:>6}  {names[pk]}") for pk in found or names]
        raise CommandError("\n".join([f"{fault} “{wanted}”. Choose by number:", *choices]))
    return rows.get(pk=found[0])
