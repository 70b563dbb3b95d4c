import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from characters.campaigns.models import Campaign, User, folded
from combat.rules.queries.json_input import printable
from combat.site.management.failures import plainly
from combat.site.management.spreadsheet_options import ADVICE, KEYS, add_layout_options
from combat.site.management.transfer import add_spreadsheet_options, check_data, the_one
from combat.transfer.character import import_character
from combat.transfer.files import MB, BadFile, too_large
from combat.transfer.importing import import_campaign
from combat.transfer.spreadsheets import plans
from combat.transfer.spreadsheets.named_choices import choices_named
from combat.transfer.spreadsheets.opening import tables_in
from combat.transfer.spreadsheets.tables import LARGEST_UNPACKED

LARGEST = 4000 * MB


class Command(BaseCommand):
    help = "Makes a campaign from a file, or adds a character, a bestiary or an armoury to one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file, or - for standard input")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--gm", help="the username of the new campaign’s GM; else the owner")
        where.add_argument("--into", metavar="CAMPAIGN", help="its name or number")
        add_spreadsheet_options(parser)
        parser.add_argument("--preview", action="store_true", help="only say what would change")
        add_layout_options(parser)

    def handle(self, *args: Any, file: str, into: str | None, **options: Any) -> None:
        if options["spreadsheet_format"] and not into:
            raise CommandError("Name the campaign with --into.")
        if options["preview"] and not options["spreadsheet_format"]:
            raise CommandError("Only --bestiary and --armoury have a preview.")
        if not options["spreadsheet_format"] and any(options[key] is not None for key in KEYS):
            raise CommandError("Only --bestiary and --armoury have columns, rows and worksheets.")
        try:
            with plainly("import"):
                check_data()
                self.take_in(file, the_one(Campaign.objects.all(), into) if into else None, options)
        except BadFile as error:
            raise CommandError(printable(f"{error} Nothing was imported.")) from error

    def take_in(self, file: str, campaign: Campaign | None, options: dict[str, Any]) -> None:
        data = _read(file, LARGEST_UNPACKED if campaign else LARGEST)
        if campaign is None:
            gm = import_campaign(_account(options["gm"]), data, LARGEST)
            self.say(f"Imported {gm.campaign} as campaign {gm.campaign_id}.")
        elif not options["spreadsheet_format"]:
            self.say(f"Imported {import_character(campaign, data)} into {campaign}.")
        else:
            key, tables = options["spreadsheet_format"], tables_in(data)
            choices = choices_named(options, plans.SPREADSHEET_FORMATS[key](campaign), tables)
            take = plans.preview if options["preview"] else plans.carry_out
            self.report(take(campaign, key, plans.Spreadsheet(tables, choices)))

    def report(self, plan: plans.Plan) -> None:
        for remark in _remarks(plan):
            self.stderr.write(printable(remark))
        if plan.faults:
            faults = [printable(str(fault)) for fault in plan.faults]
            advice = dict.fromkeys(ADVICE[f.remedy] for f in plan.faults if f.remedy or f.row)
            raise CommandError("\n".join(["Nothing was imported.", *faults, *advice]))
        for change in plan.to_save:
            self.say(f"{change.verdict.capitalize()}: {change.name}")
            for title, old, new in change.differences:
                self.say(f"  {title}: {f'{old} → ' if old else ''}{new or '(empty)'}")
        self.say(f"{'Imported' if plan.saved else 'Would import'}: {plan.summary}.")

    def say(self, line: str) -> None:
        self.stdout.write(printable(line))


def _remarks(plan: plans.Plan) -> Iterator[str]:
    if plan.doubt:
        yield plan.doubt
    for source in plan.sources:
        if source.is_guessed:
            yield f"“{source.label}” is read as {source.field}. --column or --leave-out changes it."
    yield from (f"Left out: {ignored}." for ignored in plan.ignored)
    if any(source.is_left_out and not source.is_chosen for source in plan.sources):
        yield "To read a column that is left out, give --column HEADING=FIELD."
    if any(not each.is_wanted and each.choices.wanted is None for each in plan.matchings):
        yield "To read a worksheet that is left out, give --worksheet TITLE."


def _read(file: str, largest: int) -> bytes:
    if file != "-" and Path(file).stat().st_size > largest:
        raise too_large(largest)
    return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()


def _account(username: str | None) -> User:
    wanted = {"username": folded(username)} if username else {"is_owner": True}
    user = User.objects.filter(**wanted).first()
    if user is None or user.is_guest:
        if username:
            raise CommandError(f"No GM has the username “{username}”.")
        raise CommandError("The site has no owner yet. Run “roundkeeper serve” and open its link.")
    return user
