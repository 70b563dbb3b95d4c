"""Which release wrote a database. One from a newer release is refused before anything reads it."""

import zlib

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max, QuerySet
from msgspec import DecodeError

from combat.backups.copying import DamagedFile
from combat.encounters.models import Step
from combat.formats.stamps import NewerRelease, checked_stamp

FIRST_MIGRATION = ("encounters", "0001_initial")


def is_ours(database: BaseDatabaseWrapper) -> bool:
    return FIRST_MIGRATION in MigrationRecorder(database).applied_migrations()


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def bring_up_to_date(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def check_migrations(database: BaseDatabaseWrapper) -> None:
    loader = MigrationExecutor(database).loader
    known = {*loader.disk_migrations}
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    if unknown := sorted(loader.applied_migrations.keys() - known):
        raise NewerRelease(f"migration {'.'.join(unknown[0])}")


def has_every_column(database: BaseDatabaseWrapper) -> bool:
    """Of the release that wrote it."""
    loader = MigrationExecutor(database).loader
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    try:
        for model in loader.project_state(applied).apps.get_models(include_auto_created=True):
            model._base_manager.using(database.alias).first()
    except OperationalError:
        return False
    return True


def check_steps(steps: QuerySet[Step]) -> None:
    for record in steps.values_list("record", flat=True).iterator():
        try:
            checked_stamp(zlib.decompress(record))
        except (zlib.error, DecodeError, UnicodeError) as error:
            raise DamagedFile from error


def latest_steps() -> QuerySet[Step]:
    """The last of each fight. Reading every step would make each start slower than the last."""
    latest = Step.objects.values("encounter").annotate(last=Max("pk")).values("last")
    return Step.objects.filter(pk__in=latest)
