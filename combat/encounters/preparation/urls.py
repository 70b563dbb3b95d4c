from django.urls import URLPattern, URLResolver, include, path

from combat.encounters.preparation import lists, views

_entrant = [
    path("count/", views.count, name="count"),
    path("more/", views.step, {"by": 1}, name="more"),
    path("fewer/", views.step, {"by": -1}, name="fewer"),
    path("options/", views.options, name="options"),
    path("group/", views.add_group, name="add_group"),
    path("out/", views.take_out, name="take_out"),
]

_encounter: list[URLPattern | URLResolver] = [
    path("", views.page, name="prepare"),
    path("foes/", views.search, name="foes"),
    path("name/", views.rename, name="rename"),
    path("notes/", views.notes, name="notes"),
    path("sides/", views.add_side, name="add_side"),
    path("sides/<int:side>/", views.rename_side, name="rename_side"),
    path("sides/<int:side>/remove/", views.remove_side, name="remove_side"),
    path("enter/<int:character_id>/", views.enter, name="enter"),
    path("entrants/<int:entrant_id>/", include(_entrant)),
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
