from django.urls import include, path

from combat.trash import views

app_name = "trash"

_CHARACTER, _ENCOUNTER = "deleted/characters/<int:pk>/", "deleted/encounters/<int:pk>/"
_ITEM, _NOTE = "deleted/items/<int:pk>/", "deleted/notes/<int:pk>/"
_FIELD = "deleted/fields/<int:pk>/"

_campaign = [
    path("delete/", views.delete_campaign, name="campaign"),
    path("encounters/<int:encounter_id>/delete/", views.delete_encounter, name="encounter"),
    path("deleted/", views.recently_deleted, name="list"),
    path(_CHARACTER + "restore/", views.restore_character, name="restore_character"),
    path(_ITEM + "restore/", views.restore_item, name="restore_item"),
    path(_ENCOUNTER + "restore/", views.restore_encounter, name="restore_encounter"),
    path(_FIELD + "restore/", views.restore_field, name="restore_field"),
    path(_FIELD + "destroy/", views.destroy, {"kind": "field"}, name="destroy_field"),
    path(_NOTE + "restore/", views.restore_note, name="restore_note"),
    path(_NOTE + "destroy/", views.destroy, {"kind": "note"}, name="destroy_note"),
    path(_CHARACTER + "destroy/", views.destroy, {"kind": "character"}, name="destroy_character"),
    path(_ITEM + "destroy/", views.destroy, {"kind": "item"}, name="destroy_item"),
    path(_ENCOUNTER + "destroy/", views.destroy, {"kind": "encounter"}, name="destroy_encounter"),
]

urlpatterns = [
    path("deleted/", views.deleted_campaigns, name="campaigns"),
    path("deleted/<int:pk>/restore/", views.restore_campaign, name="restore_campaign"),
    path("deleted/<int:pk>/destroy/", views.destroy_campaign, name="destroy_campaign"),
    path("c/<int:campaign_id>/", include(_campaign)),
]
