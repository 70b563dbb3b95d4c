"""The root of the HTTP API. Each app brings a router."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase
from ninja.security import django_auth

from combat.lab.api import router as lab


class Manual(DocsBase):
    """The schema as a plain page. Swagger UI would need a looser content security policy."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        context = {"schema": api.get_openapi_schema(), "json": self.get_openapi_url(api, kwargs)}
        return render(request, "site/api.html", context)


api = NinjaAPI(
    title="Roundkeeper’s API",
    version="1",
    description=(
        "Sign in first. Then send the session cookie with each request, and the value of the "
        "csrftoken cookie in an X-CSRFToken header."
    ),
    urls_namespace="api",
    auth=[django_auth],
    docs=Manual(),
)
api.add_router("", lab)
