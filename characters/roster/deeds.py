"""Rest, healing and harm between fights."""

from collections.abc import Sequence
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns.access import for_gms
from characters.campaigns.models import Campaign, Member
from characters.common.requests import posted
from characters.equipment.locking import one_at_a_time
from characters.forms.declared import DeclaredForm
from characters.forms.shared import fingerprint
from characters.roster.access import IN_A_FIGHT, locked, party_of
from characters.roster.characters import store_sheet
from characters.roster.models import Character, Incident
from combat.rules.core.deeds import Deed
from combat.rules.core.errors import FieldError
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.live.referee import perform

CHANGED = "Wounds have changed since this page was opened, perhaps by this very form. Look again."


def deeds_of(campaign: Campaign) -> dict[str, type[Deed]]:
    return {deed.key: deed for deed in campaign.rules.deeds if deed.between_fights}


def news(session: SessionBase) -> list[dict[str, Any]]:
    """What the last deed did, for the page that follows it."""
    told: list[dict[str, Any]] = session.pop("told", [])
    return told


class RestingParty:
    """Those of the party who are in no fight. It also reads their events, with no secrets."""

    def __init__(self, campaign: Campaign, party: Sequence[Character]) -> None:
        self.system = campaign.rules
        self.characters = {each.pk: each for each in party if each.held_by is None}
        fighters = {pk: each.fighter() for pk, each in self.characters.items()}
        self.fight: AnyFight = Fight(campaign.house, fighters)
        self._touched: set[int] = set()
        self._incidents: dict[int, Incident] = {}

    def name(self, fighter: int) -> str:
        return self.characters[fighter].name

    def knows(self, fighter: int) -> bool:
        return True

    def do(self, deed: Deed, who: int) -> list[dict[str, Any]]:
        told = []
        for entry in perform(self.system, self.fight, deed, who):
            event = entry.told.event()
            self._touched.add(event.who)
            if sentence := event.sentence(self):
                sums = ", ".join(f"{each.label} {each.value}" for each in entry.workings)
                told.append({"sentence": sentence, "sums": sums})
                incident = self._incidents.setdefault(event.who, Incident(label=deed.label))
                incident.lines.append({"tone": event.tone(), "text": sentence})
        return told

    def do_to_each(self, deed: Deed, ids: Sequence[int]) -> list[dict[str, Any]]:
        """In a company, one to whom it cannot be done is passed over."""
        told = []
        for who in ids:
            try:
                told += self.do(deed, who)
            except FieldError as error:
                if len(ids) == 1:
                    raise
                told.append({"sentence": f"{self.name(who)}: {error}"})
        return told or [{"sentence": "Nothing changes."}]

    def store(self) -> None:
        for who in self._touched:
            sheet, state = self.fight.fighters[who].lasting()
            character = self.characters[who]
            before = character.fighter().state
            character.state = self.system.states.dump_python(state, mode="json")
            character.save(update_fields=["state"])
            store_sheet(character, sheet)
            if state != before and (incident := self._incidents.get(who)):
                incident.character = character
                incident.outcome = character.fighter().appearance().words
                incident.save()


@for_gms
@one_at_a_time
def deed(request: HttpRequest, member: Member, key: str, character_id: int = 0) -> HttpResponse:
    """For one character, or for those of the party who are ticked."""
    campaign = member.campaign
    party = {each.pk: each for each in locked(request, party_of(member))}
    declared, patient = deeds_of(campaign).get(key), party.get(character_id)
    if not declared or not (patient or (declared.for_party and not character_id)):
        raise Http404
    resting = RestingParty(campaign, list(party.values()))
    able = [pk for pk in resting.characters if character_id in (0, pk)]
    ticked = request.POST.getlist("who")
    ids = able if patient or not request.POST else [pk for pk in able if str(pk) in ticked]
    form = DeclaredForm(
        declared,
        data=posted(request),
        choices=declared.choices(resting.fight, resting.fight.fighters[able[0]]) if able else {},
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
    context = {"member": member, "deed": declared, "form": form, "character": patient}
    context |= {"party": party.values(), "ticked": ids, "seen": seen}
    return render(request, "roster/deed.html", context)


def _done(
    request: HttpRequest, form: DeclaredForm[Deed], resting: RestingParty, ids: list[int], seen: str
) -> bool:
    if not ids:
        form.add_error("", "Tick at least one character.")
    elif request.POST.get("seen") != seen:
        form.add_error("", CHANGED)
    else:
        try:
            request.session["told"] = resting.do_to_each(form.value, ids)
            resting.store()
        except FieldError as error:
            form.add_error(error.field, str(error))
    return form.is_valid()
