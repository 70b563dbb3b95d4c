from django.urls import URLPattern, URLResolver, include, path

from combat.encounters.views import preparation, preparation_list

_entrant = [
    path("count/", preparation.count, name="count"),
    path("more/", preparation.step, {"by": 1}, name="more"),
    path("fewer/", preparation.step, {"by": -1}, name="fewer"),
    path("options/", preparation.options, name="options"),
    path("group/", preparation.add_group, name="add_group"),
    path("out/", preparation.take_out, name="take_out"),
]

_encounter: list[URLPattern | URLResolver] = [
    path("", preparation.page, name="prepare"),
    path("foes/", preparation.search, name="foes"),
    path("name/", preparation.rename, name="rename"),
    path("notes/", preparation.notes, name="notes"),
    path("sides/", preparation.add_side, name="add_side"),
    path("sides/<int:side>/", preparation.rename_side, name="rename_side"),
    path("sides/<int:side>/remove/", preparation.remove_side, name="remove_side"),
    path("enter/<int:character_id>/", preparation.enter, name="enter"),
    path("entrants/<int:entrant_id>/", include(_entrant)),
    path("start/", preparation_list.start, {"rehearsal": False}, name="start"),
    path("rehearse/", preparation_list.start, {"rehearsal": True}, name="rehearse"),
    path("copy/", preparation_list.copy, name="copy"),
    path("archive/", preparation_list.archive, {"away": True}, name="archive"),
    path("unarchive/", preparation_list.archive, {"away": False}, name="unarchive"),
    path("earlier/", preparation_list.move, {"by": -1}, name="earlier"),
    path("later/", preparation_list.move, {"by": 1}, name="later"),
]

urlpatterns = [
    path("", preparation_list.encounters, name="list"),
    path("new/", preparation_list.new, name="new"),
    path("archived/", preparation_list.archived, name="archived"),
    path("<int:encounter_id>/", include(_encounter)),
]
