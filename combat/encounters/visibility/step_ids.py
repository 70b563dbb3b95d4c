"""What a viewer knows a step by. For a player it is its time: numbers would count secret steps."""

from datetime import UTC, datetime

from django.db.models import Q

from combat.encounters.fight.chain import INSTANT
from combat.encounters.models import Step
from combat.encounters.visibility.viewer import Viewer

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MOST_DIGITS = 16


def step_id(viewer: Viewer, step: Step) -> int:
    return step.number if viewer.is_gm else (step.taken - EPOCH) // INSTANT


def at_step(viewer: Viewer, id_: int) -> Q:
    return Q(number=id_) if viewer.is_gm else Q(taken=_time(id_))


def before_step(viewer: Viewer, id_: int) -> Q:
    return Q(number__lt=id_) if viewer.is_gm else Q(taken__lt=_time(id_))


def _time(id_: int) -> datetime:
    return EPOCH + min(id_, 10**MOST_DIGITS) * INSTANT
