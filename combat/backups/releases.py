"""Which release wrote a database. One from a newer release is refused before anything reads it."""

import zlib

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max, Model, QuerySet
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


def applied(database: BaseDatabaseWrapper) -> list[tuple[str, str]]:
    loader = MigrationExecutor(database).loader
    return [key for key in loader.applied_migrations if key in loader.graph.nodes]


def models_of(database: BaseDatabaseWrapper) -> list[type[Model]]:
    """As the release that wrote it had them."""
    apps = MigrationExecutor(database).loader.project_state(applied(database)).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def bring_level(database: BaseDatabaseWrapper, other: BaseDatabaseWrapper) -> None:
    """Gives an empty database the tables of another, which may be of an earlier release."""
    executor, wanted = MigrationExecutor(database), set(applied(other))
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(each, back) for each, back in every if (each.app_label, each.name) in wanted]
    executor.migrate(None, plan)


def has_every_column(database: BaseDatabaseWrapper) -> bool:
    try:
        for model in models_of(database):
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
