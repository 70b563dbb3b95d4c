"""Each fight keeps its fighters' faces on its own row, so that drawing them costs no query."""

from typing import TypedDict

from characters.campaigns.signals import announce_seats
from characters.roster.models import Character
from combat.encounters.models import Encounter, Status
from combat.encounters.visibility.crowds import kind_of
from combat.rules.core.fighter import AnyFighter


class KeptFace(TypedDict):
    character: int
    emblem: str
    portrait: str | None


KeptFaces = dict[str, KeptFace]
"""By the fighter's id."""


def kept(character: Character) -> KeptFace:
    return KeptFace(character=character.pk, emblem=character.emblem, portrait=character.portrait_id)


def follow_face(character: Character, **_signal: object) -> None:
    """Ended fights follow too, so that a portrait which is removed is gone from everywhere."""
    fights = Encounter.with_deleted.filter(campaign=character.campaign_id).exclude(faces={})
    for pk, faces in list(fights.values_list("pk", "faces")):
        if any(face["character"] == character.pk for face in faces.values()):
            fight = Encounter.with_deleted.select_for_update().get(pk=pk)
            for face in fight.faces.values():
                if face["character"] == character.pk:
                    face.update(kept(character))
            fight.save(update_fields=["faces"])
            if fight.status == Status.RUNNING:
                announce_seats(character.campaign_id)


def character_behind(encounter: Encounter, fighter: AnyFighter) -> Character | None:
    """A fight that kept no faces knows a foe only by his name."""
    characters, face = encounter.campaign.characters, encounter.faces.get(str(fighter.id), {})
    if character := fighter.character or face.get("character"):
        return characters.filter(pk=character).first()
    return characters.filter(is_foe=True, name__in=[fighter.name, kind_of(fighter.name)]).last()
