"""Fills the columns for order and search, and shares the notes that no GM wrote.

Nothing says who wrote a character's other notes, so they all become the GMs' own.
"""

from typing import Any

from django.db import migrations

from combat.rules.registry import SYSTEMS


def fill(apps: Any, editor: Any) -> None:
    characters = apps.get_model("roster", "Character").objects.using(editor.connection.alias)
    for character in list(characters.select_related("campaign")):
        ready_made = {sample.notes for sample in SYSTEMS[character.campaign.system].samples.party}
        if character.notes in ready_made and not character.is_foe:
            character.notes, character.shared_notes = "", character.notes
        character.save()


class Migration(migrations.Migration):
    dependencies = [("roster", "0003_notes_edits_and_incidents")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
