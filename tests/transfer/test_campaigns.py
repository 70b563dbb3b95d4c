"""A whole campaign goes out and comes back."""

import gzip
import json

import msgspec
import pytest
from django.apps import apps
from django.urls import reverse

from characters.campaigns.models import Campaign, Invitation, Member
from characters.equipment.models import Item
from characters.pictures.models import Picture
from characters.roster.models import Character, Gear, Incident, SheetEdit
from combat.encounters import models
from combat.encounters.fight import directing, steps
from combat.encounters.fight.storage import record_of
from combat.encounters.visibility import log
from combat.encounters.visibility.viewer import Viewer
from combat.journal.models import Note
from combat.lab.models import SharedStudy
from combat.rules.core.errors import Refused
from combat.transfer import documents, exporting
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.transfer.saga import play

FOR_SEARCH = "folded_name sort_key search_text"
# Each model's part in the file, and its fields that are not there by name.
EXPORTED = {
    Campaign: (documents.CampaignFile, "deleted"),
    Member: (documents.Seat, "campaign user folded_name"),
    Item: (
        documents.Item,
        f"campaign kind name figures stands_for {FOR_SEARCH}",
    ),
    Character: (documents.Character, f"campaign open_search_text {FOR_SEARCH}"),
    Picture: (documents.Picture, "key campaign made width height"),
    Gear: (documents.Gear, "character"),
    SheetEdit: (documents.SheetEdit, "character"),
    Incident: (documents.Incident, "character"),
    models.Encounter: (documents.Encounter, "campaign status faces"),
    models.SavedField: (documents.SavedField, "campaign"),
    models.Entrant: (documents.Entrant, "encounter"),
    models.StoredSheet: (documents.Part, "encounter digest json"),
    models.Step: (
        documents.Step,
        "encounter number receipt round ended stands_on before after undone",
    ),
    models.Loot: (documents.Loot, "encounter"),
    Note: (documents.Note, "campaign"),
    SharedStudy: (documents.Part, "campaign title content shared_at"),
    models.WoundHistory: (documents.Part, "encounter character recognised for_gms for_players"),
}
KEPT_BACK = {"User", "Invitation", "AccountInvitation", "ScreenLink", "PersonalToken"}
KEPT_BACK |= {"Receipt", "SeatRequest", "FormerField"}
TO_CAMPAIGN = {Campaign: "pk"} | dict.fromkeys([Gear, SheetEdit, Incident], "character__campaign")
# These hold ids, or are meant to differ in a copy.
NOT_COMPARED = {"id", "held_by", "revisions", "receipt", "record", "entries", "openings", "content"}
NOT_COMPARED |= {"key", "faces"}


def rows_of(model, campaign):
    has_own = any(field.name == "campaign" for field in model._meta.fields)
    path = TO_CAMPAIGN.get(model, "campaign" if has_own else "encounter__campaign")
    return model._base_manager.filter(**{path: campaign.pk})


def contents(model, campaign):
    own = [f.name for f in model._meta.fields if not (f.is_relation or f.name in NOT_COMPARED)]
    own = [name for name in own if (model, name) != (Picture, "made")]
    rows = rows_of(model, campaign).values(*own)
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)


def copy_of(gm, user):
    return import_campaign(user, export_campaign(gm.campaign).content)


def fight(gm, name):
    return gm.campaign.encounters.get(name=name)


def words(gm, name):
    viewer = Viewer.of(steps.load_fight(gm, fight(gm, name).pk), gm)
    shown = fight(gm, name).steps.filter(undone=False).order_by("number")
    return [line for step in shown for line in log.lines_of(viewer, step)]


def test_the_export_forgets_no_model_and_no_field():
    """Put a new field in the file, or list it above if it follows from the rest or is secret."""
    ours = [m for m in apps.get_models() if m.__module__.startswith(("characters.", "combat."))]
    assert {model.__name__ for model in ours if model not in EXPORTED} <= KEPT_BACK
    for model, (part, unnamed) in EXPORTED.items():
        fields = {field.name for field in model._meta.get_fields() if field.concrete}
        assert fields - {"id", *part.__struct_fields__} == set(unnamed.split()), model


def test_the_round_trip_is_lossless(played, outsider):
    copy = import_campaign(outsider.user, file := export_campaign(played.campaign).content)
    for model in EXPORTED:
        assert contents(model, copy.campaign) == contents(model, played.campaign) != []
    assert export_campaign(copy.campaign).content == file
    for name in ("The ford", "The bridge"):
        assert words(copy, name) == words(played, name)
    assert len(words(copy, "The ford")) > 3
    assert [seat.user for seat in copy.campaign.members.all()] == [outsider.user, None, None]


@pytest.mark.parametrize("system", ["stance"])
def test_a_copy_shares_nothing_with_its_original(played, outsider):
    copy = copy_of(played, outsider.user)
    campaign, before = copy.campaign, export_campaign(played.campaign).content
    characters = set(campaign.characters.values_list("pk", flat=True))
    pat = campaign.members.get(name="Pat")
    prompts = []
    for gm in (played, copy):
        records = [record_of(step) for step in rows_of(models.Step, gm.campaign)]
        prompts.append({prompt.id for record in records for prompt in record.every_prompt()})
    assert prompts[0].isdisjoint(prompts[1])
    fighters = [c for r in records for s in (r.start, r.now) for c in s.combatants.values()]
    assert {each.character for each in fighters} - {None} <= characters
    assert {each.player for each in fighters} == {None, pat.pk}
    assert set(map(int, fight(copy, "The ford").revisions)) <= characters
    bridge = fight(copy, "The bridge")
    assert set(campaign.characters.values_list("held_by", flat=True)) == {None, bridge.pk}

    steps.redo(copy, bridge.pk)
    play(copy, bridge, 5)
    assert steps.load_fight(copy, bridge.pk).player_of(1) == pat
    directing.end(copy, bridge.pk, regardless=True)
    assert not campaign.characters.exclude(held_by=None).exists()
    assert export_campaign(played.campaign).content == before


@pytest.mark.parametrize("system", ["chimera"])
def test_an_imported_fight_can_be_undone_from_its_end_to_its_start(played, outsider):
    directing.end(played, fight(played, "The bridge").pk, regardless=True)
    copy = copy_of(played, outsider.user)
    bridge = fight(copy, "The bridge")
    while steps.load_fight(copy, bridge.pk).step.before:
        steps.undo(copy, bridge.pk)
    assert steps.load_fight(copy, bridge.pk).step.stands_on == 1
    assert copy.campaign.characters.filter(held_by=bridge.pk).exists()


@pytest.mark.parametrize("system", ["therion"])
class TestOneSystem:
    def test_those_who_are_gone_for_good_stay_gone(self, played, outsider):
        directing.end(played, fight(played, "The bridge").pk, regardless=True)
        played.campaign.characters.get(player__name="Pat").delete()
        played.campaign.members.get(name="Pat").delete()
        copy = copy_of(played, outsider.user)
        assert export_campaign(copy.campaign).content == export_campaign(played.campaign).content
        with pytest.raises(Refused, match="A deleted character"):
            steps.undo(copy, fight(copy, "The bridge").pk)

    def test_the_order_of_fighters_in_the_file_does_not_matter(self, played, outsider):
        document = json.loads(file := export_campaign(played.campaign).content)
        now = document["encounters"][-1]["steps"][-1]["record"]["now"]
        now["combatants"] = dict(reversed(now["combatants"].items()))
        copy = import_campaign(outsider.user, msgspec.json.encode(document))
        assert export_campaign(copy.campaign).content == file

    def test_a_long_history_is_packed(self, played, outsider, monkeypatch):
        plain = export_campaign(played.campaign).content
        monkeypatch.setattr(exporting, "GZIPPED_FROM", len(plain))
        packed = export_campaign(played.campaign)
        assert (packed.filename, gzip.decompress(packed.content)) == ("thé-saga.json.gz", plain)
        assert import_campaign(outsider.user, packed.content).campaign.name == "Thé =Saga 🎲"

    def test_the_pages_give_a_file_with_no_way_in_and_take_it_back(
        self, played, gm_client, player_client, outsider_client, upload
    ):
        address = reverse("transfer:campaign", args=[played.campaign_id])
        assert player_client.get(address).status_code == 403
        assert outsider_client.get(address).status_code == 404
        file = gm_client.get(address).content
        users = [seat.user for seat in played.campaign.members.all() if seat.user]
        secrets = [Invitation.objects.get(campaign=played.campaign).token]
        secrets += [secret for user in users for secret in (user.username, user.password)]
        assert [secret for secret in secrets if secret.encode() in file] == []
        home = upload(outsider_client, reverse("transfer:import_campaign"), file)
        assert "The bridge" in home.text
        people = outsider_client.get(home.request["PATH_INFO"] + "people/")
        assert "Sam" in people.text
