"""The fight page's own forms: who joins a running fight, and the dice tray."""

from typing import Any

from django import forms
from django.http import QueryDict

from characters.campaigns.models import Member
from characters.roster.models import Character
from combat.encounters.fight.latecomers import made_up
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.sides import usual_side
from combat.encounters.models import Entrant
from combat.rules.core.errors import Refused
from combat.rules.core.limits import MOST_FIGHTERS


class LatecomersForm(forms.Form):
    who = forms.TypedChoiceField(coerce=int, required=False)
    made_up = forms.CharField(
        label="Or make one up",
        max_length=60,
        required=False,
        help_text="Give a name. An ordinary fighter joins, and is kept in the bestiary.",
    )
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_FIGHTERS, initial=1)
    side = forms.TypedChoiceField(
        coerce=int, empty_value=None, required=False, initial="", widget=forms.RadioSelect
    )
    new_side = forms.CharField(label="Or a new side", max_length=40, required=False)
    place = forms.ChoiceField(required=False)
    cover = forms.CharField(label="Cover name", max_length=50, required=False)
    hidden = forms.BooleanField(label="Hidden from players", required=False)

    def __init__(self, loaded: LoadedFight, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self._loaded = loaded
        self._characters = loaded.encounter.campaign.characters
        present = [c.character for c in loaded.record.now.combatants.values() if c.character]
        listed = list(self._characters.exclude(pk__in=present).values_list("is_foe", "pk", "name"))
        fields: dict[str, Any] = self.fields
        fields["who"].choices = [
            (group, [(pk, name) for is_foe, pk, name in listed if is_foe == foes])
            for group, foes in (("Bestiary", True), ("Party", False))
        ]
        fields["side"].choices = [("", "With their own"), *enumerate(loaded.encounter.sides)]
        places = loaded.record.now.field.named if loaded.record.now.field else {}
        fields["place"].choices = [("", "Where their side started"), *((n, n) for n in places)]
        self.has_places = bool(places)

    def clean_made_up(self) -> Character | None:
        name = str(self.cleaned_data["made_up"])
        if not name and self.cleaned_data.get("who") == "":
            raise forms.ValidationError("Choose someone, or give a name.")
        try:
            return made_up(self._loaded.encounter.campaign, name) if name else None
        except Refused as reason:
            raise forms.ValidationError(str(reason)) from reason

    def entrant(self) -> Entrant:
        given = {
            name: self.cleaned_data[name] for name in ("count", "side", "place", "cover", "hidden")
        }
        character = self.cleaned_data["made_up"] or self._characters.get(
            pk=self.cleaned_data["who"]
        )
        if given["side"] is None:
            given["side"] = usual_side(self._loaded, character)
        return Entrant(character=character, **given)

    def new_side_name(self) -> str:
        return str(self.cleaned_data["new_side"])


class TrayForm(forms.Form):
    dice = forms.CharField(
        max_length=60, help_text="Such as 2d6 + 1, 4d6kh3, d6! or d20+4 perception."
    )
    purpose = forms.CharField(label="What for", max_length=60, required=False)
    secret = forms.BooleanField(label="In secret", required=False)

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        if not member.is_gm:
            del self.fields["secret"]
