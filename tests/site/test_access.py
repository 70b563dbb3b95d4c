"""Walks every URL with each kind of visitor."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from combat.site.api.root import api
from tests.api.bots import Bot


def routes(patterns, prefix="/"):
    """Every page. The API's operations are walked by its schema instead."""
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), getattr(each.callback, "access", None)


def operations(campaign_id=1):
    for path, methods in api.get_openapi_schema()["paths"].items():
        address = re.sub(r"{.+?}", "1", path.replace("{campaign_id}", str(campaign_id)))
        for method, operation in methods.items():
            yield method.upper(), address, operation.get("x-access")


@pytest.fixture
def guarded(campaign):
    """The address and rule of each page that is not for everyone."""
    return [
        (re.sub(r"<.+?>", "1", route.replace("<int:campaign_id>", str(campaign.pk))), access)
        for route, access in routes(get_resolver().url_patterns)
        if access != "public"
    ]


def statuses(client, path):
    return {client.get(path).status_code, client.post(path).status_code}


def test_every_route_states_who_may_open_it():
    for route, access in routes(get_resolver().url_patterns):
        assert access in {"public", "signed in", "accounts", "members", "gms"}, route
        assert ("<int:campaign_id>" in route) == (access in {"members", "gms"}), route


def test_the_signed_out_are_sent_to_sign_in(client, guarded):
    for path, _ in guarded:
        assert client.post(path).url == f"/sign-in/?next={path}"
        assert client.get(path, headers={"HX-Request": "true"})["HX-Redirect"] == "/sign-in/"


def test_a_stranger_finds_no_campaign(outsider_client, guarded):
    for path, access in guarded:
        if access in {"members", "gms"}:
            assert statuses(outsider_client, path) == {404}, path


def test_a_player_is_kept_from_the_gms_pages(player_client, guarded):
    for path, access in guarded:
        if access in {"accounts", "gms"}:
            assert statuses(player_client, path) == {403}, path


def test_a_post_without_its_csrf_token_is_refused(gm, guarded):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm.user)
    for path, _ in guarded:
        assert "out of date" in client.post(path).text, path


def test_no_operation_of_the_api_is_left_out_of_its_schema():
    in_the_schema = {path for _, path, _ in operations()}
    served = routes(get_resolver("combat.site.api.root").url_patterns)
    addresses = {re.sub(r"<.+?>", "1", route) for route, _ in served}
    assert addresses - in_the_schema == {"/api/", "/api/docs", "/api/openapi.json"}


def test_every_operation_states_who_may_call_it():
    for _, path, access in operations():
        is_a_way_in = path in ("/api/join", "/api/seat", "/api/seat/collect")
        assert access in {"signed in", "accounts", "owner", "members", "gms"} or is_a_way_in, path
        assert path.startswith("/api/campaigns/1") == (access in {"members", "gms"}), path


def test_the_api_shows_a_stranger_no_campaign(outsider, outsider_client, campaign):
    for client in (outsider_client, Bot(outsider).client):
        for method, path, access in operations(campaign.pk):
            if access in {"members", "gms"}:
                assert client.generic(method, path).status_code == 404, path


def test_the_api_keeps_a_player_from_the_gms_operations(player, player_client, campaign):
    for client in (player_client, Bot(player).client):
        for method, path, access in operations(campaign.pk):
            if access in {"accounts", "owner", "gms"}:
                assert client.generic(method, path).status_code == 403, path


def test_the_api_turns_away_the_signed_out(client, db):
    for method, path, access in operations():
        assert client.generic(method, path).status_code == 401 or access == "public", path


def test_the_api_refuses_a_sessions_change_without_its_csrf_token(gm):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm.user)
    for method, path, access in operations():
        if method != "GET" and access != "public":
            assert "CSRF" in client.generic(method, path).json()["detail"], path
