"""What the system says of its own foes, which a campaign's bestiary knows by their names."""

from characters.roster.characters import split
from characters.roster.models import Character
from combat.rules.core.samples import Sample


def retinue_of(foe: Character) -> dict[str, int]:
    """How many of which foes come with him, if he is one of the system's bosses."""
    sample = foe.campaign.rules.samples.foe_named(foe.name)
    return dict(sample.retinue) if sample and foe.figures.get("boss") else {}


def unchanged_sample(foe: Character) -> Sample | None:
    """The one whose figures and gear he still has."""
    system = foe.campaign.rules
    sample = system.samples.foe_named(foe.name)
    if sample and split(system, system.sheet(**sample.sheet)) == split(system, foe.sheet):
        return sample
    return None
