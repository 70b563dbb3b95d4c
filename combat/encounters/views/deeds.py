"""The GM harms or heals one fighter, or several at once."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import posted
from characters.forms.schema_form import SchemaForm
from combat.encounters.fight import directing
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.views.replies import done, fighter_ids_in, form_dialog
from combat.rules.core.deeds import Deed, in_common
from combat.rules.core.system import AnySystem


def deeds_of(system: AnySystem) -> dict[str, type[Deed]]:
    return {f"do-{deed.key}": deed for deed in directing.deeds_in_fight(system)}


def deed_dialog(
    request: HttpRequest, gm: Member, loaded: LoadedFight, first: int, deed: type[Deed]
) -> HttpResponse:
    if request.method == "POST" and first not in fighter_ids_in(request.POST):
        raise BadRequest
    ids = [first, *fighter_ids_in(request.POST or request.GET)]
    fighters = directing.each_fighter_in(loaded, ids)
    choices = in_common([deed.choices(loaded.fight, fighter) for fighter in fighters])
    form = SchemaForm(deed, data=posted(request), choices=choices)
    if form.is_valid():
        with refusal_shown_in(form):
            directing.do_deed(gm, loaded.encounter.pk, ids, form.value)
            return done()
    context = {
        "deed": deed,
        "fighters": fighters,
        "form": form,
        "one_at_a_time": len(fighters) > 1 and not all(choices.values()),
        "address": request.path,
    }
    return form_dialog(request, "deed", context)
