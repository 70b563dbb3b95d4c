"""What the oldest supported Safari lacks, by MDN's browser-compat-data."""

import json
from functools import cache
from pathlib import Path

OLDEST_IOS = (16, 4)
MODULES = Path(__file__).parent / "node_modules"


def _supported(feature):
    statements = feature["__compat"]["support"]["safari_ios"]
    for statement in statements if isinstance(statements, list) else [statements]:
        disguised = {"prefix", "alternative_name", "flags"} & set(statement)
        added, removed = statement["version_added"], statement.get("version_removed")
        if _reached(added) and not _reached(removed) and not disguised:
            return True
    return False


def _reached(version):
    if not version or version == "preview":
        return False
    return tuple(map(int, version.lstrip("≤").split("."))) <= OLDEST_IOS


def _flatten(tree, path=()):
    for key, branch in tree.items():
        if key == "__compat":
            yield path, _supported(tree)
        else:
            yield from _flatten(branch, (*path, key))


@cache
def features():
    """Whether it has each feature, by its path, such as ("css", "selectors", "has")."""
    data = json.loads((MODULES / "@mdn/browser-compat-data/data.json").read_bytes())
    return dict(_flatten({area: data[area] for area in ("api", "css", "html", "javascript")}))


def lacks(*path):
    """What the data does not list, such as a custom property or element, is not lacking."""
    return not features().get(path, True)


@cache
def lacking_in(*areas):
    """The names that it has nowhere in these areas, for when a name's owner cannot be told.

    The parts of something that it lacks are left out: the whole is found first, and they have
    such everyday names as `label`.
    """
    had, lacking = set(), set()
    for path, supported in features().items():
        if path[0] in areas or path[:2] in areas:
            if supported:
                had.add(path[-1])
            elif not lacks(*path[:-1]):
                lacking.add(path[-1])
    return lacking - had
