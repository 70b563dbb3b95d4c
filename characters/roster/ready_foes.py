"""What the system says of its own foes, which a campaign's bestiary knows by their names."""

from characters.roster.characters import split
from characters.roster.models import Character
from combat.rules.core.samples import Sample


def unchanged_sample(foe: Character) -> Sample | None:
    """The one whose figures and gear he still has."""
    system = foe.campaign.rules
    sample = system.samples.foe_named(foe.name)
    if sample and split(system, system.sheet(**sample.sheet)) == split(system, foe.sheet):
        return sample
    return None
