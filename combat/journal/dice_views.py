"""The page for dice and checks between fights."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import number_in, posted
from characters.roster.access import party_of
from characters.roster.check_form import CheckForm
from characters.roster.resting import RestingParty
from combat.encounters.views.forms import TrayForm
from combat.journal import rolling


class FacesField(forms.CharField):
    def clean(self, value: object) -> list[int]:
        faces = [number_in(face) for face in super().clean(value).replace(",", " ").split()]
        if None in faces:
            raise forms.ValidationError("Give the total, or each die with spaces between.")
        return [face or 0 for face in faces]


class PartyCheckForm(CheckForm):
    def __init__(self, gm: Member, data: QueryDict | None) -> None:
        party = RestingParty(gm.campaign, party_of(gm))
        self.names, self.harm = rolling.able_to_check(party), party.harm.key
        super().__init__(data, party.system.checks(gm.campaign.house), self.names, [*self.names])
        self.auto_id = "check_%s"
        del self.fields["real_dice"]
        for who, name in self.names.items():
            self.fields[f"faces.{who}"] = FacesField(label=name, max_length=60, required=False)

    def faces(self) -> dict[int, list[int]]:
        return {who: self.cleaned_data[f"faces.{who}"] for who in self.names}


@for_members
def dice(request: HttpRequest, member: Member) -> HttpResponse:
    tray = TrayForm(member, posted(request))
    if tray.is_valid():
        with refusal_shown_in(tray):
            rolling.roll(member, **tray.cleaned_data)
            return redirect("journal:journal", member.campaign_id)
    return _page(request, member, tray, PartyCheckForm(member, None) if member.is_gm else None)


@for_gms
@require_POST
def check(request: HttpRequest, member: Member) -> HttpResponse:
    form = PartyCheckForm(member, request.POST)
    if form.is_valid():
        with refusal_shown_in(form):
            rolling.check(member, form.cleaned_data["fighters"], form.terms(), form.faces())
            return redirect("journal:journal", member.campaign_id)
    return _page(request, member, TrayForm(member, None), form)


def _page(
    request: HttpRequest, member: Member, tray: TrayForm, check: PartyCheckForm | None
) -> HttpResponse:
    return render(request, "journal/dice.html", {"member": member, "tray": tray, "check": check})
