from django.urls import path

from combat.encounters.recap import views

urlpatterns = [
    path("fights/<int:encounter_id>/recap/", views.recap_page, name="recap"),
    path("fights/<int:encounter_id>/replay/<int:round_>/", views.replay_page, name="replay"),
    path("fights/<int:encounter_id>/log.md", views.markdown, name="markdown"),
    path("fights/<int:encounter_id>/loot/", views.loot_page, name="loot"),
    path("encounters/<int:encounter_id>/cards/", views.cards_page, name="cards"),
    path("characters/<int:character_id>/history/", views.history_page, name="history"),
]
