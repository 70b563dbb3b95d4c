"""Fetches everything that answers a GET. It walks the URL table, so it meets every new route."""

import re
from io import BytesIO
from itertools import product
from zipfile import ZipFile, is_zipfile

from django.urls import URLResolver, get_resolver

from combat.encounters.visibility.step_ids import step_id
from combat.encounters.visibility.viewer import Viewer
from combat.site.api import root
from tests.encounters.tables import Ear

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
IDS_AND_TOKENS = re.compile(
    r"""
      \b[0-9a-f]{16}\b                              # a prompt's id, or a page's version
    | \b[A-Za-z0-9]{64}\b                           # a CSRF token
    | datetime="[^"]+" | "(?:at|started)":\ ?"[^"]+" | "character":\ ?\d+
    | /screen/[\w-]+
    | (?:/c|fights|encounters|characters|armoury|forecast)/\d+ | [?&;](?:fight|before)=\d+
    | line-\d+--?\d+ | data-(?:step|place|last-acted)="-?\d+"
    | "(?:\w*id|fight|step|place|before)":\ ?-?\d+
    """,
    re.VERBOSE,
)


def without_ids(text):
    return IDS_AND_TOKENS.sub("#", text)


def routes():
    """Every page, and every operation of the API."""
    return [*_within(get_resolver().url_patterns), *_within(root.urlpatterns)]


def _within(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _within(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def arguments_at(table, screen):
    """What to try for a route's parameter, by the first of these words that is in its name."""
    campaign, loaded = table.campaign, table.loaded
    fights = [table.encounter.pk, *campaign.encounters.values_list("pk", flat=True)]
    characters = list(campaign.characters.order_by("-pk").values_list("pk", flat=True))
    steps = list(table.encounter.steps.order_by("-number"))[::3]
    return {
        "campaign": [campaign.pk],
        "fighter": list(loaded.fight.fighters),
        "encounter": list(dict.fromkeys(fights)),
        "fight": list(dict.fromkeys(fights)),
        "character": characters,
        "item": list(campaign.items.order_by("-pk").values_list("pk", flat=True)[:3]),
        "prompt": [prompt.id for prompt in loaded.record.prompts] or ["none"],
        "token": [screen.split("/")[2]],
        "round": range(1, loaded.record.now.round + 1),
        "step": [step_id(Viewer(loaded, is_gm), one) for one in steps for is_gm in (True, False)],
        "place": [0],
        "tab": ["sheet"],
        "": list(dict.fromkeys([1, fights[-1], characters[0]])),
    }


def fetch(person, url):
    """Its status, and its headers, body and whatever its stream is sent at once."""
    ear = Ear()
    reply = person.client.get(url, stream=ear)
    ear.close()
    body = reply.getvalue()
    if is_zipfile(BytesIO(body)):
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    assert reply.status_code < 500, url
    return reply.status_code, f"{reply.headers}{body.decode(errors='replace')}{ear.heard}"


def everything(person, arguments, among):
    """Each address with its status and text. A door shut to him outright is tried once."""
    for route in among:
        names = PARAMETER.findall(route)
        choices = [next(v for word, v in arguments.items() if word in name) for name in names]
        for place, values in enumerate(product(*choices)):
            url = PARAMETER.sub("{}", route).format(*values)
            status, text = fetch(person, url)
            yield url, status, text
            if not place and _is_shut(person, route, status):
                break


def _is_shut(person, route, status):
    """tests/site/test_access.py shows that each of these holds for a whole route."""
    is_member = person.member and person.member.campaign_id == person.table.campaign.pk
    is_foreign = "campaign_id>" in route and not is_member and status in (302, 404)
    return status in (401, 403, 405) or is_foreign


def workings(person):
    """What each line of his log opens into."""
    lines = re.findall(r'<details id="line-(\d+)-(\d+)"', person.get("log/").text)
    return [person.sees(f"log/{step}/{place}/") for step, place in lines]
