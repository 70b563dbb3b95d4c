from django.urls import path

from characters.campaigns import (
    accounts,
    condition_views,
    house_rule_views,
    joining,
    people,
    seat_request_views,
    token_views,
)
from characters.campaigns.models import Role

app_name = "campaigns"

_PEOPLE = "c/<int:campaign_id>/people/"
_CONDITIONS = "c/<int:campaign_id>/rules/conditions/"
_ASKING = _PEOPLE + "asking/<int:request_id>/"

urlpatterns = [
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("welcome/<str:token>/", accounts.welcome, name="welcome"),
    path("welcome/gm/<slug:token>/", accounts.welcome_gm, name="welcome_gm"),
    path("gms/", accounts.gms, name="gms"),
    path("tokens/", token_views.page, name="tokens"),
    path("tokens/<int:token_id>/revoke/", token_views.revoke, name="revoke_token"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("seat/", seat_request_views.ask, name="ask"),
    path("seat/waiting/", seat_request_views.wait, name="wait"),
    path("c/<int:campaign_id>/preferences/", people.preferences, name="preferences"),
    path("c/<int:campaign_id>/rules/", house_rule_views.reference, name="rules"),
    path("c/<int:campaign_id>/rules/house/", house_rule_views.house_rules, name="house_rules"),
    path(
        "c/<int:campaign_id>/rules/house/sample/", house_rule_views.sample, name="sample_exchange"
    ),
    path(_CONDITIONS, condition_views.page, name="conditions"),
    path(_CONDITIONS + "edit/", condition_views.edit, name="condition"),
    path(_CONDITIONS + "delete/", condition_views.delete, name="delete_condition"),
    path(_CONDITIONS + "restore/", condition_views.restore, name="restore_condition"),
    path(_CONDITIONS + "restock/", condition_views.restock, name="restock_conditions"),
    path(_PEOPLE, people.people, name="people"),
    path(_PEOPLE + "invite/", people.invitation, {"role": Role.PLAYER}, name="invite"),
    path(_PEOPLE + "invite-gm/", people.invitation, {"role": Role.GM}, name="invite_gm"),
    path(_PEOPLE + "asking/", seat_request_views.waiting, name="waiting"),
    path(_ASKING + "allow/", seat_request_views.answer, {"allowed": True}, name="allow"),
    path(_ASKING + "refuse/", seat_request_views.answer, {"allowed": False}, name="refuse"),
    path(_PEOPLE + "<int:seat_id>/", people.person, name="person"),
    path(_PEOPLE + "<int:seat_id>/link/", people.seat_link, name="seat_link"),
    path(_PEOPLE + "<int:seat_id>/remove/", people.remove, name="remove"),
    path(_PEOPLE + "<int:seat_id>/switches/", people.switches, name="switches"),
]
