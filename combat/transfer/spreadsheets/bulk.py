"""Writes thousands of rows within moments, since on SQLite every table's taps wait meanwhile.

`bulk_create` spends most of its time on preparing values, with the database locked. Here
that is done beforehand.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Field, Max, Model, QuerySet


class BulkSave:
    """A campaign's rows, new and old. Of an old one, only the `changeable` fields are saved."""

    def __init__(
        self, own: QuerySet[Any], rows: Sequence[Model], changeable: Sequence[str] = ()
    ) -> None:
        """`own` finds all of the campaign's rows."""
        self._own, self._new = own, [row for row in rows if not row.pk]
        self._all = [field for field in own.model._meta.fields if not field.primary_key]
        self._changed = [field for field in self._all if field.name in changeable]
        self._inserts = [_values(row, self._all) for row in self._new]
        self._updates = [[*_values(row, self._changed), row.pk] for row in rows if row.pk]

    def save(self) -> None:
        """With the campaign locked. The new rows get their ids."""
        model, quoted = self._own.model, connection.ops.quote_name
        changes = ", ".join(f"{quoted(field.column)} = %s" for field in self._changed)
        update = f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE id = %s"  # noqa: S608
        if self._updates:
            with connection.cursor() as cursor:
                cursor.executemany(update, self._updates)
        last = self._own.aggregate(last=Max("pk", default=0))["last"]
        insert(model, [field.column for field in self._all], self._inserts)
        ids = self._own.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
        for row, pk in zip(self._new, ids, strict=True):
            row.pk = pk


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    quoted = connection.ops.quote_name
    names, places = ", ".join(map(quoted, columns)), ", ".join("%s" for _ in columns)
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({places})"  # noqa: S608
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(rows))


def _values(row: Model, fields: "Sequence[Field[Any, Any]]") -> list[Any]:
    return [field.get_db_prep_save(field.pre_save(row, not row.pk), connection) for field in fields]
