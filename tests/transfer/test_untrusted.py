"""A file that was damaged or made up is refused whole, or else every page of it opens."""

import gzip
import itertools
import json
import random
from contextlib import suppress

import pytest
from django.db import transaction
from django.urls import reverse

from characters.campaigns.models import Campaign
from combat.encounters.fight import directing, steps
from combat.encounters.models import Encounter, Status
from combat.rules.core.errors import Refused
from combat.transfer.exporting import export_campaign
from combat.transfer.files import MB, BadFile
from combat.transfer.importing import import_campaign
from tests.transfer.saga import play

TRIES = 8
JUNK = [None, True, -1, 0, 2, 77, 10**12, 1.5, "", "x", "9", [], [99], {}, {"x": 1}]
FORD, BRIDGE = ("encounters", 0), ("encounters", -1)
LAST = (*BRIDGE, "steps", -1, "record")


def put(document, path, value):
    for key in path[:-1]:
        document = document[key]
    document[path[-1]] = value


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def use_everything(gm, client, path):
    """Of the encounters, only that which the path leads into, or else the running one."""

    def opens(name, *ids):
        assert client.get(reverse(name, args=[gm.campaign_id, *ids])).status_code == 200, name

    for name in ("campaign_home", "roster:bestiary", "equipment:armoury", "encounters:list"):
        opens(name)
    for study in gm.campaign.shared_studies.all():
        opens("lab:shared", study.pk)
    for character in gm.campaign.characters.filter(is_foe=False):
        opens("roster:character", character.pk)
        opens("encounters:history", character.pk)
    place = path[1] if path[0] == "encounters" and path[1:] else -1
    ids = list(Encounter.with_deleted.filter(campaign=gm.campaign).order_by("pk").values_list("pk"))
    for encounter in gm.campaign.encounters.filter(pk__in=ids[place] if ids else ()):
        if encounter.status == Status.PREPARED:
            opens("encounters:prepare", encounter.pk)
            continue
        opens("encounters:fight", encounter.pk)
        opens("encounters:recap", encounter.pk)
        opens("encounters:replay", encounter.pk, 1)
        opens("encounters:markdown", encounter.pk)
        if encounter.status == Status.RUNNING:
            play(gm, encounter, 1)
            directing.end(gm, encounter.pk, regardless=True)
        with suppress(Refused):
            while True:
                steps.undo(gm, encounter.pk)
                opens("encounters:fight", encounter.pk)
    export_campaign(gm.campaign)


def test_junk_anywhere(played, outsider, outsider_client, system):
    text, dice = export_campaign(played.campaign).content, random.Random(system)
    # Chosen by shape, or nearly every change would fall among the fighters of some step.
    by_shape = {}
    for path in paths(json.loads(text)):
        shape = tuple(k for k in path if isinstance(k, str) and k.replace("_", "").isalpha())
        by_shape.setdefault(shape, []).append(path)
    for _ in range(TRIES):
        document, path = json.loads(text), dice.choice(by_shape[dice.choice(sorted(by_shape))])
        put(document, path, junk := dice.choice(JUNK))
        print(path, junk)  # noqa: T201
        with transaction.atomic():
            before = Campaign.with_deleted.count()
            try:
                gm = import_campaign(outsider.user, json.dumps(document).encode())
            except BadFile:
                assert Campaign.with_deleted.count() == before
            else:
                use_everything(gm, outsider_client, path)
            transaction.set_rollback(True)


@pytest.mark.parametrize("system", ["therion"])
def test_each_fault_is_named(played, outsider):
    text = export_campaign(played.campaign).content
    theft = {"kind": "corrected", "fields": {"who": 1, "particulars": {"character": 1}}}
    truce = {"kind": "truce", "fields": {"who": 0, "called": True}}
    term = {"label": "x", "value": 1, "who": 77}
    stranger = {"told": truce, "round": 1, "workings": [term | {"who": 1, "terms": [term]}]}
    for path, value, cause in [
        (("format",), 999, "format 999, from a newer Roundkeeper"),
        (("kind",), "character", "is a character, not a campaign"),
        (("system",), "chess", "no system called “chess”"),
        (("colour",), "red", "There is no key “colour”"),
        (("name",), "a\0b", "null character"),
        (("house_rules",), {"nope": 1}, "house_rules, nope: There is no such key"),
        (("seats", 0, "role"), "player", "needs a seat for a GM"),
        (("seats", 2, "name"), "PAT", "Two seats have the same name"),
        (("seats", 2, "id"), 2, "seat 2: Each needs an id of its own"),
        (("characters", 0, "player"), 900, "character 1: The file has no seat 900"),
        (("characters", 0, "gear"), [{"item": 900}], "no item 900"),
        (("characters", 0, "gear"), [{"item": 1, "slot": "health"}], "slot that its sheet lacks"),
        (("characters", 0, "figures", "psyche"), "x", "character 1, psyche: "),
        (("characters", -1, "held_by"), 1, "Only a running fight holds"),
        ((*BRIDGE, "entrants", 0, "character"), 900, "no character 900"),
        ((*BRIDGE, "revisions"), {"900": 1}, "no character 900"),
        ((*BRIDGE, "steps", 1, "move"), "redo", "step 2: The move “redo” cannot come here"),
        ((*BRIDGE, "steps", 1, "taken"), "1970-01-01T00:00:00Z", "step 2: No step can have been"),
        ((*LAST, "now", "combatants", "1", "character"), 900, "no character 900"),
        ((*LAST, "start", "combatants", "1", "player"), 900, "no seat 900"),
        ((*LAST, "now", "combatants", "1", "side"), 2, "no side 2"),
        ((*LAST, "exchange", "told", "gm#0"), theft, "cannot change “character”"),
        ((*FORD, "steps", -2, "move"), "end", "The move “end” cannot come here"),
        ((*FORD, "steps", 0, "entries"), [stranger], "step 1: A sum in its log belongs to someone"),
        ((*FORD, "steps", 0, "openings", 0, "combatants", "1", "state"), {"lost": "x"}, "step 1"),
    ]:
        document = json.loads(text)
        put(document, path, value)
        with pytest.raises(BadFile, match=cause):
            import_campaign(outsider.user, json.dumps(document).encode())
    assert Campaign.with_deleted.count() == 3


@pytest.mark.parametrize("system", ["therion"])
def test_a_step_is_drawn_and_played_unless_undo_can_never_come_to_it(played, outsider):
    document = json.loads(export_campaign(played.campaign).content)
    ford, characters = document["encounters"][0], document["characters"]
    ford["steps"][0]["record"]["prompts"][0]["who"] = 77
    ford["revisions"] = {"1": 50}
    for revision in (49, 50):
        characters[0]["revision"] = revision
        with pytest.raises(BadFile, match="encounter 1: step 1: "):
            import_campaign(outsider.user, json.dumps(document).encode())
    characters[0]["revision"] = 51
    gm = import_campaign(outsider.user, json.dumps(document).encode())
    with pytest.raises(Refused, match="changed since the fight ended"):
        steps.undo(gm, gm.campaign.encounters.get(name="The ford").pk)
    ford["steps"][0]["record"]["prompts"][0]["controls"][0]["kind"] = "lever"
    with pytest.raises(BadFile, match=r"step 1, prompts\.0\.controls\.0: "):
        import_campaign(outsider.user, json.dumps(document).encode())


@pytest.mark.parametrize("system", ["therion"])
def test_steps_that_share_a_time_are_told_apart(played, outsider):
    """A player asks for a line's workings by its step's time."""
    document = json.loads(export_campaign(played.campaign).content)
    for step in document["encounters"][0]["steps"]:
        step["taken"] = "2020-01-01T00:00:00Z"
    gm = import_campaign(outsider.user, json.dumps(document).encode())
    steps = gm.campaign.encounters.get(name="The ford").steps.order_by("number")
    times = [step.taken for step in steps]
    assert len(times) > 2
    assert times == sorted(set(times))


STEP = {"move": "answer", "taken": "2020-01-01T00:00:00Z", "record": {}}
LONG = {"id": 1, "name": "x", "sides": ["a", "b"], "steps": [STEP] * 201}
HEAD = b'{"format":1,"kind":"campaign","system":"wheel","name":"x","seats":[],"house_rules":'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name,Health", "not a file that Roundkeeper exported"),
        (b"PK\x03\x04\x14\0\0\0", "it is a workbook or a zip file"),
        (b"SQLite format 3\0", "it is a backup, which is for “roundkeeper restore”"),
        (b"\x89PNG\r\n", "it is a picture"),
        (b'{"name": "Mine"}', "exported. Choose the campaign’s .json file.$"),
        (HEAD.replace(b"[]", b'[{"id":"a"}]') + b"{}}", "^seats 1, id: This should be a whole"),
        (HEAD.replace(b"[]", b'[{"id":1}]') + b"{}}", "^seats 1: The key “name” is missing"),
        (b"[]", "not a file that Roundkeeper exported"),
        (b"```json\n{}\n```", "line 1, at “```json”"),
        (HEAD + b"{},\n// Mine\n}", "line 2, at “// Mine”"),
        (HEAD, "stops before its end"),
        (HEAD.replace(b'"x"', b'"\xe9"') + b"{}}", "UTF-8"),
        (HEAD + b"[" * 100_000 + b"]" * 100_000 + b"}", "nested too deeply"),
        (HEAD + b"[" * 300 + b"]" * 300 + b"}", "nested too deeply"),
        (gzip.compress(b" " * (MB + 1)), "Unpacked, the file is too large: the limit is 1 MB"),
        (gzip.compress(HEAD)[:-9], "damaged"),
        (HEAD + b'{},"encounters":[%s]}' % json.dumps(LONG).encode(), "the limit is 200 steps"),
    ],
    ids=itertools.count(),
)
def test_what_is_no_campaign_at_all(gm, content, cause):
    with pytest.raises(BadFile, match=cause):
        import_campaign(gm.user, content, largest=MB)
