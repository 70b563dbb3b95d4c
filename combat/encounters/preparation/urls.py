from django.urls import URLPattern, URLResolver, include, path

from combat.encounters.preparation import field_views, lists, views

_entrant = [
    path("count/", views.count, name="count"),
    path("more/", views.step, {"by": 1}, name="more"),
    path("fewer/", views.step, {"by": -1}, name="fewer"),
    path("options/", views.options, name="options"),
    path("group/", views.add_group, name="add_group"),
    path("out/", views.take_out, name="take_out"),
]

_field = [
    path("ready/", field_views.use_ready, name="use_ready_field"),
    path("saved/<int:field_id>/", field_views.use_saved, name="use_saved_field"),
    path("saved/<int:field_id>/delete/", field_views.delete_saved, name="delete_saved_field"),
    path("save/", field_views.save, name="save_field"),
    path("remove/", field_views.remove, name="remove_field"),
    path("back/", field_views.put_back, name="put_back_field"),
    path("paces/", field_views.paces, name="paces"),
    path("map/", field_views.upload_map, name="upload_map"),
    path("map/remove/", field_views.remove_map, name="remove_map"),
    path("map/show/", field_views.show_map, name="show_map"),
    path("places/", field_views.add_place, name="add_place"),
    path("places/move/", field_views.move_place, name="move_place"),
    path("places/remove/", field_views.remove_place, name="remove_place"),
    path("places/<int:place>/name/", field_views.rename_place, name="rename_place"),
    path("places/<int:place>/room/", field_views.room, name="room"),
    path("places/<int:place>/mark/", field_views.mark_place, name="mark_place"),
    path("ways/", field_views.join, name="join_places"),
    path("ways/kind/", field_views.way_kind, name="way_kind"),
    path("ways/behind/", field_views.way_behind, name="way_behind"),
    path("ways/remove/", field_views.part, name="part_places"),
    path("put/", field_views.put, name="put_in_place"),
]

_encounter: list[URLPattern | URLResolver] = [
    path("", views.page, name="prepare"),
    path("foes/", views.search, name="foes"),
    path("name/", views.rename, name="rename"),
    path("brawl/", views.brawl, name="prepare_brawl"),
    path("notes/", views.notes, name="notes"),
    path("sides/", views.add_side, name="add_side"),
    path("sides/<int:side>/", views.rename_side, name="rename_side"),
    path("sides/<int:side>/remove/", views.remove_side, name="remove_side"),
    path("enter/<int:character_id>/", views.enter, name="enter"),
    path("enter/<int:character_id>/retinue/", views.enter_retinue, name="enter_with_retinue"),
    path("entrants/<int:entrant_id>/", include(_entrant)),
    path("field/", include(_field)),
    path("start/", lists.start, {"rehearsal": False}, name="start"),
    path("rehearse/", lists.start, {"rehearsal": True}, name="rehearse"),
    path("copy/", lists.copy, name="copy"),
    path("archive/", lists.archive, {"away": True}, name="archive"),
    path("unarchive/", lists.archive, {"away": False}, name="unarchive"),
    path("earlier/", lists.move, {"by": -1}, name="earlier"),
    path("later/", lists.move, {"by": 1}, name="later"),
]

urlpatterns = [
    path("", lists.encounters, name="list"),
    path("new/", lists.new, name="new"),
    path("archived/", lists.archived, name="archived"),
    path("<int:encounter_id>/", include(_encounter)),
]
