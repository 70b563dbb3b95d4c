"""What a player has tried in his own words, as the GM's card shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.encounters.visibility.desk import Asked, asked
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.rulings import is_a_ruling


@dataclass(frozen=True)
class RulingCard:
    prompt: Asked
    concerned: Sequence[AnyFighter]
    """Who tried it, and then any target."""
    harm: str
    """The key of the system's first deed."""
    places: Sequence[str]


def ruling_cards(viewer: Viewer) -> dict[str, RulingCard]:
    """By prompt id."""
    assert viewer.is_gm
    loaded, fight = viewer.loaded, viewer.loaded.fight
    return {
        prompt.id: RulingCard(
            asked(viewer, prompt),
            [fight.fighters[who] for who in (prompt.who, prompt.about) if who],
            loaded.system.deeds[0].key,
            list(fight.field.named) if fight.field else (),
        )
        for prompt in filter(is_a_ruling, loaded.record.prompts)
    }
