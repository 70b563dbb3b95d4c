"""Declares an operation together with its access rule, so that none can be without one."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar

from django.db import transaction
from django.http import HttpRequest
from ninja import Router

from characters.campaigns.api.callers import WHO_MAY, Access, Bearer, Session
from combat.rules.core.sheets import StrictModel

V = TypeVar("V", bound=Callable[..., Any])

CAMPAIGN = "/campaigns/{int:campaign_id}"
FAULT = {
    "description": "Refused",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Fault"}}},
}


class Routes:
    """Ninja's routers cannot share a path, so all of these are added to one."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self._operations: list[dict[str, Any]] = []

    def add_to(self, router: Router) -> None:
        for operation in self._operations:
            router.add_api_operation(**operation)

    def serve(
        self,
        route: str,
        access: Access,
        *,
        status: int = 200,
        writes: bool = True,
        tag: str = "",
        reply: Any = None,
        extra: Mapping[str, Any] = {},
    ) -> Callable[[V], V]:
        """`route` is a method and a path. The view's first argument is the user or the member.

        Its return type is the schema of its `reply`, and its docstring the manual's text. A request
        that `writes` is done whole or not at all. `extra` adds to its entry in the OpenAPI schema.
        """
        method, path = route.split()
        whole = transaction.atomic if writes and method != "GET" else nullcontext

        def register(view: V) -> V:
            summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
            schema = reply or inspect.signature(view).return_annotation
            responses = {**extra.get("responses", {}), "4XX": FAULT}
            operation = {
                "path": path,
                "methods": [method],
                "view_func": _for_ninja(view, whole, in_campaign=path.startswith(CAMPAIGN)),
                "auth": [Bearer(access), Session(access)],
                "response": {204 if schema is None else status: schema},
                "operation_id": view.__name__,
                "tags": [tag or self.tag],
                "summary": summary.removesuffix("."),
                "description": " ".join([*description.split(), WHO_MAY[access]]),
                "openapi_extra": {**extra, "responses": responses, "x-access": access},
            }
            self._operations.append(operation)
            return view

        return register


def _for_ninja(
    view: Callable[..., Any], whole: Callable[[], Any], *, in_campaign: bool
) -> Callable[..., Any]:
    _, *own = inspect.signature(view).parameters.values()
    wants_request = any(parameter.name == "request" for parameter in own)

    @wraps(view)
    def operation(request: HttpRequest, campaign_id: int = 0, **given: Any) -> Any:
        with whole():
            return view(
                vars(request)["auth"], **given, **{"request": request} if wants_request else {}
            )

    campaign = inspect.Parameter("campaign_id", inspect.Parameter.KEYWORD_ONLY, annotation=int)
    parameters = [campaign] * in_campaign + [_as_declared(parameter) for parameter in own]
    vars(operation)["__signature__"] = inspect.Signature(parameters)
    return operation


def _as_declared(parameter: inspect.Parameter) -> inspect.Parameter:
    """A body whose every field is optional can be left out."""
    body = parameter.annotation
    if isinstance(body, type) and issubclass(body, StrictModel):
        needed = any(field.is_required() for field in body.model_fields.values())
        parameter = parameter if needed else parameter.replace(default=body())
    return parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
