"""Changes to an encounter's field, from the page on which it is prepared."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.campaigns.refusals import refusal_shown_on
from characters.common.requests import number_in
from characters.pictures.encoding import LARGEST_FILE
from combat.encounters.preparation import entering, fields, saved_fields
from combat.encounters.preparation.views import change, typed
from combat.rules.core.errors import Refused


def _number(request: HttpRequest, name: str) -> int:
    if (number := number_in(request.POST.get(name))) is None:
        raise Refused("That made no sense. Reload the page and try again.")
    return number


def _whole_number(request: HttpRequest) -> int:
    if not (number := number_in(typed(request).strip())):
        raise Refused("Enter a whole number from 1 up.")
    return number


@change
def use_ready(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.use_ready(member, encounter_id, request.POST.get("ready", ""))


@change
def use_saved(request: HttpRequest, member: Member, encounter_id: int, field_id: int) -> None:
    saved_fields.use(member, encounter_id, field_id)


@change
def delete_saved(request: HttpRequest, member: Member, encounter_id: int, field_id: int) -> None:
    saved_fields.delete(member, field_id)


@change
def save(request: HttpRequest, member: Member, encounter_id: int) -> dict[str, object]:
    name, replace = typed(request), "replace" in request.POST
    try:
        return {"just_saved": saved_fields.save_from(member, encounter_id, name, replace=replace)}
    except saved_fields.NameTaken:
        return {"name_taken": name}


@change
def remove(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.set_field(member, encounter_id, None)


@change
def put_back(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.put_back(member, encounter_id)


@change
def paces(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.set_paces(member, encounter_id, _whole_number(request))


@for_gms
@refusal_shown_on("encounters:prepare", "encounter_id")
def upload_map(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    """A plain form, since a large picture can take longer than the page waits for a change."""
    if (upload := request.FILES.get("map")) is None:
        raise Refused("Choose a picture first.")
    fields.set_map(member, encounter_id, upload.read(LARGEST_FILE + 1))
    return redirect(
        reverse("encounters:prepare", args=[member.campaign_id, encounter_id]) + "#ground"
    )


@change
def remove_map(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.set_map(member, encounter_id, None)


@change
def show_map(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.show_map(member, encounter_id, shown="on" in request.POST)


@change
def add_place(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.add_place(member, encounter_id)


@change
def remove_place(request: HttpRequest, member: Member, encounter_id: int) -> None:
    """By name, or a second tap would remove the one that took its number."""
    fields.remove_place(member, encounter_id, request.POST.get("place", ""))


@change
def rename_place(request: HttpRequest, member: Member, encounter_id: int, place: int) -> None:
    fields.rename_place(member, encounter_id, place, typed(request))


@change
def room(request: HttpRequest, member: Member, encounter_id: int, place: int) -> None:
    heads = _whole_number(request) if typed(request).strip() else None
    fields.change_place(member, encounter_id, place, {"room": heads})


@change
def mark_place(request: HttpRequest, member: Member, encounter_id: int, place: int) -> None:
    if (mark := request.POST.get("on", request.POST.get("off"))) not in fields.MARKS:
        raise Refused("A place has no such mark.")
    fields.change_place(member, encounter_id, place, {mark: "on" in request.POST})


@change
def move_place(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.move_place(member, encounter_id, *(_number(request, n) for n in ("place", "x", "y")))


@change
def join(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.change_way(member, encounter_id, _ends(request), {})


@change
def way_kind(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.change_way(member, encounter_id, _ends(request), {"kind": typed(request)})


@change
def way_behind(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.change_way(member, encounter_id, _ends(request), {"behind": "on" in request.POST})


@change
def part(request: HttpRequest, member: Member, encounter_id: int) -> None:
    fields.change_way(member, encounter_id, _ends(request), None)


def _ends(request: HttpRequest) -> tuple[int, int]:
    return _number(request, "place"), _number(request, "other")


@change
def put(request: HttpRequest, member: Member, encounter_id: int) -> None:
    place = _number(request, "place")
    if "whole_side" in request.POST:
        entering.put_side(member, encounter_id, _number(request, "whole_side"), place)
    else:
        count = number_in(request.POST.get("count")) or None
        entering.put(member, encounter_id, _number(request, "entrant"), place, count)
