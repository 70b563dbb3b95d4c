"""The rows that a campaign's file describes, but for its history: checked, and not yet saved."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import msgspec
from django.db import models
from pydantic import TypeAdapter

from characters.campaigns.models import Campaign, Member, folded
from characters.equipment.armoury import new_item
from characters.equipment.models import Item
from characters.pictures.models import Picture
from characters.roster.characters import split
from characters.roster.edits.versions import version_of
from characters.roster.edits.wording import in_words
from characters.roster.models import CARRIED, Character, Gear, Incident, SheetEdit
from combat.encounters.models import Encounter, Entrant, Loot, SavedField
from combat.encounters.preparation.fields import check_starts
from combat.journal.models import Note
from combat.rules.core import sheets
from combat.rules.field.battlefield import Battlefield
from combat.rules.field.placing import place_named
from combat.transfer import documents
from combat.transfer.character import fields_of, try_out
from combat.transfer.files import BadFile
from combat.transfer.pictures import PictureChecker
from combat.transfer.reading import Source, at, within_limit
from combat.transfer.renumbering import GONE

RowT = TypeVar("RowT", bound=models.Model)

FIELDS = TypeAdapter[Battlefield | None](Battlefield | None)


class _Rows(Generic[RowT]):
    """Rows by their id in the file, which is the only way that one can name another."""

    def __init__(self, what: str, parts: Iterable[Any], make: Callable[[Any], RowT]) -> None:
        self.what = what
        self.by_id: dict[int, RowT] = {}
        for part in parts:
            with at(f"{what} {part.id}"):
                if part.id in self.by_id or not part.id:
                    raise BadFile("Each needs an id of its own, from 1 up.")
                self.by_id[part.id] = make(part)

    def __getitem__(self, id_: int) -> RowT:
        if id_ not in self.by_id:
            raise BadFile(f"The file has no {self.what} {id_!s:.20}.")
        return self.by_id[id_]

    def pk(self, id_: int) -> int:
        return GONE if id_ == GONE else self[id_].pk or 0

    def all(self) -> list[RowT]:
        return list(self.by_id.values())


class CampaignDraft:
    def __init__(self, file: documents.CampaignFile, largest: int) -> None:
        self.campaign = Campaign(system=file.system)
        self.system = self.campaign.rules
        self.source = Source(self.system, file.format)
        house = self.source.house_rules(file.house_rules)
        self.campaign.house_rules = house.model_dump(mode="json", exclude_unset=True)
        self.gear: list[Gear] = []
        self.edits: list[SheetEdit] = []
        self.incidents: list[Incident] = []
        self.entrants: list[Entrant] = []
        self.gifts: list[Loot] = []
        checker = PictureChecker(self.campaign, file.pictures, largest)
        self.pictures = _Rows("picture", file.pictures, checker.row)
        self.seats = _Rows("seat", file.seats, self._seat)
        self.items = _Rows("item", file.items, self._item)
        self.characters = _Rows("character", file.characters, self._character)
        self.encounters = _Rows("encounter", file.encounters, self._encounter)
        self.saved_fields = _Rows("field", file.fields, self._saved_field)
        self.notes = [Note(campaign=self.campaign, **_fields(note)) for note in file.notes]
        _check_names("seats", self.seats.all())
        _check_names("listed items", [item for item in self.items.all() if item.listed])
        if not any(seat.is_gm for seat in self.seats.all()):
            raise BadFile("A campaign needs a seat for a GM.")

    def picture(self, id_: int | None) -> Picture | None:
        return None if id_ is None else self.pictures[id_]

    def _seat(self, seat: documents.Seat) -> Member:
        fields = _fields(seat, "id")
        return Member(campaign=self.campaign, folded_name=folded(seat.name), **fields)

    def _item(self, item: documents.Item) -> Item:
        if item.deleted and item.listed:
            raise BadFile("A deleted item cannot be listed.")
        earlier = [new_item(self.campaign, self._defined(old)).definition for old in item.earlier]
        fields = _fields(item, "id", "definition") | {"earlier": earlier}
        return new_item(self.campaign, self._defined(item.definition), **fields)

    def _defined(self, definition: msgspec.Raw) -> sheets.Item:
        text = self.source.text("item", definition)
        kind = msgspec.json.decode(text, type=documents.Kinded).kind
        if kind not in self.system.items:
            raise BadFile(f"There is no kind of item called “{kind[:40]}”.")
        return self.system.items[kind].model_validate_json(text)

    def _character(self, given: documents.Character) -> Character:
        bare = self.source.sheet(given.figures)
        figures, within = split(self.system, bare)
        if any(each not in split(self.system, self.system.sheet())[1] for each in within):
            raise BadFile("Items belong in “gear”, not in “figures”.")
        character = Character(
            campaign=self.campaign,
            folded_name=folded(given.name.strip()),
            player=None if given.player is None else self.seats[given.player],
            figures={key: figures[key] for key in figures if key in bare.model_fields_set},
            portrait=self.picture(given.portrait),
            revision=given.revision,
            deleted=given.deleted,
            **fields_of(given, self.source),
        )
        gear = [Gear(character=character, item=self.items[g.item], slot=g.slot) for g in given.gear]
        slots = [each.slot for each in gear if each.slot != CARRIED]
        if len(slots) != len({slot.path for slot in self.system.slots(bare)}.intersection(slots)):
            raise BadFile("Its gear is in a slot that its sheet lacks, or twice in one slot.")
        try_out(character, character.sheet_with(gear))
        self.gear += gear
        self.edits += [self._edit(character, each) for each in given.edits]
        self.incidents += [_incident(character, each) for each in given.incidents]
        return character

    def _edit(self, character: Character, given: documents.SheetEdit) -> SheetEdit:
        edit = SheetEdit(character=character, **_fields(given, "before", "after"))
        edit.before, edit.after = (
            version_of(self.campaign, msgspec.json.decode(self.source.text("edit", version)))
            for version in (given.before, given.after)
        )
        in_words(edit)  # As its page will.
        return edit

    def _encounter(self, given: documents.Encounter) -> Encounter:
        own = _fields(given, "id", "entrants", "sheets", "steps", "spoils", "revisions", "origins")
        encounter = Encounter(campaign=self.campaign, **own | self._field(given))
        self.entrants += [self._entrant(encounter, each) for each in given.entrants]
        self.gifts += self._gifts(encounter, given.spoils)
        return encounter

    def _saved_field(self, given: documents.SavedField) -> SavedField:
        saved = SavedField(campaign=self.campaign, **_fields(given, "id") | self._field(given))
        if saved.field is None:
            raise BadFile("It needs a “field”.")
        return saved

    def _field(self, given: documents.WithField) -> dict[str, Any]:
        with at("field"):
            field = FIELDS.validate_json(within_limit(given.field))
        check_starts(field, given.starts)
        return {"field": FIELDS.dump_python(field, mode="json"), "map": self.picture(given.map)}

    def _entrant(self, encounter: Encounter, given: documents.Entrant) -> Entrant:
        character, state = self.characters[given.character], self.source.state(given.state)
        if given.side >= len(encounter.sides):
            raise BadFile(f"There is no side {given.side}.")
        if given.count > 1 and not character.is_foe:
            raise BadFile(f"There is only one {character.name}.")
        fields = _fields(given) | {"character": character, "state": state}
        if given.place or encounter.field:
            fields["place"] = place_named(encounter.battlefield, given.place).name
        return Entrant(encounter=encounter, **fields)

    def _gifts(self, encounter: Encounter, given: list[documents.Loot]) -> list[Loot]:
        if len({(each.fighter, each.item, each.copy) for each in given}) < len(given):
            raise BadFile("The same loot is given twice.")
        return [
            Loot(
                encounter=encounter,
                character=None if each.character is None else self.characters[each.character],
                **_fields(each, "character"),
            )
            for each in given
        ]


def _incident(character: Character, given: documents.Incident) -> Incident:
    lines = [_fields(line) for line in given.lines]
    return Incident(character=character, lines=lines, **_fields(given, "lines"))


def _fields(part: documents.Part, *left_out: str) -> dict[str, Any]:
    return {k: value for k, value in msgspec.structs.asdict(part).items() if k not in left_out}


def _check_names(what: str, rows: list[Member] | list[Item]) -> None:
    if len({row.folded_name for row in rows}) < len(rows):
        raise BadFile(f"Two {what} have the same name.")
