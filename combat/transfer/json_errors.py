"""Says in plain words why a JSON file could not be read. msgspec gives only its own sentences."""

import re

import msgspec

from combat.rules.queries.json_input import stumbling_block

NOT_UTF_8 = "The file has letters that cannot be read. Save it as UTF-8."
TYPES = {
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys in braces",
    "datetime": "a date and time, with its zone",
}
WORDINGS = {
    r"Object missing required field `(.*)`": r"The key “\1” is missing.",
    r"Object contains unknown field `(.{0,60}).*`": r"There is no key “\1”.",
    r"Invalid enum value '?(.{0,60}?)'?": r"“\1” is not one of the choices.",
    r"Expected `str` matching regex.*": "Fill this in.",
    r"Expected `str` of length <= (\d+)": r"This can have \1 characters at most.",
    r"Expected `\w+` of length <= (\d+)": r"There can be \1 at most.",
    r"Expected `\w+` of length >= (\d+)": r"There must be \1 at least.",
    r"Expected `int` <= (\d+)": r"This can be \1 at most.",
    r"Expected `int` >= (\d+)": r"This must be \1 at least.",
    r".*(?:RFC3339|timezone).*": f"This should be {TYPES['datetime']}.",
}


def about_content(error: msgspec.ValidationError) -> str:
    cause, _, path = str(error).partition(" - at ")
    place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.split("$")[-1])
    return ": ".join(filter(None, [place.strip(".`").replace(".", ", "), _worded(cause)]))


def _worded(cause: str) -> str:
    for pattern, wording in WORDINGS.items():
        if found := re.fullmatch(pattern, cause, re.DOTALL):
            return found.expand(wording)
    wanted = re.match(r"Expected `(\w+)", cause)
    if wanted and wanted[1] in TYPES:
        return f"This should be {TYPES[wanted[1]]}."
    return "This value does not belong here."


def about_syntax(error: msgspec.DecodeError, text: bytes) -> str:
    found = re.search(r"byte (\d+)", str(error))
    if "UTF-8" in str(error):
        return NOT_UTF_8
    if not found:
        return "The file stops before its end. Export or copy it again."
    byte = int(found[1])
    line = text.count(b"\n", 0, byte) + 1
    rest = text[byte : byte + 120].decode(errors="replace")
    return f"The file cannot be read from line {line}, {stumbling_block(rest)}."
