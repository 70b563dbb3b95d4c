"""The GM's forecast of one of his encounters, and how many of a foe would make it fair."""

from dataclasses import replace

from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import GMS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id
from combat.encounters.api.preparation import ENCOUNTER, foe_of
from combat.lab.api.waiting import FINISHED, Fights, played_out
from combat.lab.experiments import fights_to_play
from combat.lab.fairness import Difficulty
from combat.lab.forecasts import CARELESS, OneFight, Tactics
from combat.lab.forms import NO_PARTY, lacking
from combat.lab.setups import has_party, open_encounters, setup_of
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.core.limits import MOST_SIDES
from combat.rules.core.strict import StrictModel
from combat.rules.forecast.estimates import Forecast, forecast_of

routes = Routes("Odds and forecasts")
SEED = 1


class SidesPlay(StrictModel):
    side: int = Field(ge=0, lt=MOST_SIDES)
    tactic: Tactic | None = None
    wits: Wits | None = None


class Playing(Fights):
    sides: list[SidesPlay] = Field(
        default=[], max_length=MOST_SIDES, description="In place of their fighters’ own."
    )

    def tactics(self, gm: Member, encounter_id: int) -> Tactics:
        setup = setup_of(get_object_or_404(open_encounters(gm), pk=encounter_id))
        chosen: dict[str, str | None] = {}
        for number, each in enumerate(self.sides):
            if each.side not in setup.sides_in_play:
                raise FieldError(f"sides.{number}.side", "Nobody is fighting on that side.")
            chosen |= {f"side{each.side}": each.tactic, f"wits{each.side}": each.wits}
        return Tactics(setup, chosen)


class EncounterForecast(BaseModel):
    forecast: Forecast
    careless: Forecast | None = Field(description="If the party’s skilled play simply instead.")
    finished: bool = Field(description=FINISHED)


class FairQuestion(Playing):
    foe: Id
    danger: Difficulty = Field(default="defeat", description="To the party, or to one of it.")
    risk: float = Field(default=0.1, gt=0, lt=1, description="The most that is fair.")
    alone: bool = Field(default=True, description="In place of all the party’s other foes.")


class Tried(BaseModel):
    count: int
    risk: float
    margin: float


class FairCount(BaseModel):
    fair: int = Field(description="The most that were found fair.")
    too_many: int | None = Field(description="The fewest that were not, if any.")
    tried: list[Tried]
    finished: bool = Field(description=FINISHED)


@routes.serve(f"POST {ENCOUNTER}/forecast", GMS, writes=False)
def forecast_encounter(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: Playing = Playing()
) -> EncounterForecast:
    """Forecast a prepared encounter, or the rest of a running fight."""
    setup = body.tactics(request.auth, encounter_id).applied()
    if words := lacking(setup):
        raise Refused(words)
    run = OneFight(setup, min(body.fights, fights_to_play(len(setup.fighters))))
    tallies, finished = played_out(request.auth, run)
    cases = run.wanted(tallies)
    found = {label: forecast_of(cases[label], SEED, tally) for label, tally in tallies.items()}
    return EncounterForecast(forecast=found[""], careless=found.get(CARELESS), finished=finished)


@routes.serve(f"POST {ENCOUNTER}/fair-fight", GMS, writes=False)
def find_fair_fight(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: FairQuestion
) -> FairCount:
    """Find how many of one foe the party can meet at a given risk."""
    gm = request.auth
    tactics = body.tactics(gm, encounter_id)
    if not has_party(tactics.setup):
        raise Refused(NO_PARTY)
    run = tactics.fair_fight(foe_of(gm, body.foe), body.danger, body.risk, alone=body.alone)
    run = replace(run, fights=min(body.fights, run.fights))
    tallies, finished = played_out(gm, run)
    fair, too_many = run.bounds(tallies)
    tried = [Tried(count=n, risk=r.value, margin=r.margin) for n, r in run.risks(tallies).items()]
    return FairCount(fair=fair, too_many=too_many, tried=tried, finished=finished)
