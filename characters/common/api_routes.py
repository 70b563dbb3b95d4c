"""Declares an operation together with its access rule, so that none can be without one."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import transaction
from ninja import Router

V = TypeVar("V", bound=Callable[..., Any])

FAULT = {
    "description": "Refused",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Fault"}}},
}


@dataclass(frozen=True)
class Access:
    """Who may call an operation."""

    name: str
    in_words: str
    auth: Sequence[Callable[..., Any]]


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
        """`route` is a method and a path. `extra` adds to its entry in the OpenAPI schema.

        The view's return type is the schema of its `reply`, and its docstring the manual's text.
        A request that `writes` is done whole or not at all.
        """
        method, path = route.split()

        def register(view: V) -> V:
            summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
            schema = reply or inspect.signature(view).return_annotation
            responses = {**extra.get("responses", {}), "4XX": FAULT}
            operation = {
                "path": path,
                "methods": [method],
                "view_func": transaction.atomic(view) if writes and method != "GET" else view,
                "auth": access.auth,
                "response": {204 if schema is None else status: schema},
                "operation_id": view.__name__,
                "tags": [tag or self.tag],
                "summary": summary.removesuffix("."),
                "description": " ".join([*description.split(), access.in_words]),
                "openapi_extra": {**extra, "responses": responses, "x-access": access.name},
            }
            self._operations.append(operation)
            return view

        return register
