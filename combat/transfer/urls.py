from django.urls import include, path

from combat.transfer import previewing, views

app_name = "transfer"

_campaign = [
    path("files/", views.files, name="files"),
    path("files/campaign/", views.export_campaign, name="campaign"),
    path("characters/<int:character_id>/export/", views.export_character, name="character"),
    path("files/game/", views.export_game, name="game"),
    path("files/game/import/", views.import_game, name="import_game"),
    path("files/character/", views.import_character, name="import_character"),
]
for _key in ("bestiary", "armoury"):
    _campaign += [
        path(f"files/{_key}/", views.export_spreadsheet, {"key": _key}, name=_key),
        path(f"files/{_key}/template/", views.template, {"key": _key}, name=f"{_key}_template"),
        path(
            f"{_key}/import/", previewing.import_spreadsheet, {"key": _key}, name=f"import_{_key}"
        ),
    ]

urlpatterns = [
    path("import/", views.import_campaign, name="import_campaign"),
    path("c/<int:campaign_id>/", include(_campaign)),
]
