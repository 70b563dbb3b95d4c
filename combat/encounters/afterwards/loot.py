"""Handing the gear of the beaten to the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.equipment.armoury import Armoury
from characters.equipment.models import Secrecy
from characters.roster import gear
from characters.roster.access import IN_A_FIGHT
from characters.roster.models import Character
from combat.encounters.afterwards.belongings import Belonging, belongings
from combat.encounters.models import Encounter, Spoil
from combat.encounters.scene import Scene
from combat.encounters.sight.board import Token, token
from combat.encounters.sight.viewer import Viewer
from combat.encounters.steps import Refused, locked
from combat.rules.fighter import AnyFighter
from combat.rules.sheets import Item


@dataclass(frozen=True)
class Find:
    belonging: Belonging
    left: Sequence[int]
    """The copies that can still be given."""
    given: Sequence[Spoil]


@dataclass(frozen=True)
class Pile:
    owner: Token
    finds: Sequence[Find]


def spoils_of(encounter: Encounter) -> QuerySet[Spoil]:
    """What has been handed out. Players may know the item and who has it, as his sheet says."""
    return encounter.spoils.select_related("character").order_by("pk")


def beaten(scene: Scene) -> list[AnyFighter]:
    """Those who can be searched: nobody until the fight has ended, and nobody in a rehearsal."""
    if not scene.step.ended or scene.encounter.rehearsal:
        return []
    return [
        fighter
        for fighter in scene.fight.fighters.values()
        if not fighter.character
        and (fighter.presence == "yielded" or (fighter.presence == "present" and fighter.down))
    ]


def piles(scene: Scene) -> list[Pile]:
    """For a GM."""
    given = {(s.fighter, s.item, s.copy): s for s in spoils_of(scene.encounter)}
    by_digest: dict[str, list[Belonging]] = {}
    found = []
    for fighter in beaten(scene):
        sheet = fighter.lasting()[0]
        if sheet.digest not in by_digest:
            by_digest[sheet.digest] = belongings(scene.encounter.campaign, sheet)
        finds = []
        for one in by_digest[sheet.digest]:
            spoils = {n: given.get((fighter.id, one.item.name, n)) for n in one.copies}
            left = [n for n, spoil in spoils.items() if spoil is None]
            if not one.item.is_natural:
                finds.append(Find(one, left, list(filter(None, spoils.values()))))
        if finds:
            found.append(Pile(token(Viewer(scene, is_gm=True), fighter), finds))
    return found


def give(
    gm: Member, encounter_id: int, fighter: int, item: str, copy: int, character_id: int
) -> Spoil:
    """Puts one item among what a character carries. Asking for the same again changes nothing."""
    with locked(gm, encounter_id) as scene:
        wanted = _item_of(scene, fighter, item, copy)
        which = {"fighter": fighter, "item": item, "copy": copy}
        if earlier := scene.encounter.spoils.filter(**which).first():
            if earlier.character_id == character_id:
                return earlier
            raise Refused(f"That {item} has already been given to someone else.")
        row = Armoury(gm.campaign, after_fight=True).row_for(wanted, own=(), secret=False)
        character = _recipient(gm, character_id)
        try:
            gear.carry(character, row)
        except gear.CannotChange as reason:
            raise Refused(f"{character.name} cannot carry that. {reason}") from reason
        if row.secrecy == Secrecy.SECRET:
            row.secrecy = Secrecy.FOES
            row.save(update_fields=["secrecy"])
        return scene.encounter.spoils.create(character=character, **which)


def _item_of(scene: Scene, fighter_id: int, name: str, copy: int) -> Item:
    for fighter in beaten(scene):
        if fighter.id == fighter_id:
            for one in belongings(scene.encounter.campaign, fighter.lasting()[0]):
                if one.item.name == name and copy in one.copies and not one.item.is_natural:
                    return one.item
    raise Refused("There is no such loot in this fight.")


def _recipient(gm: Member, character_id: int) -> Character:
    party = gm.campaign.characters.filter(is_foe=False).select_for_update()
    character = party.filter(pk=character_id).first()
    if character is None:
        raise Refused("That character is no longer in the party.")
    if character.held_by is not None:
        raise Refused(IN_A_FIGHT.format(character.name))
    return character
