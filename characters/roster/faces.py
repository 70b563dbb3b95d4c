"""Changing a character's portrait or emblem, which is allowed even during a fight."""

from django.db import transaction

from characters.pictures.models import Picture
from characters.pictures.storing import sweep
from characters.roster.models import Character
from characters.roster.signals import face_changed


@transaction.atomic
def set_portrait(character: Character, portrait: Picture | None) -> None:
    character.portrait = portrait
    _save(character, "portrait")
    sweep(character.campaign)


@transaction.atomic
def set_emblem(character: Character, emblem: str) -> None:
    character.emblem = emblem
    _save(character, "emblem")


def _save(character: Character, field: str) -> None:
    announce_face(character)  # First, since a fight that ends locks itself and then him.
    character.save(update_fields=[field])


def announce_face(character: Character) -> None:
    face_changed.send(sender=None, character=character)
