"""Finds what the oldest supported Safari lacks in a script.

Scripts have no types, so a member of anything but a global is known by its name alone.
`thing.member?.()` and `thing.member?.part` are safe, since they ask first.
"""

import json
import subprocess

from tests.compat.support import MODULES, lacking_in, lacks

# The last edition whose syntax Safari 16.4 has in full.
PARSE = ["node", MODULES / "acorn/bin/acorn", "--ecma2023", "--compact"]
BUILT_IN = ("javascript", "builtins")
INSTANCES = {"crypto": "Crypto", "document": "Document", "navigator": "Navigator"}
MAKE_ITERATORS = {"entries", "keys", "matchAll", "values"}


def lacking_in_script(text):
    parsed = subprocess.run(PARSE, input=text, capture_output=True, encoding="utf-8", check=False)
    if parsed.returncode:
        return {f"syntax: {parsed.stderr.strip()}"}
    nodes = []
    json.loads(parsed.stdout, object_hook=lambda node: nodes.append(node) or node)
    asked_first = [n.get("callee") or n["object"] for n in nodes if n.get("optional")]
    declared = {name for node in nodes for name in _declared(node)}
    found = {name for node in nodes if node not in asked_first for name in _uses(node, declared)}
    return found - {None}


def _name(node):
    return (node or {}).get("name")


def _declared(node):
    """The script's own variables, and the members of its own objects."""
    match node:
        case {"type": "VariableDeclarator" | "FunctionDeclaration" | "ClassDeclaration"}:
            yield _name(node["id"])
        case {"type": "MethodDefinition" | "PropertyDefinition"}:
            yield _name(node["key"])
        case {"type": "ObjectExpression"}:
            yield from (_name(each.get("key")) for each in node["properties"])
    yield from map(_name, node.get("params", []))


def _uses(node, declared):
    match node:
        case {"type": "MemberExpression", "computed": False}:
            yield _member(node["object"], _name(node["property"]), declared)
        case {"callee": {"name": name}} if name not in declared and _lacks_global(name):
            yield name
        case {"type": "Literal", "value": str(event)} if f"{event}_event" in _lacking_members():
            yield f"the {event} event"


def _member(owner, name, declared):
    match owner:
        case {"name": "dataset"} | {"property": {"name": "dataset"}}:
            return None
        case {"name": "window" | "globalThis"}:
            return name if _lacks_global(name) else None
        case {"name": whole} if whole not in declared:
            if _lacks_global(whole):
                return whole
            if (
                lacks(*BUILT_IN, whole, name)
                or lacks("api", whole, f"{name}_static")
                or lacks("api", INSTANCES.get(whole), name)
            ):
                return f"{whole}.{name}"
        case {"callee": {"property": {"name": maker}, "object": source}} if (
            maker in MAKE_ITERATORS and _name(source) != "Object"
        ):
            if lacks(*BUILT_IN, "Iterator", name):
                return f"{maker}().{name}"
    return f".{name}" if name in _lacking_members() and name not in declared else None


def _lacks_global(name):
    return lacks("api", name) or lacks("api", "Window", name) or lacks(*BUILT_IN, name)


def _lacking_members():
    return lacking_in("api", BUILT_IN)
