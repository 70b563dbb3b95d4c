"""What is secret on a prepared field stays so once the fight has begun."""

from combat.encounters.preparation import fields, preparing, saved_fields
from tests.encounters.tables import Person
from tests.pictures.drawing import quartered
from tests.trust.prying import arguments_at, everything, routes
from tests.trust.test_twins import Watcher, assert_alike, lay  # noqa: F401 - a fixture

GROTTO = {"name": "Zgrotto", "hidden": True, "cover": True}


def on_the_bridge(table, *, with_secrets):
    gm, pk = table.gm.member, table.encounter.pk
    table.foe("Thug")
    fields.use_ready(gm, pk, "bridge")
    if with_secrets:
        fields.add_place(gm, pk)
        fields.change_place(gm, pk, 5, GROTTO)
        fields.change_way(gm, pk, (0, 5), {"behind": True})
        table.foe("Lurker", place="Zgrotto")
        fields.set_map(gm, pk, quartered())
        saved_fields.save_from(gm, pk, "Zlair")
    return table


def test_a_hidden_place_its_lurker_and_a_map_of_it_change_nothing_for_a_player(lay):  # noqa: F811
    twins = [on_the_bridge(lay("jorune"), with_secrets=secret) for secret in (False, True)]
    assert_alike(*(Watcher(table).review() for table in twins))


def test_only_the_gm_finds_a_hidden_place_a_saved_field_or_the_maps_address(lay):  # noqa: F811
    table = on_the_bridge(lay("jorune"), with_secrets=True)
    table.start()
    markers = {"Zgrotto", "Zlair", table.encounter.map_id}
    arguments = arguments_at(table, table.share_screen())

    def found_by(person, among):
        texts = [text for _, _, text in everything(person, arguments, among)]
        return {marker for marker in markers if any(marker in text for text in texts)}

    near = [r for r in routes() if "field" in r or "screen" in r or r.endswith("_id>/")]
    copy = preparing.copy(table.gm.member, table.encounter.pk)
    page = table.gm.sees(f"{table.home}encounters/{copy.pk}/")
    assert all(marker in page for marker in markers)
    assert found_by(table.pat, [*near, *(r for r in routes() if "fight" in r)]) == set()
    assert found_by(Person(table), near) == set()
