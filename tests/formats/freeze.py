"""Freezes what this release stores and exports, in a new folder beside this file.

python -m tests.formats.freeze NAME
"""

import gzip
import json
import os
import sys
from pathlib import Path

import django


def play_saga(user, system):
    """Its running fight is left with powers, an effect and an action that redo can restore."""
    from combat.encounters.fight import conditions, directing, steps
    from combat.encounters.fight.standing import OneOff
    from combat.encounters.models import Entrant
    from tests.transfer.saga import play, saga

    gm = saga(user, system)
    bridge = gm.campaign.encounters.get(name="The bridge")
    foes = gm.campaign.characters.filter(is_foe=True).order_by("name")
    gifted = max(foes, key=lambda foe: sum(bool(item.as_power) for item in foe.sheet.carried))
    directing.add_fighters(gm, bridge.pk, [Entrant(character=gifted, side=1)])
    play(gm, bridge, 3)
    conditions.lay_one_off(gm, bridge.pk, 2, OneOff(name="Blessing", rounds=3))
    play(gm, bridge, 2)
    steps.undo(gm, bridge.pk)
    return gm.campaign


def main(name):
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    django.setup()
    from django.conf import settings
    from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
    from django.core.management import call_command
    from django.test import Client

    from characters.campaigns.models import User
    from combat.backups.taking import take
    from combat.rules.registry import SYSTEMS
    from combat.transfer.character import export_character
    from combat.transfer.exporting import export_campaign
    from tests.formats.readings import readings
    from tests.plumbing import PASSWORD

    folder = Path(__file__).parent / name
    folder.mkdir()

    def keep(file, content):
        (folder / f"{file}.gz").write_bytes(gzip.compress(content, mtime=0))

    call_command("migrate", verbosity=0)
    user = User(username="gwen", name="Gwen", is_owner=True)
    # Not by the quick hasher of the tests, which a real site does not know.
    user.password = make_password(PASSWORD, hasher=PBKDF2PasswordHasher())
    user.save()
    for system in SYSTEMS:
        campaign = play_saga(user, system)
        keep(f"{system}.json", export_campaign(campaign).content)
        hero = campaign.characters.get(player__name="Pat")
        keep(f"{system}.character", export_character(hero).content)
    take(backup := Path(settings.DATA_FOLDER, "backup.sqlite3"))
    keep(backup.name, backup.read_bytes())
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    text = json.dumps(readings(client), ensure_ascii=False, indent=1)
    (folder / "readings.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
