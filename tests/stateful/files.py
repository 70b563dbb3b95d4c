"""Whatever has been done to a campaign, it can be taken to another site."""

import json
from difflib import unified_diff
from itertools import islice

from django.db import transaction

from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign


def check_round_trip(table):
    file = export_campaign(table.campaign).content
    with transaction.atomic():
        again = export_campaign(import_campaign(table.gm.member.user, file).campaign).content
        transaction.set_rollback(True)
    assert json.loads(again) == json.loads(file), _differences(file, again)


def _differences(*files):
    texts = (json.dumps(json.loads(file), indent=1, sort_keys=True) for file in files)
    return "".join(islice(unified_diff(*(text.splitlines(True) for text in texts)), 60))
