"""The generated form, on a type that has a field of every shape."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, model_validator

from characters.forms.schema_form import SchemaForm
from characters.forms.summary import summary, worth_saying
from combat.rules.core.strict import Name, StrictModel, about
from combat.rules.systems.therion.items import Spell, Weapon
from tests.forms.browserless import drawn, submitted

Small = Annotated[int, Field(ge=-5, le=5)]


class Cut(StrictModel):
    place: Name = "arm"
    depth: Small = 1

    @model_validator(mode="after")
    def _is_possible(self):
        if self.place == "hair" and self.depth:
            raise ValueError("hair does not bleed")
        return self


class Everything(StrictModel):
    score: Small = Field(default=0, json_schema_extra=about("author", link="https://example.org/"))
    limit: Small | None = Field(default=None, json_schema_extra=about(rare=True))
    ready: bool = True
    hand: Literal["left", "right"] = "right"
    foe: int = Field(default=0, json_schema_extra={"fighter": True})
    scar: Cut | None = None
    pair: tuple[Small, Small] = (1, 2)
    skills: dict[Name, Small] = Field(default={"Axe": 1}, examples=[{"Dodge": 1}], max_length=2)
    bonuses: dict[Literal["hit", "harm"], Small] = {}
    cuts: list[Cut] = []
    rolls: list[Small] = [3]


def post(changes=(), **options):
    page = drawn(SchemaForm(Everything, **options))
    return SchemaForm(Everything, data=submitted(page, changes), **options)


def notes(form, name):
    return drawn(form).partition(f'id="field-{name}-notes"')[2].partition("</div>")[0]


def test_every_shape_is_read():
    changes = {"limit": 4, "ready": "", "hand": "left", "foe": 7, "scar": "on", "pair.1": -3}
    changes |= {"skills": ["n1"], "skills.n1.key": " Bow ", "skills.n1.value": 2, "bonuses.harm": 0}
    changes |= {"cuts": ["b", "a"], "cuts.a.depth": 2, "cuts.b.place": "leg", "rolls": ""}
    assert post(changes, fighters={7: "Wolf"}).values == {
        "score": 0,
        "limit": 4,
        "ready": False,
        "hand": "left",
        "foe": 7,
        "scar": {"place": "arm", "depth": 1},
        "pair": [1, -3],
        "skills": {"Bow": 2},
        "bonuses": {"harm": 0},
        "cuts": [{"place": "leg", "depth": 1}, {"place": "arm", "depth": 2}],
        "rolls": [],
    }


@pytest.mark.parametrize(("typed", "number"), [("+2", 2), (" 3 ", 3), ("−4", -4), ("+ 1", 1)])
def test_numbers_as_people_type_them(typed, number):
    assert post({"score": typed}).value.score == number


@pytest.mark.parametrize(
    ("changes", "name", "message"),
    [
        ({"score": "6"}, "score", "Enter a whole number from -5 to 5."),
        ({"score": ""}, "score", "Enter a whole number from -5 to 5."),
        ({"rolls.0": "1.5"}, "rolls.0", "Enter a whole number from -5 to 5."),
        ({"skills.0.key": " "}, "skills.0.key", "Fill this in."),
        ({"skills": ["0", "1"], "skills.1.key": "AXE"}, "skills.1.key", "already in the list"),
        ({"skills": ["0", "1", "2"]}, "skills", "room for 2 at most"),
        ({"scar": "on", "scar.place": "hair"}, "scar", "Hair does not bleed."),
        ({"cuts": ["x"], "cuts.x.place": "hair"}, "cuts.x", "Hair does not bleed."),
    ],
)
def test_an_error_is_beside_its_field_and_nothing_typed_is_lost(changes, name, message):
    form = post(changes | {"pair.0": "+5"})
    assert not form.is_valid()
    assert message in notes(form, name)
    again = submitted(drawn(form))
    for key, typed in (changes | {"pair.0": "+5"}).items():
        assert again.getlist(key)[-1] == (typed[-1] if isinstance(typed, list) else typed)


def test_only_what_is_offered_can_be_chosen():
    assert "Choose one of these." in notes(post({"foe": 8}, fighters={7: "Wolf"}), "foe")
    only_legs = {"cuts.place": {"leg": "Leg"}}
    assert post({"cuts": ["0"]}, choices=only_legs).value.cuts == [Cut(place="leg")]
    assert not post({"cuts": ["0"], "cuts.0.place": "arm"}, choices=only_legs).is_valid()


def test_a_stored_choice_that_is_no_longer_offered_stays():
    assert post(initial={"foe": 3}, fighters={7: "Wolf"}).value.foe == 3


def test_an_excluded_field_keeps_its_value_whatever_is_posted():
    assert post({"score": 5}, initial={"score": 2}, exclude=["score"]).value.score == 2


def test_a_switched_off_object_is_not_checked():
    assert post({"scar.depth": "junk"}).value.scar is None


@pytest.mark.parametrize(("typed", "is_open"), [("", False), ("0", True), ("junk", True)])
def test_rare_fields_open_for_a_value_or_an_error(typed, is_open):
    assert ('class="rare" open' in drawn(post({"limit": typed}))) == is_open


def test_origins_and_suggestions_are_shown():
    page = drawn(SchemaForm(Everything, suggestions={"skills": ["<Sling>"]}))
    assert '<a class="origin" href="https://example.org/"' in page
    assert '<option value="Dodge"><option value="&lt;Sling&gt;">' in page


@pytest.mark.parametrize("field", ["", "score", "unknown"])
def test_an_added_error_makes_the_form_invalid(field):
    form = post()
    form.add_error(field, "Not today.")
    assert not form.is_valid()
    assert ("Not today." in notes(form, "score")) == (field == "score")
    assert "Not today." in drawn(form)


@pytest.mark.parametrize(
    ("kind", "values", "words", "said"),
    [
        (Spell, {"does": "heal"}, "Armour", False),
        (Spell, {"does": "bless"}, "Armour", True),
        (Weapon, {"poison": {"effect": "paralysis"}}, "Points of a stat", False),
        (Weapon, {"poison": {"effect": "agility"}}, "Points of a stat", True),
    ],
)
def test_a_summary_leaves_out_a_figure_that_does_nothing(kind, values, words, said):
    item = kind.model_validate({"name": "Thing", **values}).model_dump(mode="json")
    assert any(words in line.words for line in worth_saying(summary(kind, item))) == said
