from django.urls import include, path

from combat.site import views

handler400 = "combat.site.errors.bad_request"
handler403 = "combat.site.errors.forbidden"
handler404 = "combat.site.errors.not_found"
handler500 = "combat.site.errors.server_error"

urlpatterns = [
    path("", views.front, name="front"),
    path("healthz", views.health, name="health"),
    path("sample/", views.sample_fight, name="sample_fight"),
    path("new/", views.new_campaign, name="new_campaign"),
    path("c/<int:campaign_id>/rename/", views.rename_campaign, name="rename_campaign"),
    path("", include("characters.campaigns.urls")),
    path("c/<int:campaign_id>/armoury/", include("characters.equipment.urls")),
    path("c/<int:campaign_id>/", include("characters.roster.urls")),
    path("c/<int:campaign_id>/", include("combat.encounters.urls")),
    path("c/<int:campaign_id>/", views.campaign_home, name="campaign_home"),
]
