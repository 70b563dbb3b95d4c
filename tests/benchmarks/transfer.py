"""Times import and export at a usual size and at ten times that.

python -m tests.benchmarks.transfer [SYSTEM]
"""

import os
import sys
import time
import tracemalloc

import django

USUAL_FOES, USUAL_ITEMS, USUAL_FIGHTS, ANSWERS_IN_A_FIGHT = 200, 150, 5, 30


def measure(what, size, work):
    """Memory is taken in a second run, since tracing it slows everything down."""
    from django.db import transaction

    with transaction.atomic():
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        transaction.set_rollback(True)
    began = time.process_time()
    result = work()
    print(f"{what:18}{size:>26}{time.process_time() - began:9.2f} s{peak / 1e6:9.1f} MB")
    return result


def spreadsheets(user, system, times):
    from combat.site.new_campaigns import create_campaign
    from combat.transfer.spreadsheets.plans import SPREADSHEET_FORMATS
    from combat.transfer.spreadsheets.workbook import workbook_of
    from tests.transfer.spreadsheets import carry_out

    source, target = (create_campaign(user, name, system).campaign for name in "AB")
    for key, rows in (("armoury", USUAL_ITEMS * times), ("bestiary", USUAL_FOES * times)):
        text = "Name,Kind\n" + "".join(f"Number {n},weapon\n" for n in range(rows))
        assert carry_out(source, key, text.encode()).saved
        size = f"{rows:,} rows"
        file = measure(
            f"{key} out", size, lambda key=key: workbook_of(SPREADSHEET_FORMATS[key](source))
        )
        plan = measure(f"{key} in", size, lambda k=key, f=file: carry_out(target, k, f.content))
        assert plan.tally["new"] == rows


def campaign(user, system, times):
    from characters.roster.characters import add_sample_party
    from combat.encounters.fight import directing
    from combat.encounters.fight.starting import start
    from combat.encounters.models import Step
    from combat.site.new_campaigns import create_campaign
    from combat.transfer.exporting import export_campaign
    from combat.transfer.importing import import_campaign
    from tests.transfer.saga import play, prepare

    gm = create_campaign(user, "Long", system)
    add_sample_party(gm.campaign)
    for number in range(USUAL_FIGHTS * times):
        gm.campaign.characters.update(state={})
        fight = start(gm, prepare(gm, f"Fight {number}").pk)
        play(gm, fight, ANSWERS_IN_A_FIGHT)
        directing.end(gm, fight.pk, regardless=True)
    size = f"{Step.objects.filter(encounter__campaign=gm.campaign).count():,} steps"
    file = measure("campaign out", size, lambda: export_campaign(gm.campaign))
    size = f"{len(file.content) / 1e6:.1f} MB of {file.suffix}"
    measure("campaign in", size, lambda: import_campaign(user, file.content))


def main(system="jorune"):
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": ""}
    django.setup()
    from django.core.management import call_command

    from characters.campaigns.models import User

    call_command("migrate", verbosity=0)
    user = User.objects.create(username="gm", name="GM")
    print(f"{'':44}{'processor':>11}{'peak':>12}")
    for part in (spreadsheets, campaign):
        for times in (1, 10):
            part(user, system, times)


if __name__ == "__main__":
    main(*sys.argv[1:])
