"""The dialogs in which the GM asks for a check, and narrates."""

from django import forms
from django.http import HttpRequest, HttpResponse

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import posted
from characters.roster.check_form import CheckForm
from combat.encounters.fight import checks
from combat.encounters.fight.steps import load_fight
from combat.encounters.views.replies import done, fighter_ids_in, form_dialog
from combat.rules.core.limits import LONGEST_NARRATION


class NarrationForm(forms.Form):
    text = forms.CharField(
        label="What happens",
        max_length=LONGEST_NARRATION,
        widget=forms.TextInput({"autofocus": True, "dir": "auto", "autocomplete": "off"}),
        help_text="Everyone reads it in the log.",
        error_messages={"required": "Write something first."},
    )


@for_gms
def ask(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    """It offers the party, and any whom he has chosen."""
    loaded = load_fight(member, encounter_id)
    fight, chosen = loaded.fight, fighter_ids_in(request.GET)
    party = [f for f in fight.fighters.values() if f.character or f.player]
    ticked = chosen or [f.id for f in party if f.active]
    names = {
        f.id: f.name
        for f in fight.fighters.values()
        if f.id in chosen or (f.presence == "present" and not f.dead and (f in party or not party))
    }
    form = CheckForm(posted(request), loaded.system.checks(fight.house), names, ticked)
    if form.is_valid():
        with refusal_shown_in(form):
            checks.ask(member, encounter_id, form.cleaned_data["fighters"], form.terms())
            return done()
    return _dialog(request, form, "Ask for a check", "Ask")


@for_gms
def narrate(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    load_fight(member, encounter_id)
    form = NarrationForm(posted(request), label_suffix="")
    if form.is_valid():
        with refusal_shown_in(form):
            checks.narrate(member, encounter_id, form.cleaned_data["text"])
            return done()
    return _dialog(request, form, "Narrate", "Tell everyone")


def _dialog(request: HttpRequest, form: forms.Form, title: str, verb: str) -> HttpResponse:
    context = {"form": form, "title": title, "verb": verb}
    return form_dialog(request, "form_dialog", context)
