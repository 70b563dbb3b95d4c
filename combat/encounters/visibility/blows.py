"""A blow as anyone at the table could see it: who, whom, where and how hard."""

from dataclasses import dataclass

from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.display import Harm
from combat.rules.core.events import Event

FORCES = {
    Harm.NONE: "No harm",
    Harm.LIGHT: "A light blow",
    Harm.SERIOUS: "A hard blow",
    Harm.GRAVE: "A terrible blow",
}
MISS, FELLING = "A miss", "A felling blow"


@dataclass(frozen=True)
class SeenBlow:
    attacker: int
    """0 if nobody dealt it, as with bleeding, or if he is out of sight."""
    defender: int
    part: str
    """The key of the part of his body that it landed on, where his figure is shown."""
    force: Harm
    words: str
    """How hard it was, and where: "A hard blow to the left arm"."""


def blow_of(viewer: Viewer, event: Event) -> SeenBlow | None:
    """`event` is as the viewer may read it."""
    fighters = event.blow()
    if fighters is None or not viewer.sees(fighters[1]):
        return None
    attacker, defender = fighters
    words = {"miss": MISS, "fall": FELLING}.get(event.tone(), FORCES[event.force()])
    if not attacker and event.tone() != "hit":
        words = words.replace("blow", "wound")
    part = event.part_hit()
    label = _label(viewer, defender, part) if part else ""
    return SeenBlow(
        attacker=attacker if attacker and viewer.sees(attacker) else 0,
        defender=defender,
        part=part if label else "",
        force=event.force(),
        words=f"{words} to the {label.lower()}" if label else words,
    )


def _label(viewer: Viewer, fighter: int, key: str) -> str:
    body = () if viewer.veil(fighter) else viewer.loaded.fight.fighters[fighter].appearance().body
    return next((part.label for part in body if part.key == key), "")
