"""The lab's studies, and the copies that a GM shares."""

from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import CAMPAIGN, GMS, MEMBERS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id, Page, Paging, paged
from combat.lab import findings, models, sharing
from combat.lab.api.study_shapes import (
    AttackQuestion,
    ComparisonQuestion,
    Key,
    SweepQuestion,
    source_of,
)
from combat.lab.api.waiting import FINISHED, Fights, played_out
from combat.lab.calculator import CalculatedAttack
from combat.lab.comparison import bearers_in
from combat.lab.experiments import Experiment, ready_made, study_of
from combat.lab.sweep import figures
from combat.rules.core.errors import FieldError
from combat.rules.core.strict import StrictModel

routes = Routes("The lab")
LAB = CAMPAIGN + "/lab"
SHARED = LAB + "/shared/{int:study_id}"


class LabSource(BaseModel):
    encounter: Id | None = Field(default=None, description="Otherwise the party against itself.")


class SweptFigure(BaseModel):
    name: str
    now: int | None
    least: int
    most: int


class LabOptions(BaseModel):
    figures: dict[str, SweptFigure] = Field(description="What a sweep can vary, by key.")
    bearers: dict[str, str] = Field(description="Who can be given an item in a comparison, by key.")


class ReadyStudy(BaseModel):
    key: str
    title: str
    method: str


class SharedStudy(BaseModel):
    id: int
    title: str
    shared_at: datetime | None

    @staticmethod
    def of(kept: models.SharedStudy) -> "SharedStudy":
        return SharedStudy.model_validate(kept, from_attributes=True)


class Measured(BaseModel):
    value: float
    margin: float = Field(description="At 95%.")
    gap: float = Field(description="From the first case.")
    gap_margin: float


class StudyMeasure(BaseModel):
    title: str
    cases: dict[str, Measured]

    @staticmethod
    def of(measure: findings.Measure) -> "StudyMeasure":
        cases = {
            label: Measured(
                value=own.value, margin=own.margin, gap=gap.value, gap_margin=gap.margin
            )
            for label, own in measure.cases.items()
            for gap in [measure.gaps[label]]
        }
        return StudyMeasure(title=measure.title, cases=cases)


class StudyResults(BaseModel):
    title: str
    method: str
    axis: str = Field(description="What the cases are values of, in a curve.")
    fights: int = Field(description="The fewest that a case had.")
    finished: bool = Field(description=FINISHED)
    measures: dict[str, StudyMeasure] = Field(
        description="`wins`, `rounds`, `put_out` and, if there were any, `deaths` and `undecided`."
    )
    answer: str = Field(description="To the question of one of the system’s studies.")


class AttackOutcome(BaseModel):
    words: str
    chance: Fraction


class AttackResults(BaseModel):
    title: str
    outcomes: list[AttackOutcome]

    @staticmethod
    def of(attack: CalculatedAttack) -> "AttackResults":
        outcomes = [AttackOutcome(words=words, chance=chance) for words, chance in attack.outcomes]
        return AttackResults(title=attack.title, outcomes=outcomes)


class PlayedComparison(Fights, ComparisonQuestion):
    pass


class PlayedSweep(Fights, SweepQuestion):
    pass


class Sharing(StrictModel):
    """Give one of these."""

    comparison: ComparisonQuestion | None = None
    sweep: SweepQuestion | None = None
    attack: AttackQuestion | None = None
    study: Key | None = Field(default=None, description="The key of one of the system’s studies.")

    def for_players(self, gm: Member) -> sharing.SharedView:
        if sum(each is not None for _, each in self) != 1:
            raise FieldError("", "Give one of: comparison, sweep, attack, study.")
        if self.attack:
            return self.attack.calculated(gm)
        if question := self.comparison or self.sweep:
            return question.experiment(gm, for_players=True)
        return ready_made(gm.campaign.system, self.study or "")


def _results(member: Member, experiment: Experiment, effort: Fights, key: str = "") -> StudyResults:
    run = replace(experiment, most_fights=min(experiment.most_fights, effort.fights))
    tallies, finished = played_out(member, run)
    found = findings.measures(run, tallies)
    answer = study_of(member.campaign.system, key).answer if key else None
    return StudyResults(
        title=run.title,
        method=run.method,
        axis=run.axis,
        fights=min(tally.fights for tally in tallies.values()),
        finished=finished,
        measures={measure.key: StudyMeasure.of(measure) for measure in found},
        answer=answer(findings.results_of(found)) if answer else "",
    )


@routes.serve(f"GET {LAB}", MEMBERS)
def get_lab_options(
    request: MemberRequest, campaign_id: int, source: Query[LabSource]
) -> LabOptions:
    """List what a study can vary.

    Only a GM can study an encounter.
    """
    member = request.auth
    setup = source_of(member, source.encounter).setup
    return LabOptions(
        figures={
            key: SweptFigure.model_validate(figure, from_attributes=True)
            for key, figure in figures(member.campaign.rules, setup).items()
        },
        bearers={key: each.label for key, each in bearers_in(setup).items()},
    )


@routes.serve(f"POST {LAB}/comparison", MEMBERS, writes=False)
def compare(request: MemberRequest, campaign_id: int, body: PlayedComparison) -> StudyResults:
    """Play a fight under two sets of house rules or equipment, from the same dice."""
    return _results(request.auth, body.experiment(request.auth), body)


@routes.serve(f"POST {LAB}/sweep", MEMBERS, writes=False)
def sweep(request: MemberRequest, campaign_id: int, body: PlayedSweep) -> StudyResults:
    """Play a fight as one figure runs through a range."""
    return _results(request.auth, body.experiment(request.auth), body)


@routes.serve(f"POST {LAB}/attack", MEMBERS, writes=False)
def calculate_attack(
    request: MemberRequest, campaign_id: int, body: AttackQuestion = AttackQuestion()
) -> AttackResults:
    """Work out the exact odds of one character’s attack on another."""
    return AttackResults.of(body.calculated(request.auth))


@routes.serve(f"GET {LAB}/studies", MEMBERS)
def list_studies(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[ReadyStudy]:
    """List the system’s own studies."""
    studies = list(request.auth.campaign.rules.studies)
    return paged(
        studies, paging, lambda each: ReadyStudy.model_validate(each, from_attributes=True)
    )


@routes.serve(f"POST {LAB}/studies/{{study_key}}", MEMBERS, writes=False)
def play_study(
    request: MemberRequest, campaign_id: int, study_key: str, body: Fights = Fights()
) -> StudyResults:
    """Play one of the system’s studies."""
    member = request.auth
    return _results(member, ready_made(member.campaign.system, study_key), body, study_key)


@routes.serve(f"GET {LAB}/shared", MEMBERS)
def list_shared_studies(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[SharedStudy]:
    """List the studies that a GM has shared."""
    return paged(request.auth.campaign.shared_studies.defer("content"), paging, SharedStudy.of)


@routes.serve(f"POST {LAB}/shared", GMS, status=201, writes=False)
def share_study(request: MemberRequest, campaign_id: int, body: Sharing) -> SharedStudy:
    """Share a study with the players.

    Its words and ranges are changed so that they give no secret away.
    """
    return SharedStudy.of(sharing.share(request.auth.campaign, body.for_players(request.auth)))


@routes.serve(f"POST {SHARED}", MEMBERS, writes=False)
def play_shared_study(
    request: MemberRequest, campaign_id: int, study_id: int, body: Fights = Fights()
) -> StudyResults | AttackResults:
    """Play a shared study."""
    kept = get_object_or_404(request.auth.campaign.shared_studies, pk=study_id)
    if isinstance(study := sharing.study_from(kept.content), CalculatedAttack):
        return AttackResults.of(study)
    return _results(request.auth, study, body)


@routes.serve(f"DELETE {SHARED}", GMS)
def unshare_study(request: MemberRequest, campaign_id: int, study_id: int) -> None:
    """Stop sharing a study."""
    get_object_or_404(request.auth.campaign.shared_studies, pk=study_id).delete()
