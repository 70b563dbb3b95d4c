"""An encounter's field: laying it out, placing fighters on it, and carrying it into the fight."""

import io
import json

import pytest
from django.urls import reverse
from PIL import Image

from combat.encounters.fight import directing, starting, steps
from combat.encounters.models import Encounter, Entrant
from combat.encounters.preparation import entering, fields, preparing, saved_fields
from combat.encounters.visibility.maps import map_for
from combat.encounters.visibility.viewer import Viewer
from combat.lab import setups
from combat.rules.core.errors import Refused
from combat.rules.field.ready_fields import ready_fields
from combat.rules.registry import SYSTEMS
from combat.site.new_campaigns import start_sample_fight
from combat.transfer.exporting import export_campaign
from combat.transfer.files import BadFile
from combat.transfer.importing import import_campaign
from combat.trash.actions import destroy, restore_field

NEAR_BANK, BRIDGE, FAR_BANK, REEDS, WILLOWS = range(5)


@pytest.fixture
def system():
    return "therion"


@pytest.fixture
def raiders(gm, encounter, foe):
    """Seven, on the far bank of the ready bridge, which has room for two."""
    group = entering.enter(gm, encounter.pk, foe.pk, 1, 7)
    fields.use_ready(gm, encounter.pk, "bridge")
    return group


@pytest.fixture
def post(gm_client, encounter):
    def sent(name, *ids, **values):
        address = reverse(f"encounters:{name}", args=[encounter.campaign_id, encounter.pk, *ids])
        return gm_client.post(address, values, follow=True).text

    return sent


def foes(encounter):
    return list(encounter.entrants.filter(side=1).values_list("place", "count"))


def stored(encounter):
    row = Encounter.objects.get(pk=encounter.pk)
    return row.field, row.starts, list(row.entrants.values_list("place", "count"))


def png():
    Image.new("RGB", (60, 40), "green").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_every_ready_field_parts_the_sides_and_lets_them_meet(gm, encounter, raiders):
    for key, ready in ready_fields().items():
        fields.use_ready(gm, encounter.pk, key)
        placed = set(encounter.entrants.values_list("side", "place"))
        assert placed == {(0, ready.starts[0]), (1, ready.starts[1])}
        reached = {ready.starts[0]}
        for _ in ready.field.places:
            walked = (set(way.between) for way in ready.field.ways if way.kind != "gap")
            reached = reached.union(*(ends for ends in walked if ends & reached))
        assert reached == set(ready.field.named), key


def test_a_group_splits_and_joins_again(gm, encounter, foe, raiders):
    entering.put(gm, encounter.pk, raiders.pk, WILLOWS, 3)
    entering.enter(gm, encounter.pk, foe.pk, 1)
    assert foes(encounter) == [("Far bank", 5), ("Willows", 3)]
    entering.put(gm, encounter.pk, raiders.pk, WILLOWS, None)
    assert foes(encounter) == [("Willows", 8)]


def test_those_added_to_a_full_start_stand_beside_it_on_their_own_side(gm, encounter, foe, raiders):
    entering.set_count(gm, encounter.pk, raiders.pk, 2)
    entering.put_side(gm, encounter.pk, 1, BRIDGE)
    entering.enter(gm, encounter.pk, foe.pk, 1)
    assert foes(encounter) == [("Bridge", 2), ("Far bank", 1)]


def test_fighters_and_ways_follow_a_new_name_and_outlast_their_place(gm, encounter, foe, raiders):
    fields.rename_place(gm, encounter.pk, FAR_BANK, " Mill ")
    entering.enter(gm, encounter.pk, foe.pk, 1)
    assert foes(encounter) == [("Mill", 8)]
    assert ["Bridge", "Mill"] in [way["between"] for way in stored(encounter)[0]["ways"]]
    entering.put(gm, encounter.pk, raiders.pk, WILLOWS, None)
    fields.remove_place(gm, encounter.pk, "Willows")
    assert foes(encounter) == [("Mill", 8)]
    fields.set_field(gm, encounter.pk, None)
    assert foes(encounter) == [("", 8)]


def test_a_bad_change_is_told_at_its_fault_and_loses_nothing(encounter, raiders, post):
    for _ in range(11):
        post("add_place")
    before = stored(encounter)
    for name, place, field, typed, message in [
        ("rename_place", REEDS, "place-name-3", "BRIDGE", "already a place called"),
        ("rename_place", REEDS, "place-name-3", " ", "Give it a name."),
        ("room", FAR_BANK, "room-2", "6", "“Far bank” has room for 6 of each side, not 7."),
        ("room", FAR_BANK, "room-2", "many", "Enter a whole number"),
    ]:
        page = post(name, place, field=field, value=typed)
        assert message in page.split(f'id="{field}-error"')[1][:150]
        assert f'aria-describedby="{field}-error" value="{typed}"' in page
    assert "16 places at most" in post("add_place")
    assert "room for 2 of each side, not 3" in post(
        "put_in_place", entrant=raiders.pk, place=BRIDGE, count=3
    )
    assert "not 7" in post("put_in_place", whole_side=1, place=BRIDGE)
    assert "two different places" in post("join_places", place=1, other=1)
    assert "has been removed" in post("join_places", place=1, other=16)
    assert "not a picture" in post("upload_map", map=io.BytesIO(b"words"))
    assert stored(encounter) == before


@pytest.mark.parametrize("rehearsal", [False, True])
def test_the_fight_starts_as_it_was_laid_out(gm, encounter, foe, raiders, rehearsal):
    fields.change_place(gm, encounter.pk, WILLOWS, {"hidden": True})
    entering.put(gm, encounter.pk, raiders.pk, WILLOWS, 2)
    wave = entering.enter(gm, encounter.pk, foe.pk, 1, apart=True)
    entering.arrange(gm, encounter.pk, wave.pk, {"joins": 3, "place": "Reeds"})
    fight = starting.start(gm, preparing.copy(gm, encounter.pk).pk, rehearsal=rehearsal)
    start = steps.load_fight(gm, fight.pk).record.start
    assert start.field.named["Bridge"].room == 2
    placed = [(c.place, c.hidden, c.presence) for c in start.combatants.values() if c.side]
    assert placed[5:] == [("Willows", True, "present")] * 2 + [("Reeds", False, "waiting")]
    assert not any(hidden for _, hidden, _ in placed[:5])


def test_latecomers_come_on_where_they_are_put_or_where_their_side_began(
    gm, encounter, foe, raiders
):
    def add(count=1, **entrance):
        before = steps.load_fight(gm, encounter.pk).record.now.combatants.keys()
        directing.add_fighters(
            gm, encounter.pk, [Entrant(character=foe, side=1, count=count, **entrance)], ""
        )
        now = steps.load_fight(gm, encounter.pk).record.now.combatants
        return [now[id_].place for id_ in now.keys() - before]

    starting.start(gm, encounter.pk)
    assert (add(), add(place="Reeds")) == (["Far bank"], ["Reeds"])
    with pytest.raises(Refused, match="room for 2"):
        add(3, place="Bridge")
    with pytest.raises(Refused, match="no place called “Moon”"):
        add(place="Moon")


def test_the_labs_extra_foes_stand_with_their_side_as_far_as_there_is_room(
    gm, encounter, foe, raiders
):
    entering.set_count(gm, encounter.pk, raiders.pk, 1)
    entering.put_side(gm, encounter.pk, 1, BRIDGE)
    setup = setups.with_foes(setups.setup_from(gm, str(encounter.pk)), foe, 1, 2)
    assert [c.place for c in setup.fighters if c.side] == ["Bridge", "Bridge", "Far bank"]


def test_a_saved_field_is_a_copy_with_its_map_and_starts(gm, encounter, foe, raiders, post):
    fields.set_map(gm, encounter.pk, png())
    entering.put(gm, encounter.pk, raiders.pk, WILLOWS, 4)
    saved = saved_fields.save_from(gm, encounter.pk, "The ford")
    assert "Replace it" in post("save_field", field="field-name", value="the FORD")
    fields.set_field(gm, encounter.pk, None)
    saved_fields.use(gm, encounter.pk, saved.pk)
    saved_fields.delete(gm, saved.pk)
    assert {place for place, _ in foes(encounter)} == {"Willows"}
    assert Encounter.objects.get(pk=encounter.pk).map.width == 60
    fields.set_map(gm, encounter.pk, None)
    assert gm.campaign.pictures.exists()
    destroy(gm, "field", saved.pk)
    assert not gm.campaign.pictures.exists()


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_map_with_a_hidden_place_starts_as_the_gms_alone(gm, encounter, raiders, is_hidden):
    fields.change_place(gm, encounter.pk, REEDS, {"hidden": is_hidden})
    fields.set_map(gm, encounter.pk, png())
    loaded = steps.load_fight(gm, starting.start(gm, encounter.pk).pk)
    assert map_for(Viewer(loaded, is_gm=True))
    assert (map_for(Viewer(loaded, is_gm=False)) is None) == is_hidden


def test_fields_go_out_in_a_file_and_come_back(gm, encounter, raiders):
    fields.set_map(gm, encounter.pk, png())
    saved_fields.save_from(gm, encounter.pk, "The ford")
    starting.start(gm, encounter.pk)
    text = export_campaign(gm.campaign).content
    campaign = import_campaign(gm.user, text).campaign
    copy, saved = campaign.encounters.get(), campaign.saved_fields.get()
    assert stored(copy) == stored(encounter)
    assert (saved.field, saved.starts) == stored(encounter)[:2]
    assert copy.map == saved.map == campaign.pictures.get()

    for spoil, message in [
        (lambda e: e["field"]["ways"][1].update(between=["Bridge", "Moon"]), "ways.1.between"),
        (lambda e: e["entrants"][0].update(place="Moon"), "place: There is no place"),
        (lambda e: e.update(starts=["Moon"]), "starts.0"),
    ]:
        file = json.loads(text)
        spoil(file["encounters"][0])
        with pytest.raises(BadFile, match=f"encounter 1: .*{message}"):
            import_campaign(gm.user, json.dumps(file).encode())


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_sample_campaign_has_an_encounter_on_a_field(gm, key):
    campaign = start_sample_fight(gm.user, key).campaign
    [prepared] = preparing.upcoming(campaign)
    assert set(prepared.entrants.values_list("place", flat=True)) == {"Near bank", "Far bank"}
    assert starting.start(campaign.members.get(), prepared.pk, rehearsal=True).status == "running"


@pytest.mark.parametrize(
    "loss",
    [
        [("remove_field", {})],
        [("remove_place", {"place": "Old reeds"})],
        [("use_ready_field", {"ready": "tavern"}), ("use_ready_field", {"ready": "chase"})],
    ],
)
def test_a_field_that_was_lost_is_put_back_whole(gm, encounter, raiders, post, loss):
    def laid_out():
        kept = Encounter.objects.filter(pk=encounter.pk).values("field", "starts", "map")
        return [*kept, *encounter.entrants.values_list("pk", "place")]

    fields.rename_place(gm, encounter.pk, REEDS, "Old reeds")
    entering.put(gm, encounter.pk, raiders.pk, REEDS, None)
    fields.set_map(gm, encounter.pk, png())
    before = laid_out()
    for name, values in loss:
        assert "Put back the last field" in post(name, **values)
    assert laid_out() != before
    post("put_back_field")
    assert laid_out() == before


def test_a_deleted_saved_field_is_restored_unless_its_name_is_taken(
    gm, gm_client, encounter, raiders, post
):
    saved = saved_fields.save_from(gm, encounter.pk, "Ford")
    restore = reverse("trash:restore_field", args=[gm.campaign_id, saved.pk])
    post("delete_saved_field", saved.pk)
    assert restore in gm_client.get(reverse("trash:list", args=[gm.campaign_id])).text
    other = saved_fields.save_from(gm, encounter.pk, "FORD")
    assert "Delete that one first" in gm_client.post(restore, follow=True).text
    post("delete_saved_field", other.pk)
    gm_client.post(restore)
    assert list(gm.campaign.saved_fields.all()) == [saved]


def test_a_saved_field_that_is_replaced_can_be_restored_with_its_map(gm, encounter, raiders):
    fields.set_map(gm, encounter.pk, png())
    old = saved_fields.save_from(gm, encounter.pk, "Ford")
    fields.set_map(gm, encounter.pk, None)
    fields.set_paces(gm, encounter.pk, 25)
    new = saved_fields.save_from(gm, encounter.pk, "Ford", replace=True)
    assert [each.field["paces"] for each in gm.campaign.saved_fields.all()] == [25]
    saved_fields.delete(gm, new.pk)
    back = restore_field(gm, old.pk)
    assert (back.field["paces"], back.map.width) == (10, 60)
