"""The page for rest, healing and harm between fights."""

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns.access import for_gms, one_at_a_time
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import posted
from characters.forms.concurrent_edits import fingerprint
from characters.forms.schema_form import SchemaForm
from characters.roster.access import IN_A_FIGHT, locked, party_of
from characters.roster.resting import RestingParty, ToldLine
from combat.rules.core.deeds import Deed

CHANGED = "Wounds have changed since this page was opened, perhaps by this very form. Look again."


def news(session: SessionBase) -> list[ToldLine]:
    """What the last deed did, for the page that follows it."""
    lines: list[ToldLine] = session.pop("told", [])
    return lines


@for_gms
@one_at_a_time
def deed(request: HttpRequest, member: Member, key: str, character_id: int = 0) -> HttpResponse:
    """For one character, or for those of the party who are ticked."""
    campaign = member.campaign
    party = {each.pk: each for each in locked(request, party_of(member))}
    resting = RestingParty(campaign, party.values())
    kind, patient = resting.deeds.get(key), party.get(character_id)
    if not kind or not (patient or (resting.is_for_several(kind) and not character_id)):
        raise Http404
    able = [pk for pk in resting.characters if character_id in (0, pk)]
    ticked = request.POST.getlist("who")
    for_all = patient or (kind.for_party and not request.POST)
    ids = able if for_all else [pk for pk in able if str(pk) in ticked]
    form = SchemaForm(
        kind,
        data=posted(request),
        choices=resting.choices(kind, ids or able),
        fighters={pk: each.name for pk, each in resting.characters.items()},
        prefix="deed",
    )
    seen = fingerprint([party[pk].state for pk in able])
    if patient and not able:
        form.add_error("", IN_A_FIGHT.format(patient))
    elif form.is_valid() and _done(request, form, resting, ids, seen):
        if patient:
            return redirect("roster:character", campaign.pk, patient.pk)
        return redirect("roster:party", campaign.pk)
    context = {"member": member, "deed": kind, "form": form, "character": patient}
    context |= {"party": party.values(), "ticked": ids, "seen": seen}
    return render(request, "roster/deed.html", context)


def _done(
    request: HttpRequest, form: SchemaForm[Deed], resting: RestingParty, ids: list[int], seen: str
) -> bool:
    if not ids:
        form.add_error("", "Tick at least one character.")
    elif request.POST.get("seen") != seen:
        form.add_error("", CHANGED)
    else:
        with refusal_shown_in(form):
            request.session["told"] = resting.do(form.value, ids)
    return form.is_valid()
