"""The Jinja2 environment that renders every template."""

from typing import Any

from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment

from characters.common.dates import day_element
from combat.rules.prompts.controls import holds


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    options.pop("autoescape")
    env = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, **options)
    env.globals.update(url=url, static=static, get_messages=get_messages, holds=holds)
    env.filters["day"] = day_element
    return env
