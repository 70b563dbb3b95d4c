"""The fight goes on while a fighter's tab is open, and saving the tab must not undo that."""

from django.http import QueryDict
from django.shortcuts import get_object_or_404

from characters.common.requests import number_in
from characters.forms.concurrent_edits import crossing
from characters.forms.summary import line_of
from combat.encounters.fight.directing import fighter_in
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.views.tabs import Form, Tab


def form_of(
    tab: Tab, now: LoadedFight, fighter_id: int, data: QueryDict | None
) -> tuple[LoadedFight, Form]:
    """What the GM changed, laid over the fighter as he is now, and the fight that it shows."""

    def form(loaded: LoadedFight, posted: QueryDict | None = None) -> Form:
        return tab.form(loaded, fighter_in(loaded, fighter_id), posted)

    if data is None:
        return now, form(now)
    opened = get_object_or_404(now.encounter.steps, number=number_in(data.get("step")) or 0)
    then = LoadedFight.of(now.encounter, opened)
    typed = form(then, data)
    if not (tab.edits and typed.is_valid()):
        return then, typed
    shown, present = form(then).root.value(), form(now).root.fields
    his = {key: value for key, value in typed.root.value().items() if value != shown[key]}
    changes = data.copy()
    for name in (name for name in data if name.partition(".")[0] not in his):
        del changes[name]
    merged = form(now, changes)
    crossed = [k for k in his if k in present and present[k].value() not in (shown[k], his[k])]
    if crossed:
        merged.add_error("", crossing(line_of(present[key]) for key in crossed))
    return now, merged
