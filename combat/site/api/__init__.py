"""The HTTP API. Its schemas cost time and memory, so they are loaded when it is first called."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from characters.campaigns.access import public


@public
@csrf_exempt
@never_cache
def gate(request: HttpRequest) -> HttpResponseBase:
    """Each operation has its own access rule, and checks a session's CSRF token itself."""
    try:
        request.resolver_match = match = resolve(request.path_info, "combat.site.api.root")
    except Resolver404:
        return JsonResponse({"detail": "There is no such operation. See /api/docs."}, status=404)
    response: HttpResponseBase = match.func(request, **match.kwargs)
    return response


def is_slow(request: HttpRequest) -> bool:
    """Every import is, in the sense of `idempotency.slow`."""
    return request.path_info.endswith("/import")
