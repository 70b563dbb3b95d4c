from django.urls import include, path, re_path

from combat.encounters.views import pictures, screen
from combat.site import api, home, views

handler400 = "combat.site.errors.bad_request"
handler403 = "combat.site.errors.forbidden"
handler404 = "combat.site.errors.not_found"
handler500 = "combat.site.errors.server_error"

urlpatterns = [
    path("c/<int:campaign_id>/", include("combat.encounters.urls")),  # First: every tap is here.
    path("c/<int:campaign_id>/", include("combat.lab.urls")),
    path("", views.front, name="front"),
    path("healthz", views.health, name="health"),
    path("screen/<slug:token>/", screen.page, name="screen"),
    path("screen/<slug:token>/stream/", screen.stream, name="screen_stream"),
    path("screen/<slug:token>/join/", screen.join_code, name="screen_join_code"),
    path("pictures/<slug:key>.webp", pictures.picture, name="picture"),
    re_path("^api/", api.gate),
    path("sample/", views.sample_fight, name="sample_fight"),
    path("new/", views.new_campaign, name="new_campaign"),
    path("c/<int:campaign_id>/rename/", views.rename_campaign, name="rename_campaign"),
    path("", include("combat.transfer.urls")),
    path("", include("combat.trash.urls")),
    path("", include("characters.campaigns.urls")),
    path("c/<int:campaign_id>/journal/", include("combat.journal.urls")),
    path("c/<int:campaign_id>/armoury/", include("characters.equipment.urls")),
    path("c/<int:campaign_id>/", include("characters.roster.urls")),
    path("c/<int:campaign_id>/quick-fight/", home.quick_fight, name="quick_fight"),
    path("c/<int:campaign_id>/missed/", home.missed_fight, name="missed_fight"),
    path("c/<int:campaign_id>/", home.campaign_home, name="campaign_home"),
]
