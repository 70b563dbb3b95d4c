"""Queries that every tap makes. Django takes several times as long to build one as to run it.

Passing a turn takes the server 7.5 ms of processor time with this, and 9.9 without
(`python -m tests.benchmarks cpu`). tests/site/test_stock_django.py compares the rows of both ways.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import Model, QuerySet

P = ParamSpec("P")
RowT = TypeVar("RowT", bound=Model)

STAND_IN = 2_000_000_000


def precompiled(build: Callable[P, QuerySet[RowT]]) -> Callable[P, list[RowT]]:
    """Positional arguments are ids. The SQL is built once for each set of keyword arguments."""

    @cache
    def compiled(*stand_ins: Any, **options: Any) -> tuple[type[RowT], str, tuple[Any, ...]]:
        queryset = build(*stand_ins, **options)
        return queryset.model, *queryset.query.sql_with_params()

    @wraps(build)
    def fetch(*ids: P.args, **options: P.kwargs) -> list[RowT]:
        given = {str(stand_in): id_ for stand_in, id_ in enumerate(ids, STAND_IN)}
        model, sql, values = compiled(*given, **options)  # type: ignore[arg-type]
        return list(model._base_manager.raw(sql, [given.get(str(each), each) for each in values]))

    return fetch
