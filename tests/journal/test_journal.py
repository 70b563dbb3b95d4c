"""The journal: what is written in it, who reads what, and its pages."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.roster.models import Character, Incident
from characters.roster.saving import correct_wounds
from combat.encounters.models import Encounter, Loot
from combat.journal.models import Note
from combat.journal.reading import page_of
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.api.bots import Bot, Table
from tests.forms.browserless import resubmit


@pytest.fixture
def campaign(make_campaign):
    return make_campaign("therion")


@pytest.fixture
def table(gm, player):
    return Table(Bot(gm), Bot(player))


@pytest.fixture
def journal(campaign):
    return f"/c/{campaign.pk}/journal/"


def read(bot, **query):
    return bot.get("journal", **query)["entries"]


def an_evening(table):
    """A note, a fight with loot, a rest for two, a player's change and a secret note."""
    gm = table.gm
    gm.post("journal/notes", text="You reach <the> ford.", shown=True)
    table.start()
    gm.post(f"{table.fight}/end", regardless=True)
    for copy in (0, 1):
        Loot.objects.create(
            encounter_id=table.id, fighter=2, item="Knife", copy=copy, character_id=table.hero
        )
    both = [table.hero, gm.post("party", name="Finn")["id"]]
    for character in Character.objects.filter(pk__in=both):
        correct_wounds(character, {"lost": 3})
    gm.post("party/deeds", deed="rest", characters=both)
    table.player.patch(f"characters/{table.hero}", name="Mirabel")
    gm.post("journal/notes", text="The ferryman is a spy.")


def test_an_evening_is_written_down_and_a_player_reads_his_share(
    table, journal, gm_client, player_client
):
    an_evening(table)
    secret, edit, rest, *_, fight, shown = entries = read(table.gm)
    kinds = ["note", "edit", "deed", "deed", "deed", "fight", "note"]
    assert [entry["kind"] for entry in entries] == kinds
    assert (secret["shown"], shown["shown"]) == (False, True)
    assert edit["changes"] == ["Name: Mira → Mirabel"]
    assert [one["name"] for one in rest["party"]] == ["Mirabel", "Finn"]
    assert [one["name"] for one in fight["party"]] == ["Mirabel"]
    assert fight["loot"] == [{"item": "Knife", "count": 2, "to": "Mirabel"}]
    assert read(table.player) == entries[2:]
    assert table.player.refusal("GET", "journal", kind="edit") == (422, "kind")
    his, theirs = gm_client.get(journal).text, player_client.get(journal).text
    for words in "is a spy", "Mira → Mirabel", "Take back":
        assert (words in his, words in theirs) == (True, False)
    assert "You reach &lt;the&gt; ford." in theirs


def test_what_the_gm_keeps_to_himself_leaves_no_trace(table, journal, player_client):
    gm = table.gm
    gm.post("journal/notes", text="Welcome.", shown=True)
    before = read(table.player), player_client.get(journal).text
    for _ in range(21):
        note = gm.post("journal/notes", text="Secret.")
    gm.patch(f"journal/notes/{note['id']}", shown=True)
    gm.do("DELETE", f"journal/notes/{note['id']}")
    gm.post(f"{table.encounter}/rehearse")
    assert (read(table.player), player_client.get(journal).text) == before


def test_one_who_fought_unseen_is_named_only_to_the_gm_and_his_player(table):
    gm = table.gm
    finn = gm.post("party", name="Finn")["id"]
    table.enter(character=finn, side=0, hidden=True)
    table.start()
    gm.post(f"{table.fight}/end", regardless=True)

    def named(bot):
        return [one["name"] for one in read(bot)[0]["party"]]

    assert (named(gm), named(table.player)) == (["Finn", "Mira"], ["Mira"])
    gm.do("PUT", f"characters/{finn}/player", member=table.player.member.pk)
    assert named(table.player) == ["Finn", "Mira"]


def test_pages_miss_and_repeat_nothing_though_entries_share_an_instant(table, gm, campaign):
    now, many = timezone.now(), range(25)
    Note.objects.bulk_create(Note(campaign=campaign, written=now, text=f"n{n}") for n in many)
    Incident.objects.bulk_create(
        Incident(character_id=table.hero, happened=now, label=f"d{n}") for n in many
    )
    Encounter.objects.bulk_create(
        Encounter(campaign=campaign, started=now, status="ended", name=f"f{n}") for n in many
    )
    seen, before = [], ""
    while before is not None:
        with CaptureQueriesContext(connection) as queries:
            found = page_of(gm, before=before)
        assert len(queries) <= 9
        seen += [vars(e).get("text") or vars(e).get("label") or e.name for e in found.entries]
        before = found.before
    assert seen == [f"{kind}{n}" for kind in "nfd" for n in reversed(many)]
    for junk in "x", "2026-13-01T00:00:00Znote1", "0000-01-01T00:00:00Znote1":
        assert table.gm.refusal("GET", "journal", before=junk) == (422, "before")


def test_a_note_is_not_overwritten_unseen_and_comes_back_from_the_trash(table, journal, gm_client):
    gm = table.gm
    assert "Write something" in gm_client.post(journal + "notes/", {"text": " "}).text
    gm_client.post(journal + "notes/", {"text": "One\r\nTwo"})
    (note,) = read(gm)
    address, page = f"journal/notes/{note['id']}", f"{journal}notes/{note['id']}/"
    assert (note["text"], note["shown"]) == ("One\nTwo", False)
    gm.patch(address, text="Three")
    late = gm_client.post(page, {"text": "Four", "seen": note["revision"]}).text
    assert all(words in late for words in ("Someone else", "Three", "Four"))
    assert gm.refusal("PATCH", address, shown=True, revision=note["revision"]) == 409
    resubmit(gm_client, page, {"shown": "on"})
    assert read(table.player)[0]["text"] == "Three"
    gm_client.post(page + "delete/")
    assert (read(gm), gm.get("deleted")["items"][0]["name"]) == ([], "Three")
    assert gm.post(f"{address}/restore")["text"] == "Three"
    assert gm.refusal("DELETE", f"deleted/note/{note['id']}") == 404
    gm.do("DELETE", address)
    gm.do("DELETE", f"deleted/note/{note['id']}")
    assert not Note.with_deleted.exists()


def test_it_goes_through_a_file(table, gm):
    an_evening(table)
    table.gm.do("DELETE", f"journal/notes/{table.gm.post('journal/notes', text='Gone.')['id']}")
    copy = Bot(import_campaign(gm.user, export_campaign(gm.campaign).content))

    def without_ids(value):
        if isinstance(value, dict):
            return {k: without_ids(v) for k, v in value.items() if k not in ("id", "character")}
        return list(map(without_ids, value)) if isinstance(value, list) else value

    assert without_ids(read(copy)) == without_ids(read(table.gm))
    assert [each["name"] for each in copy.get("deleted")["items"]] == ["Gone."]
