"""What a prompt on the fight page fetches to show its odds."""

from itertools import islice

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from characters.campaigns.access import for_members
from characters.campaigns.models import Member
from combat.encounters.fight.steps import load_fight
from combat.encounters.views.answer_form import read_answers, slots_in
from combat.lab.prompt_odds import outlooks

MOST_PROMPTS = 12


@for_members
@never_cache
def table_odds(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    """Each prompt's odds as HTML, by slot."""
    query = request.GET
    slots = dict(islice(slots_in(query).items(), MOST_PROMPTS))
    drafts = {id_: draft for id_, draft in read_answers(query).items() if id_ in slots}
    compare = [id_ for id_, slot in slots.items() if slot in query.getlist("compare")]
    found = outlooks(load_fight(member, encounter_id), member, drafts, compare)
    return JsonResponse(
        {
            slots[id_]: render_to_string("lab/prompt_odds.html", {"outlook": outlook})
            for id_, outlook in found.items()
        }
    )
