import pytest

from characters.roster.models import Character

WOUNDS = {
    "jorune": {"wounds": [{"location": "left_arm", "severity": "minor"}]},
    "wheel": {"lost": 12},
    "stance": {"wounds": {"left_arm": 2}},
    "chimera": {"wounds": [1, 2]},
    "therion": {"lost": 5},
}
with_known_wounds = pytest.mark.parametrize("campaign", WOUNDS, indirect=True)


def only(system):
    return pytest.mark.parametrize("campaign", [system], indirect=True)


def stored(character):
    return Character.objects.with_gear().get(pk=character.pk)


def wound(character):
    character.state = WOUNDS.get(character.campaign.system, {})
    character.save(update_fields=["state"])
