"""An entrant's options: his entrance, and his system's own state."""

from typing import Any

from django.http import QueryDict

from characters.forms.declared import DeclaredForm
from characters.forms.schema import label_of
from characters.roster.editing import wound_choices
from combat.encounters.models import Entrant
from combat.encounters.muster import starting_state
from combat.encounters.preparation.entering import Entrance, state_fields, unsettable

ARRIVALS = {None: "When called", 1: "At the start"} | {n: f"In round {n}" for n in range(2, 31)}


class OptionsForm:
    def __init__(self, entrant: Entrant, data: QueryDict | None = None) -> None:
        character = entrant.character
        self.entrant = entrant
        self.entrance = DeclaredForm(
            Entrance,
            data=data,
            initial=Entrance.of(entrant),
            prefix=f"entrance{entrant.pk}",
            exclude=[] if character.is_foe else ["opened"],
            choices={"side": dict(enumerate(entrant.encounter.sides)), "joins": ARRIVALS},
        )
        self.state: DeclaredForm[Any] = DeclaredForm(
            character.campaign.rules.state,
            data=data,
            initial=starting_state(entrant),
            prefix=f"state{entrant.pk}",
            exclude=unsettable(character),
            choices=wound_choices(character.fighter()),
        )

    @property
    def has_errors(self) -> bool:
        return self.entrance.root.has_errors or self.state.root.has_errors


def options_in_words(entrant: Entrant) -> list[str]:
    """Whatever is set, for his folded row."""
    arrival = f"arrives in round {entrant.joins}" if entrant.joins else "arrives when called"
    said = {
        arrival: entrant.joins != 1,
        "hidden": entrant.hidden,
        f"seen as “{entrant.cover}”": entrant.cover,
        "numbers open": entrant.opened,
        "out of melee": entrant.out_of_melee,
    }
    words = [phrase for phrase, applies in said.items() if applies]
    for name, field in state_fields(entrant.character).items():
        if name in entrant.state and name not in unsettable(entrant.character):
            value, title = entrant.state[name], field["title"]
            plain = isinstance(value, bool | list | dict)
            words.append((title if plain else f"{title}: {label_of(field, value)}").lower())
    return words
