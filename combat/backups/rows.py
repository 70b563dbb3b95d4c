"""Copies every row from one database to another of the same schema, whatever their kinds."""

from itertools import islice

from django.core.management.color import no_style
from django.db import OperationalError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from combat.backups.releases import models_of

BATCH = 500
LOCK_TRIES = 50


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces all that the target holds, or nothing."""
    models = models_of(target)
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {_table(target, model)}")  # noqa: S608
            _copy_table(model, source, target)
        target.check_constraints()  # Before the sequences, which no rollback would put back.
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def stop_writers(postgresql: BaseDatabaseWrapper) -> None:
    """Until the transaction ends. Readers go on."""
    tables = ", ".join(_table(postgresql, model) for model in models_of(postgresql))
    # It gives way before PostgreSQL would see a deadlock and fail some player's tap.
    lock = f"SET LOCAL lock_timeout = 200; LOCK {tables} IN EXCLUSIVE MODE"
    for tries_left in reversed(range(LOCK_TRIES)):
        try:
            with transaction.atomic(postgresql.alias), postgresql.cursor() as cursor:
                cursor.execute(lock)
        except OperationalError:
            if not tries_left:
                raise
        else:
            return


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Not `bulk_create`, which would stamp today's date on every step."""
    fields = model._meta.local_concrete_fields
    columns = ", ".join(target.ops.quote_name(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {_table(target, model)} ({columns}) VALUES ({blanks})"  # noqa: S608
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _table(database: BaseDatabaseWrapper, model: type[Model]) -> str:
    return database.ops.quote_name(model._meta.db_table)
