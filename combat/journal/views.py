"""The journal's page, and the forms for its notes."""

from itertools import groupby

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_in
from characters.common.dates import day_of
from characters.common.deletion import offer_undo
from characters.common.requests import posted
from combat.journal import notes
from combat.journal.models import LONGEST_NOTE
from combat.journal.reading import page_of
from combat.journal.sources import sources_for
from combat.rules.core.errors import FieldError, Refused


class NoteText(forms.CharField):
    def to_python(self, value: object) -> str:
        """A browser counts a line's end as one character, and sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoteForm(forms.Form):
    text = NoteText(
        label="A note",
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Write something first."},
    )
    shown = forms.BooleanField(label="Show it to the players", required=False)


class RewriteForm(NoteForm):
    seen = forms.IntegerField(widget=forms.HiddenInput)


@for_members
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    return _page(request, member, NoteForm())


def _page(request: HttpRequest, member: Member, form: NoteForm) -> HttpResponse:
    kind, before = request.GET.get("kind", ""), request.GET.get("before", "")
    try:
        page = page_of(member, kind, before)
    except FieldError as error:
        raise Http404 from error
    days = [list(day) for _, day in groupby(page.entries, lambda entry: day_of(entry.at))]
    context = {"member": member, "form": form, "sources": sources_for(member), "kind": kind}
    context |= {"days": days, "before": before, "older": page.before}
    return render(request, "journal/journal.html", context)


@for_gms
@require_POST
def write_note(request: HttpRequest, member: Member) -> HttpResponse:
    form = NoteForm(request.POST)
    if form.is_valid():
        with refusal_shown_in(form, "text"):
            notes.write(member, **form.cleaned_data)
            return redirect("journal:journal", member.campaign_id)
    return _page(request, member, form)


@for_gms
def edit_note(request: HttpRequest, member: Member, note_id: int) -> HttpResponse:
    note, theirs = notes.note_of(member, note_id), ""
    initial = {"text": note.text, "shown": note.shown, "seen": notes.revision(note)}
    form = RewriteForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            notes.rewrite(member, note_id, **form.cleaned_data)
            address = reverse("journal:journal", args=[member.campaign_id])
            return redirect(f"{address}?{request.GET.urlencode()}".rstrip("?"))
        except Refused as refusal:
            form = RewriteForm(form.cleaned_data | {"seen": initial["seen"]})
            form.add_error(None, f"{refusal} It now reads as below. Save again to replace that.")
            theirs = note.text
    context = {"member": member, "note": note, "form": form, "theirs": theirs}
    return render(request, "journal/note.html", context)


@for_gms
@require_POST
def delete_note(request: HttpRequest, member: Member, note_id: int) -> HttpResponse:
    note = notes.note_of(member, note_id)
    note.discard()
    offer_undo(request, note, reverse("trash:restore_note", args=[member.campaign_id, note_id]))
    return redirect("journal:journal", member.campaign_id)
