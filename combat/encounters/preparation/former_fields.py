"""The field that an encounter had before it was removed or replaced, which can be put back."""

from combat.encounters.models import Encounter, Entrant, FormerField
from combat.rules.field.ready_fields import ready_fields


def keep(encounter: Encounter) -> None:
    """Trying one ready field after another must not push out the one that the GM made."""
    if (field := encounter.battlefield) is None:
        return
    is_ready = not encounter.map_id and any(field == one.field for one in ready_fields().values())
    if is_ready and FormerField.objects.filter(encounter=encounter).exists():
        return
    entrants = Entrant.with_deleted.filter(encounter=encounter)
    kept = {name: getattr(encounter, name) for name in ("field", "starts", "map_id", "map_shown")}
    kept["places"] = {str(pk): place for pk, place in entrants.values_list("pk", "place")}
    FormerField.objects.update_or_create(encounter=encounter, defaults=kept)
