import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from characters.campaigns.models import Campaign
from combat.data.whole_files import draft_of
from combat.site.management.failures import check_new, plainly
from combat.site.management.transfer import add_spreadsheet_options, check_data, the_one
from combat.transfer.character import export_character
from combat.transfer.exporting import export_campaign
from combat.transfer.files import Download
from combat.transfer.spreadsheets.plans import SPREADSHEET_FORMATS
from combat.transfer.spreadsheets.workbook import workbook_of


class Command(BaseCommand):
    help = "Writes a campaign or a character as JSON, or a bestiary or an armoury as XLSX."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", help="its name or number")
        parser.add_argument("file", nargs="?", help="a new file, or - for standard output")
        part = add_spreadsheet_options(parser)
        part.add_argument("--character", help="only this one, by name or number")

    def handle(self, *args: Any, campaign: str, file: str | None, **options: Any) -> None:
        with plainly("export"):
            check_data()
            download = _export(the_one(Campaign.objects.all(), campaign), options)
            if file == "-":
                sys.stdout.buffer.write(download.content)
                sys.stdout.buffer.flush()
                return
            target = Path(file or download.filename)
            check_new(target)
            with draft_of(target) as draft:
                draft.write_bytes(download.content)
        self.stdout.write(f"Exported to {target}")


def _export(campaign: Campaign, options: dict[str, Any]) -> Download:
    if options["spreadsheet_format"]:
        return workbook_of(SPREADSHEET_FORMATS[options["spreadsheet_format"]](campaign))
    if options["character"]:
        return export_character(the_one(campaign.characters.with_gear(), options["character"]))
    return export_campaign(campaign)
