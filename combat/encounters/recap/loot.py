"""Handing the gear of the beaten to the party."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.equipment.armoury import Armoury
from characters.equipment.models import Secrecy
from characters.roster import gear
from characters.roster.access import check_free, party_of
from characters.roster.models import Character
from characters.roster.saving import change
from characters.roster.sheet_changes import SheetChange
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import locked
from combat.encounters.models import Encounter, Loot
from combat.encounters.recap.belongings import Belonging, belongings
from combat.encounters.recap.counted_loot import COPIES, Heap, heaps, with_heap, without_gift
from combat.encounters.visibility.board import Token, token
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.errors import Refused
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Item, Sheet
from combat.rules.core.system import AnySystem


@dataclass(frozen=True)
class Find:
    belonging: Belonging
    left: Sequence[int]
    """The copies that can still be given."""
    given: Sequence[Loot]


@dataclass(frozen=True)
class Pile:
    owner: Token
    finds: Sequence[Find]
    heaps: Sequence[Heap]


def gifts_of(encounter: Encounter) -> QuerySet[Loot]:
    """What has been handed out. Players may know the item and who has it, as his sheet says."""
    return encounter.gifts.select_related("character").order_by("pk")


def beaten(loaded: LoadedFight) -> list[AnyFighter]:
    """Those who can be searched: nobody until the fight has ended, and nobody in a rehearsal."""
    if not loaded.step.ended or loaded.encounter.rehearsal:
        return []
    return [
        fighter
        for fighter in loaded.fight.fighters.values()
        if not fighter.character
        and (fighter.presence == "yielded" or (fighter.presence == "present" and fighter.down))
    ]


def piles(loaded: LoadedFight) -> list[Pile]:
    """For a GM."""
    given = {(s.fighter, s.item, s.copy): s for s in gifts_of(loaded.encounter)}
    counted = [gift for gift in given.values() if gift.amount]
    by_digest: dict[str, list[Belonging]] = {}
    found = []
    for fighter in beaten(loaded):
        sheet = fighter.lasting()[0]
        if sheet.digest not in by_digest:
            by_digest[sheet.digest] = belongings(loaded.encounter.campaign, sheet)
        finds = []
        for one in by_digest[sheet.digest]:
            gifts = {n: given.get((fighter.id, one.item.name, n)) for n in one.copies}
            left = [n for n, gift in gifts.items() if gift is None]
            if not one.item.is_natural:
                finds.append(Find(one, left, list(filter(None, gifts.values()))))
        his = heaps(fighter, [gift for gift in counted if gift.fighter == fighter.id])
        if finds or his:
            found.append(Pile(token(Viewer(loaded, is_gm=True), fighter), finds, his))
    return found


def give(
    gm: Member, encounter_id: int, fighter: int, item: str, copy: int, character_id: int
) -> Loot:
    """Gives one item to a character. Asking for the same again changes nothing."""
    with locked(gm, encounter_id) as loaded:
        which = {"fighter": fighter, "item": item, "copy": copy}
        if earlier := loaded.encounter.gifts.filter(**which).first():
            if earlier.character_id == character_id:
                return earlier
            raise Refused(f"That {item} has already been given to someone else.")
        if copy in COPIES:
            heap, character = _heap_of(loaded, fighter, item), _recipient(gm, character_id)
            sheet, amount = with_heap(character.fighter(), heap)
            change(gm, character, SheetChange(sheet))
            return loaded.encounter.gifts.create(character=character, amount=amount, **which)
        wanted = _item_of(loaded, fighter, item, copy)
        row = Armoury(gm.campaign, after_fight=True).row_for(wanted, own=(), secret=False)
        character = _recipient(gm, character_id)
        _hand(gm, character, gear.given, row.declared)
        if row.secrecy == Secrecy.SECRET:
            row.secrecy = Secrecy.HELD
            row.save(update_fields=["secrecy"])
        return loaded.encounter.gifts.create(character=character, **which)


def take_back(gm: Member, encounter_id: int, gift_id: int) -> None:
    """Returns an item to its pile, from whoever was given it."""
    with locked(gm, encounter_id) as loaded:
        if (gift := loaded.encounter.gifts.filter(pk=gift_id).first()) is None:
            return
        if gift.character and gift.amount:
            character = _recipient(gm, gift.character.pk)
            change(gm, character, SheetChange(without_gift(character.fighter(), gift)))
        elif gift.character:
            item = _item_of(loaded, gift.fighter, gift.item, gift.copy)
            armoury = Armoury(gm.campaign, after_fight=True)
            character = _recipient(gm, gift.character.pk)
            own = [each.item_id for each in character.gear.all()]
            if (row := armoury.find(item, own)) is None or row.pk not in own:
                raise Refused(f"{character.name} no longer has that {gift.item}.")
            _hand(gm, character, gear.parted_from, row.declared)
        gift.delete()


def takers(gm: Member) -> tuple[list[Character], list[Character]]:
    """The living of the party, and the dead."""
    party = list(party_of(gm))
    dead = [character for character in party if character.fighter().dead]
    return [character for character in party if character not in dead], dead


def _hand(
    gm: Member, character: Character, move: Callable[[AnySystem, Sheet, Item], Sheet], item: Item
) -> None:
    try:
        with gear.by_the_rules():
            sheet = move(gm.campaign.rules, character.fighter().sheet_now(), item)
        change(gm, character, SheetChange(sheet))
    except Refused as reason:
        raise Refused(f"{character.name} cannot carry that. {reason}") from reason


def _item_of(loaded: LoadedFight, fighter_id: int, name: str, copy: int) -> Item:
    for fighter in beaten(loaded):
        if fighter.id == fighter_id:
            for one in belongings(loaded.encounter.campaign, fighter.lasting()[0]):
                if one.item.name == name and copy in one.copies and not one.item.is_natural:
                    return one.item
    raise Refused("There is no such loot in this fight.")


def _heap_of(loaded: LoadedFight, fighter_id: int, name: str) -> Heap:
    gifts = list(loaded.encounter.gifts.filter(fighter=fighter_id))
    for fighter in beaten(loaded):
        for heap in heaps(fighter, gifts) if fighter.id == fighter_id else ():
            if heap.counter.name == name and heap.left > 0:
                return heap
    raise Refused("There is no such loot in this fight.")


def _recipient(gm: Member, character_id: int) -> Character:
    party = party_of(gm).select_for_update(of=["self"])
    character = party.filter(pk=character_id).first()
    if character is None:
        raise Refused("That character is no longer in the party.")
    check_free(character)
    return character
