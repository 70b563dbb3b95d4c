"""The GM moves fighters, and changes a place and its ways."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from pydantic import ValidationError

from characters.campaigns.access import for_gms
from characters.campaigns.models import Member
from characters.common.requests import posted
from characters.forms.schema_form import SchemaForm
from combat.encounters.fight import field_changes
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import load_fight, locked
from combat.encounters.views.replies import action, done, fighter_ids_in, form_dialog, refusal
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.validation_wording import in_plain_words
from combat.rules.field.battlefield import Battlefield, Place, Way


@for_gms
@action
def move(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse | None:
    fighters, to = fighter_ids_in(request.POST), request.POST.get("place", "")
    try:
        field_changes.move(member, encounter_id, fighters, to)
    except FieldError as error:
        return refusal(error)
    return None


@for_gms
@action
def spring(request: HttpRequest, member: Member, encounter_id: int) -> None:
    if not (fighters := fighter_ids_in(request.POST)):
        raise BadRequest
    field_changes.spring(member, encounter_id, fighters)


@for_gms
def place(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    if request.method != "POST":
        return _place(request, member, load_fight(member, encounter_id))
    with locked(member, encounter_id) as loaded:
        return _place(request, member, loaded)


def _place(request: HttpRequest, gm: Member, loaded: LoadedFight) -> HttpResponse:
    field, name, data = loaded.fight.field, request.GET.get("name", ""), posted(request)
    if not name:
        raise BadRequest
    if field is None or name not in field.named:
        return refusal("There is no such place.")
    initial = field.named[name].model_dump()
    form = SchemaForm(Place, data=data, initial=initial, exclude=("x", "y"))
    ways = _ways_from(field, name, data)
    if form.is_valid():
        try:
            changed = _with(field, name, form.value, ways)
            field_changes.change_field(gm, loaded.encounter.pk, changed, {name: form.value.name})
        except ValidationError as failure:
            error = failure.errors()[0]
            form.add_error(str(error["loc"][-1]), in_plain_words(error))
        except Refused as reason:
            form.add_error("", str(reason))
        else:
            return done()
    context = {"name": name, "form": form, "ways": ways, "address": request.get_full_path()}
    return form_dialog(request, "place", context)


def _ways_from(field: Battlefield, name: str, data: QueryDict | None) -> dict[str, Way | None]:
    """To each other place: as posted, or else as it is."""
    ways: dict[str, Way | None] = {other: None for other in field.named if other != name}
    for way in field.ways:
        if name in way.between:
            ways[way.between[way.between[0] == name]] = way
    for other, old in ways.items():
        if data and (kind := data.get(f"way.{other}")) is not None:
            between = old.between if old else (name, other)
            typed = {"between": between, "kind": kind, "behind": f"behind.{other}" in data}
            try:
                ways[other] = Way.model_validate(typed) if kind else None
            except ValidationError as failure:
                raise BadRequest from failure
    return ways


def _with(field: Battlefield, name: str, place: Place, ways: dict[str, Way | None]) -> Battlefield:
    """Ways keep their order, which settles ties between routes."""

    def renamed(way: Way) -> Way:
        ends = tuple(place.name if end == name else end for end in way.between)
        return way.model_copy(update={"between": ends})

    every = {frozenset(way.between): way for way in field.ways}
    changed = every | {frozenset((name, other)): way for other, way in ways.items()}
    return Battlefield(
        paces=field.paces,
        places=tuple(place if old.name == name else old for old in field.places),
        ways=tuple(renamed(way) for way in changed.values() if way),
    )
