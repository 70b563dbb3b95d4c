"""The lab's shared studies, from a campaign's file."""

from functools import partial

from django.template.loader import render_to_string

from characters.campaigns.models import Campaign, Member
from combat.lab.experiments import MOST_FIGHTS, Experiment
from combat.lab.findings import measures, stalls
from combat.lab.sharing import SharedView
from combat.rules.forecast.setup import Tally
from combat.rules.forecast.simulate import play_on
from combat.transfer.files import BadFile
from combat.transfer.validate_steps import check_fighters

MOST_CASES = 100


def try_study(campaign: Campaign, study: SharedView) -> None:
    """Plays a little of it, and draws the result."""
    if not isinstance(study, Experiment):
        if not (study.outcomes and all(0 < chance <= 1 for _, chance in study.outcomes)):
            raise BadFile("It needs outcomes, each with a chance above 0 and up to 1.")
        return
    if not (0 < len(study.cases) <= MOST_CASES and 0 < study.most_fights <= MOST_FIGHTS):
        raise BadFile(f"It can have {MOST_CASES} cases of {MOST_FIGHTS:,} fights at most.")
    for setup in study.cases.values():
        check_fighters(setup.start, len(setup.sides))
    cases = [(setup, Tally()) for setup in study.cases.values()]
    tallies = {label: study.no_fights() for label in study.cases}
    for label, tally in zip(tallies, play_on(type(campaign.rules), cases, 2, 0), strict=True):
        tallies[label].add(tally)
    context = {
        "run": study,
        "tallies": tallies,
        "member": Member(campaign=Campaign(pk=0, system=campaign.system)),
        "measures": partial(measures, study),
        "stalls": stalls,
    }
    render_to_string("lab/results/cases.html", context)
