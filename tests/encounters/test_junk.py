"""Junk sent to any address of a fight is refused, and changes nothing."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from combat.encounters.views.deeds import deeds_of
from combat.encounters.views.tabs import tabs_of
from combat.rules.registry import SYSTEMS
from tests.trust.prying import PARAMETER, routes

NASTY = ["", " ", "-1", "1e9", "9" * 30, "9" * 5000, "١٢", "²", "\x00", "NaN", "[]", "<b>{{x}}"]
JUNK = st.sampled_from(NASTY) | st.text(max_size=8).map("§{}".format)
FIELDS = (
    "slots then seen prompts effect step who count side opened called wanted mark fighters dice"
)
NEED_NO_FIELDS = ("end/", "house-rules/")
quickly = settings(
    max_examples=3,
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def fight_paths():
    for route in routes():
        _, within, rest = route.partition("/fights/<int:encounter_id>/")
        if within and route.startswith("/c/"):
            yield PARAMETER.sub("1", rest.replace("<slug:tab>", "do-wound"))


@pytest.mark.parametrize("who", ["gm", "pat"])
def test_junk_posted_to_any_address(skirmish, who):
    table = skirmish("stance")
    table.wait(3)
    person, before = getattr(table, who), table.steps
    paths = [path for path in fight_paths() if path not in NEED_NO_FIELDS]
    assert {"answer/", "undo/", "tray/", "fighter/1/orders/"} <= set(paths)

    @quickly
    @given(st.fixed_dictionaries(dict.fromkeys(FIELDS.split(), JUNK)))
    def check(form):
        for path in paths:
            with transaction.atomic():
                assert person.post(path, **form).status_code < 500, path
                assert table.steps == before, path

    check()


@pytest.mark.parametrize("system", SYSTEMS)
def test_junk_in_the_controls_of_an_open_prompt(skirmish, system):
    table = skirmish(system, opened=True)
    name = table.awaited[0]
    controls = [control.name for control in table.prompts(name)[0].controls]
    kinds = ["pick", "several", "tick", "number", "split.x", "faces"]
    fields = st.builds(
        f"{name}.{{}}.{{}}".format, st.sampled_from(controls), st.sampled_from(kinds)
    )

    @settings(quickly, max_examples=10)
    @given(st.dictionaries(fields, JUNK, min_size=1, max_size=4))
    def check(junk):
        with transaction.atomic():
            form = table.form(name) | junk
            assert table.gm.get("odds/", **form).status_code == 200
            status = table.gm.post("answer/", **form).status_code
            # A blank, or a control that does not apply, leaves a legal answer.
            assert (status, table.steps) in [(422, 1), (204, 2)]
            transaction.set_rollback(True)

    check()


@pytest.mark.parametrize("system", SYSTEMS)
def test_junk_in_any_field_of_a_correction(skirmish, system):
    table = skirmish(system)
    rules = SYSTEMS[system]
    paths = [f"fighter/3/edit/{tab}/" for tab in tabs_of(rules) | deeds_of(rules)]
    forms = {path: table.gm.filled_in(path, {}) for path in paths}
    fields = [(path, field) for path, form in forms.items() for field in form]

    @settings(quickly, max_examples=10)
    @given(st.sampled_from(fields), JUNK)
    def check(where, junk):
        path, field = where
        with transaction.atomic():
            status = table.gm.post(path, **forms[path] | {field: junk}).status_code
            # Some junk is a fine name for a thug, and then the fight must still play.
            assert status == 204 or (status in (400, 404, 422) and table.steps == 1)
            table.go_on()
            transaction.set_rollback(True)

    check()
