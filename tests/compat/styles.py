"""Finds what the oldest supported Safari lacks in a style sheet."""

import tinycss2

from tests.compat.support import lacking_in, lacks

TIDY = {"skip_comments": True, "skip_whitespace": True}


def lacking_in_styles(text):
    return set(_block(tinycss2.parse_stylesheet(text, **TIDY), nested=False))


def _block(nodes, nested):
    for node in nodes:
        assert node.type != "error", node.message
        if node.type == "declaration":
            yield from _declaration(node.lower_name, node.value)
            continue
        if nested and lacks("css", "selectors", "nesting"):
            yield "nesting"
        is_style_rule = node.type == "qualified-rule"
        if is_style_rule:
            yield from _selector(node.prelude)
        elif node.lower_at_keyword == "supports":
            continue  # The browser decides.
        else:
            yield from _at_rule(node.lower_at_keyword, node.prelude)
        inside = tinycss2.parse_blocks_contents(node.content or [], **TIDY)
        yield from _block(inside, nested=is_style_rule)


def _declaration(name, value):
    if lacks("css", "properties", name):
        yield name
        return
    for token in _tokens(value):
        if token.type == "ident" and lacks("css", "properties", name, token.lower_value):
            yield f"{name}: {token.lower_value}"
        if token.type == "dimension" and lacks("css", "types", "length", token.lower_unit):
            yield token.lower_unit
        if token.type == "function" and token.lower_name in lacking_in(("css", "types")):
            yield f"{token.lower_name}()"


def _selector(prelude):
    tokens = list(_tokens(prelude))
    for before, token in zip([None, *tokens], tokens, strict=False):
        name = _name(token)
        if before == ":" and lacks("css", "selectors", name):
            yield f":{name}"


def _at_rule(name, prelude):
    if lacks("css", "at-rules", name):
        yield f"@{name}"
    for feature in map(_name, _tokens(prelude)):
        if lacks("css", "at-rules", name, feature):
            yield f"@{name} {feature}"


def _name(token):
    return token.lower_name if token.type == "function" else getattr(token, "lower_value", "")


def _tokens(values):
    for token in values:
        yield token
        yield from _tokens(getattr(token, "arguments", None) or getattr(token, "content", []))
