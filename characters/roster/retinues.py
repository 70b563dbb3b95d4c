"""Those who come with a boss. His sheet knows them by their names in the bestiary."""

from django.db.models import F

from characters.campaigns.models import folded
from characters.roster.models import Character


def retinue_of(foe: Character) -> dict[str, int]:
    """How many of which foes."""
    return foe.figures.get("retinue", {}) if foe.figures.get("boss") else {}


def follow_rename(follower: Character, old_name: str) -> None:
    """Unless another foe still answers to the old name."""
    foes = Character.with_deleted.filter(campaign=follower.campaign, is_foe=True)
    old = folded(old_name)
    if foes.filter(folded_name=old, deleted=None).exists():
        return
    for boss in foes.filter(figures__has_key="retinue"):
        named = boss.figures["retinue"].items()
        retinue = {follower.name if folded(name) == old else name: count for name, count in named}
        if retinue != boss.figures["retinue"]:
            figures = boss.figures | {"retinue": retinue}
            foes.filter(pk=boss.pk).update(figures=figures, revision=F("revision") + 1)
