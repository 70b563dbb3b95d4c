"""The page on which a character gets his portrait and his emblem."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns.access import for_members
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.requests import posted
from characters.pictures.emblems import EMBLEMS, Face
from characters.pictures.encoding import LARGEST_FILE, Encoded, as_portrait
from characters.pictures.storing import store
from characters.roster import access
from characters.roster.faces import set_emblem, set_portrait
from combat.rules.core.errors import Refused


class FaceForm(forms.Form):
    portrait = forms.FileField(required=False, error_messages={"empty": "That file is empty."})
    emblem = forms.ChoiceField(required=False, choices=[(each, each) for each in EMBLEMS])
    remove = forms.BooleanField(required=False)

    def clean_portrait(self) -> Encoded | None:
        file = self.cleaned_data["portrait"]
        try:
            return as_portrait(file.read(LARGEST_FILE + 1)) if file else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


@for_members
def face(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.his(member, access.to_read(member, character_id))
    form = FaceForm(posted(request), request.FILES or None, initial={"emblem": character.emblem})
    if form.is_valid():
        with refusal_shown_in(form, "portrait"):
            _save(member, character_id, form)
            return redirect("roster:character", member.campaign_id, character_id)
    guess = Face.of(character.name, character.fighter().appearance().holds)
    faces = {"": guess} | {each: Face(each, "") for each in EMBLEMS}
    context = {"member": member, "character": character, "form": form, "faces": faces}
    return render(request, "roster/face.html", context)


@transaction.atomic
def _save(member: Member, character_id: int, form: FaceForm) -> None:
    """The picture is worked on beforehand, since that is slow and this keeps others waiting."""
    member.campaign.lock()
    character, given = access.his(member, access.to_read(member, character_id)), form.cleaned_data
    if given["emblem"] != character.emblem:
        set_emblem(character, given["emblem"])
    if given["remove"]:
        set_portrait(character, None)
    elif given["portrait"]:
        set_portrait(character, store(member.campaign, given["portrait"]))
