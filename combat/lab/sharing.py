"""The copies of studies that a GM shows to the players."""

from dataclasses import replace

from django.core.exceptions import BadRequest
from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from characters.campaigns.models import Campaign
from combat.formats.stamps import stamped, unstamped
from combat.lab.calculator import CalculatedAttack
from combat.lab.experiments import Experiment
from combat.lab.models import MOST_SHARED, SharedStudy

SharedView = Experiment | CalculatedAttack
STUDIES = TypeAdapter[SharedView](SharedView)


def content_of(study: SharedView) -> str:
    return stamped(STUDIES.dump_json(study)).decode()


def study_from(content: str) -> SharedView:
    return STUDIES.validate_json(unstamped("study", content.encode()))


def keep(campaign: Campaign, study: SharedView) -> SharedStudy:
    return campaign.shared_studies.create(
        title=study.title, content=content_of(study), shared_at=study.shared_at
    )


@transaction.atomic
def share(campaign: Campaign, study: SharedView) -> SharedStudy:
    """The same study is kept once. Another of the same title gets a number."""
    campaign.lock()
    studies = campaign.shared_studies
    alike = {kept.title: kept for kept in studies.filter(title__startswith=study.title)}
    for kept in alike.values():
        again = replace(study, title=kept.title, shared_at=kept.shared_at)
        if content_of(study_from(kept.content)) == content_of(again):
            return kept
    if studies.count() >= MOST_SHARED:
        raise BadRequest(f"A campaign can share {MOST_SHARED} studies. Stop sharing one first.")
    titles = [study.title, *(f"{study.title} ({n})" for n in range(2, MOST_SHARED + 1))]
    title = next(title for title in titles if title not in alike)
    return keep(campaign, replace(study, title=title, shared_at=timezone.now()))
