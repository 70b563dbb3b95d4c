"""A fight's earlier moments, read from its steps."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from combat.encounters.fight.loading import LoadedFight
from combat.encounters.models import Step
from combat.encounters.visibility.viewer import Viewer
from combat.rules.live.record import Combatant, Record, Snapshot


def telling_steps(loaded: LoadedFight) -> QuerySet[Step]:
    """The steps that stand, and that logged something or began a round, in order."""
    telling = Q(entries__isnull=False) | Q(openings__isnull=False)
    steps = Step.objects.filter(
        telling, encounter=loaded.encounter, undone=False, number__lte=loaded.step.number
    )
    return steps.only("number", "taken", "entries", "openings").order_by("number")


def looking_back(viewer: Viewer, then: Snapshot) -> Viewer:
    """Him, at an earlier moment. He sees who was in sight then, and knows what he may know now."""
    loaded = viewer.loaded
    if not viewer.is_gm:
        now = loaded.record.now.combatants
        combatants = {id_: _as_known(c, now[id_]) for id_, c in then.combatants.items()}
        then = replace(then, combatants=combatants)
    return replace(viewer, loaded=replace(loaded, record=Record.at(then)))


def _as_known(then: Combatant, now: Combatant) -> Combatant:
    hidden = then.hidden or now.hidden
    return replace(then, name=now.name, cover=now.cover, opened=now.opened, hidden=hidden)
