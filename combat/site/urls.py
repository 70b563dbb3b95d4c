from django.urls import include, path

from combat.site import views

urlpatterns = [
    path("", include("characters.campaigns.urls")),
    path("c/<int:campaign_id>/", views.campaign_home, name="campaign_home"),
]
