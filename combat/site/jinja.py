"""The Jinja2 environment that renders every template."""

import re
from collections.abc import Iterator
from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from characters.common.addresses import url
from characters.common.dates import day_element
from characters.pictures.figures import figure_of
from combat.rules.prompts.controls import holds


class Compact(Extension):
    """Keeps a template's layout out of what is sent: indentation goes, and a line break is a space.

    It acts once, as a template is compiled, and never touches the values that are filled in.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                yield token._replace(value=re.sub(r"\n+", " ", token.value))
            else:
                yield token


def environment(**options: Any) -> Environment:
    options.pop("autoescape")
    env = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, **options)
    env.add_extension(Compact)
    env.globals.update(url=url, static=static, get_messages=get_messages, holds=holds)
    env.globals.update(figure_of=figure_of)
    env.filters["day"] = day_element
    return env
