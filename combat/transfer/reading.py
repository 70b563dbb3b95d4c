"""Opens a JSON file that nobody has vouched for, and says where it is wrong."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from django.db import OperationalError
from pydantic import ValidationError

from characters.campaigns.models import Campaign
from combat.formats.upgrades import FORMAT, Part, upgraded
from combat.rules.conditions.condition_terms import check_list
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.sheets import HouseRules, Sheet
from combat.rules.core.system import AnySystem
from combat.rules.core.validation_wording import in_plain_words
from combat.rules.registry import SYSTEMS
from combat.transfer import json_errors
from combat.transfer.documents import Heading
from combat.transfer.file_kinds import Look, look_of
from combat.transfer.files import MB, BadFile, too_large
from combat.transfer.json_errors import NOT_UTF_8

T = TypeVar("T")

LARGEST_PIECE = 8 * MB
NOT_OURS = "This is not a file that Roundkeeper exported"
KINDS = {
    "campaign": "It goes to “Import a campaign”, or to the import command without --into.",
    "character": "It goes to a campaign’s “Import a character”, or to the command with --into.",
    "game": "It goes to “Import a game”, on a campaign’s page of house rules.",
}


def text_of(data: bytes, largest: int) -> bytes:
    """As UTF-8, and unpacked if it was gzipped."""
    if (look := look_of(data)) not in (None, Look.JSON):
        raise BadFile(f"{NOT_OURS} as JSON: it is {look}.")
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _unpacked(data, largest)
        if len(data) > largest:
            raise too_large(largest, "Unpacked, the file")
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
    except UnicodeError as error:
        raise BadFile(NOT_UTF_8) from error
    except (OSError, EOFError, zlib.error) as error:
        raise BadFile("The file is damaged. Export or copy it again.") from error
    if rb"\u0000" in data and rb"\u0000" in data.replace(rb"\\", b""):
        raise BadFile(r"The file has a null character (\u0000), which no text can hold.")
    return data


def _unpacked(data: bytes, largest: int) -> bytes:
    whole = io.BytesIO()
    with gzip.open(io.BytesIO(data)) as packed:
        while whole.tell() <= largest and whole.write(packed.read(MB)):
            pass
    return whole.getvalue()


def document_in(text: bytes, kind: str, shape: type[T]) -> T:
    foreign = f"{NOT_OURS}. Choose the {kind}’s .json file."
    if not text[:1000].lstrip().startswith((b"{", b"```", b"//")):  # Those two get advice.
        raise BadFile(foreign)

    def complaint(error: msgspec.ValidationError) -> str:
        return json_errors.about_content(error) if "$.format" in str(error) else foreign

    heading = _decoded(text, Heading, complaint)
    if heading.format > FORMAT:
        raise BadFile(
            f"The file is in format {heading.format}, from a newer Roundkeeper. "
            f"This one reads up to format {FORMAT}. Upgrade it, then import the file."
        )
    if heading.format < 1:
        raise BadFile(f"{NOT_OURS}: there is no format {heading.format}.")
    if heading.kind != kind:
        if heading.kind in KINDS:
            raise BadFile(f"This file is a {heading.kind}, not a {kind}. {KINDS[heading.kind]}")
        raise BadFile(f"The file’s kind is “{heading.kind[:40]}”, and “{kind}” is wanted here.")
    if heading.system not in SYSTEMS:
        raise BadFile(f"This Roundkeeper has no system called “{heading.system[:40]}”.")
    return _decoded(text, shape, json_errors.about_content)


def _decoded(text: bytes, shape: type[T], complaint: Callable[[msgspec.ValidationError], str]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except RecursionError:
        raise BadFile("The file is nested too deeply: the limit is 200 levels.") from None
    except UnicodeError as error:
        raise BadFile(NOT_UTF_8) from error
    except msgspec.ValidationError as error:
        raise BadFile(complaint(error)) from error
    except msgspec.DecodeError as error:
        raise BadFile(json_errors.about_syntax(error, text)) from error


def check_system(campaign: Campaign, system: str, subject: str) -> None:
    if system != campaign.system:
        theirs, ours = SYSTEMS[system].name, campaign.rules.name
        raise BadFile(f"{subject} for {theirs}, and this campaign plays {ours}.")


def within_limit(raw: msgspec.Raw) -> bytes:
    if len(raw) > LARGEST_PIECE:
        raise too_large(LARGEST_PIECE, "This part")
    return bytes(raw)


@dataclass(frozen=True)
class Source:
    """Reads the raw pieces of one file."""

    system: AnySystem
    format: int

    def text(self, part: Part, raw: msgspec.Raw) -> bytes:
        """In the present format."""
        return upgraded(part, within_limit(raw), self.format)

    def house_rules(self, raw: msgspec.Raw) -> HouseRules:
        with at("house_rules"):
            house: HouseRules = self.system.house_rules.model_validate_json(
                self.text("house_rules", raw)
            )
            check_list(self.system, house)
        return house

    def sheet(self, raw: msgspec.Raw) -> Sheet:
        return self.system.sheet.model_validate_json(self.text("sheet", raw))

    def state(self, raw: msgspec.Raw) -> dict[str, Any]:
        """Only the fields that it gives, since an entrant's are laid over his character's."""
        states, text = self.system.states, self.text("state", raw)
        state = states.dump_python(states.validate_json(text), mode="json")
        given = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        for key in given.keys() - state.keys():
            raise BadFile(f"A state has no “{key[:60]}”.")
        return {key: state[key] for key in given}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Whatever goes wrong within is the fault of this part of the file."""
    try:
        yield
    except BadFile as error:
        raise BadFile(f"{place}: {error}") from error
    except Refused as error:
        field = error.field if isinstance(error, FieldError) else ""
        raise BadFile(": ".join(filter(None, [place, field, str(error)]))) from error
    except msgspec.ValidationError as error:
        raise BadFile(f"{place}: {json_errors.about_content(error)}") from error
    except ValidationError as failure:
        first = failure.errors()[0]
        where = ".".join(str(step)[:60] for step in first["loc"])
        causes = {
            "extra_forbidden": "There is no such key.",
            "json_invalid": "It is nested too deeply, or has a value that cannot be read.",
        }
        cause = causes.get(first["type"]) or in_plain_words(first)
        raise BadFile(f"{', '.join(filter(None, [place, where]))}: {cause[:300]}") from failure
    except RecursionError:
        raise BadFile(f"{place}: It is nested too deeply.") from None
    except (OperationalError, MemoryError):
        raise
    except Exception as error:  # The rules and the pages trust their data, so they fail any way.
        raise BadFile(f"{place}: This does not fit the rest of the file.") from error
