"""Fills the columns for order and search, and marks each armoury's bare hands."""

from typing import Any

from django.db import migrations

from characters.equipment.models import innate_name
from combat.rules.registry import SYSTEMS


def fill(apps: Any, editor: Any) -> None:
    items = apps.get_model("equipment", "Item").objects.using(editor.connection.alias)
    for item in list(items.select_related("campaign")):
        first_as = item.earlier[0] if item.earlier else {"name": item.name, "kind": item.kind}
        item.stands_for = innate_name(SYSTEMS[item.campaign.system].sheet, first_as)
        item.save()


class Migration(migrations.Migration):
    dependencies = [("equipment", "0002_deleted_and_derived")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
