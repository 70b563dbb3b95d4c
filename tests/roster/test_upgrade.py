"""What the migrations make of the rows that the last release stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from characters.equipment.models import Item
from characters.roster.models import Character
from tests.encounters.tables import Table
from tests.roster.helpers import stored

pytestmark = pytest.mark.django_db


def fill(migration):
    import_module(f"characters.{migration}").fill(apps, SimpleNamespace(connection=connection))


def test_old_notes_become_the_gms_unless_they_came_with_the_ready_party():
    table = Table("therion")
    blurb = table.campaign.rules.samples.party[0].notes
    mira, ready = table.character("Mira", notes="Traître"), table.character("Ona", notes=blurb)
    Character.objects.update(search_text="", open_search_text="", sort_key="")
    fill("roster.migrations.0004_fill_derived")
    assert (stored(mira).notes, stored(mira).shared_notes) == ("Traître", "")
    assert (stored(ready).notes, stored(ready).shared_notes) == ("", blurb)
    assert list(Character.objects.matching("traitre")) == [mira]
    assert not Character.objects.matching_openly("traitre")


def test_bare_hands_that_were_renamed_are_recognised():
    table = Table("jorune")
    kick = table.campaign.items.get(name="Kick")
    Item.objects.filter(pk=kick.pk).update(name="Boot", earlier=[kick.definition])
    Item.objects.update(stands_for="")
    fill("equipment.migrations.0003_fill_derived")
    known = dict(Item.objects.innate().values_list("stands_for", "name"))
    assert known == {"Fist": "Fist", "Kick": "Boot", "Disarm": "Disarm"}
