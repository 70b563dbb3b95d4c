"""An entrant's options: his entrance, and his system's own state."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import QueryDict

from characters.forms.concurrent_edits import fingerprint
from characters.forms.schema import label_of
from characters.forms.schema_form import SchemaForm
from characters.roster.sheet_forms import idle_states, wound_choices
from combat.encounters.fight.places import starts_hidden
from combat.encounters.fight.starting import starting_state
from combat.encounters.models import Entrant
from combat.encounters.preparation.entering import Entrance, state_fields, unsettable

ARRIVALS = {None: "When called", 1: "At the start"} | {n: f"In round {n}" for n in range(2, 31)}


class OptionsForm:
    def __init__(self, entrant: Entrant, data: QueryDict | None = None) -> None:
        character = entrant.character
        self.entrant = entrant
        field = entrant.encounter.battlefield
        self._seen = dict(parse_qsl(data.get("seen", ""))) if data else {}
        self.entrance = SchemaForm(
            Entrance,
            data=data,
            initial=Entrance.of(entrant),
            prefix=f"entrance{entrant.pk}",
            exclude=([] if character.is_foe else ["opened", "breaks"])
            + ([] if field else ["place"]),
            choices={
                "side": dict(enumerate(entrant.encounter.sides)),
                "place": {place.name: place.name for place in field.places} if field else {},
                "joins": ARRIVALS,
                "conditions": {name: name for name in _conditions_to_tick(entrant)},
            },
        )
        self.state: SchemaForm[Any] = SchemaForm(
            character.campaign.rules.state,
            data=data,
            initial=starting_state(entrant),
            prefix=f"state{entrant.pk}",
            exclude={*unsettable(character), *_ticked_as_conditions(entrant)},
            choices=wound_choices(character.fighter()),
        )

    def changes(self) -> list[dict[str, Any]]:
        """What he has changed of the entrance and of the state, so that others' changes stand."""
        return [
            {
                key: value
                for key, value in _values(part)
                if self._seen.get(_name(part, key)) != fingerprint(value)
            }
            for part in (self.entrance, self.state)
        ]

    @property
    def seen(self) -> str:
        """What the page shows once those are saved. It is posted with his next change."""
        parts = self.entrance, self.state
        shown = {_name(part, k): fingerprint(v) for part in parts for k, v in _values(part)}
        return urlencode(self._seen | shown)

    @property
    def has_errors(self) -> bool:
        return self.entrance.root.has_errors or self.state.root.has_errors


def _ticked_as_conditions(entrant: Entrant) -> list[str]:
    """A state with degrees stays in the form, since its condition gives only one of them."""
    fields = state_fields(entrant.character)
    idle = idle_states(entrant.character.campaign.rules, entrant.state)
    return [name for name in idle if fields[name].get("type") == "boolean"]


def _conditions_to_tick(entrant: Entrant) -> list[str]:
    """Less any that only stands for a state which the form asks for by its degree."""
    campaign, unasked = entrant.character.campaign, unsettable(entrant.character)
    own = campaign.rules.own_states
    by_degree = [
        own[name]
        for name, field in state_fields(entrant.character).items()
        if name in own and name not in unasked and field.get("type") != "boolean"
    ]
    listed = campaign.conditions.values()
    return [c.name for c in listed if c not in by_degree or c.name in entrant.conditions]


def _values(part: SchemaForm[Any]) -> Iterable[tuple[str, Any]]:
    return part.values.items() if part.is_valid() else ()


def _name(part: SchemaForm[Any], key: str) -> str:
    return f"{part.root.name}.{key}"


def options_in_words(entrant: Entrant) -> list[str]:
    """Whatever is set, for his folded row."""
    arrival = f"arrives in round {entrant.joins}" if entrant.joins else "arrives when called"
    said = {
        f"at {entrant.place}": entrant.place,
        arrival: entrant.joins != 1,
        "hidden": starts_hidden(entrant, entrant.encounter.battlefield),
        f"seen as “{entrant.cover}”": entrant.cover,
        "numbers open": entrant.opened,
        "leader": entrant.leader,
        "may break": entrant.breaks != "never",
        "out of melee": entrant.out_of_melee,
        f"{entrant.wits} wits": entrant.wits,
    }
    words = [phrase for phrase, applies in said.items() if applies]
    words += [name.lower() for name in entrant.conditions]
    for name, field in state_fields(entrant.character).items():
        if name in entrant.state and name not in unsettable(entrant.character):
            value, title = entrant.state[name], field["title"]
            plain = isinstance(value, bool | list | dict)
            words.append((title if plain else f"{title}: {label_of(field, value)}").lower())
    return words
