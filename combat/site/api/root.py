"""Gathers each app's operations, and describes them."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.generic import RedirectView
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase
from ninja.openapi.schema import OpenAPISchema

from characters.campaigns.api import accounts, conditions, joining, people, systems
from characters.common.api_shapes import Fault
from characters.equipment import api as equipment
from characters.roster.api import characters, counters, deeds, portraits
from combat.encounters.api import checks, direction, fields, play, preparation, recaps, screen
from combat.encounters.api import conditions as conditions_in_play
from combat.journal import api as journal
from combat.lab.api import forecasts, questions, studies
from combat.site.api import campaigns, faults, files, trash


class Manual(DocsBase):
    """The schema as a plain page. Swagger UI would need a looser content security policy."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema, topics = api.get_openapi_schema(), defaultdict(list)
        for address, operations in schema["paths"].items():
            for method, operation in operations.items():
                topics[operation["tags"][0]].append((method, address, operation))
        in_order = {module.routes.tag: topics[module.routes.tag] for module in MODULES}
        return render(request, "site/api.html", {"schema": schema, "topics": in_order})


class API(NinjaAPI):
    def get_openapi_schema(self, **_options: Any) -> OpenAPISchema:
        return self._schema

    @cached_property
    def _schema(self) -> OpenAPISchema:
        """Made once, since anyone may ask for it."""
        schema = super().get_openapi_schema(path_prefix="/api/")
        schema["components"]["schemas"]["Fault"] = Fault.model_json_schema()
        return schema


api = API(
    title="Roundkeeper’s API",
    version="1",
    description=(
        "Make a token, and send it with each request as `Authorization: Bearer TOKEN`. "
        "A change that is sent again with the same `Idempotency-Key` header counts once."
    ),
    urls_namespace="api",
    docs=Manual(),
    parser=faults.StrictParser(),
)
faults.explain_to(api)
MODULES = (
    campaigns,
    systems,
    conditions,
    people,
    joining,
    screen,
    characters,
    portraits,
    counters,
    deeds,
    equipment,
    preparation,
    fields,
    play,
    direction,
    conditions_in_play,
    checks,
    recaps,
    journal,
    files,
    trash,
    questions,
    forecasts,
    studies,
    accounts,
)
for module in MODULES:
    module.routes.add_to(api.default_router)

urlpatterns = [path("api/", RedirectView.as_view(url="/api/docs")), path("api/", api.urls)]
