from django.urls import include, path

from combat.lab import coach_views, forecast_views, views
from combat.lab.prompt_odds_view import table_odds

app_name = "lab"

_lab = [
    path("", views.home, name="home"),
    path("odds/", views.odds, name="odds"),
    path("compare/", views.compare, name="compare"),
    path("sweep/", views.sweep, name="sweep"),
    path("studies/<slug:key>/", views.study, name="study"),
    path("shared/<int:study_id>/", views.shared, name="shared"),
    path("shared/<int:study_id>/remove/", views.unshare, name="unshare"),
    path("forecast/<int:encounter_id>/", forecast_views.forecast, name="forecast"),
    path(
        "forecast/<int:encounter_id>/brief/", forecast_views.forecast, {"brief": True}, name="brief"
    ),
    path("forecast/<int:encounter_id>/fair/", forecast_views.fair_fight, name="fair"),
]

urlpatterns = [
    path("fights/<int:encounter_id>/odds/", table_odds, name="table_odds"),
    path("fights/<int:encounter_id>/coach/<slug:prompt_id>/", coach_views.coaching, name="coach"),
    path("fights/<int:encounter_id>/winning/", coach_views.winning, name="winning"),
    path("fights/<int:encounter_id>/story/", coach_views.fight_story, name="story"),
    path("lab/", include(_lab)),
]
