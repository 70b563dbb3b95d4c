"""The form that asks for a check, in a fight or between fights."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from combat.rules.core.checks import LONGEST_PURPOSE, CheckTerms
from combat.rules.core.measures import DIFFICULTIES


class CheckForm(forms.Form):
    fighters = forms.TypedMultipleChoiceField(
        label="Who",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )
    test = forms.ChoiceField(label="Check", widget=forms.RadioSelect)
    difficulty = forms.TypedChoiceField(
        coerce=int, choices=DIFFICULTIES, initial=0, widget=forms.RadioSelect
    )
    purpose = forms.CharField(label="What for", max_length=LONGEST_PURPOSE, required=False)
    secret = forms.BooleanField(label="In secret", required=False)
    real_dice = forms.BooleanField(label="All throw real dice", required=False)

    def __init__(
        self,
        data: QueryDict | None,
        checks: Sequence[str],
        names: Mapping[int, str],
        ticked: Sequence[int],
    ) -> None:
        super().__init__(data, initial={"fighters": ticked, "test": checks[0]}, label_suffix="")
        fields: dict[str, Any] = self.fields
        fields["fighters"].choices = names
        fields["test"].choices = {check: check for check in checks}

    def terms(self) -> CheckTerms:
        given = self.cleaned_data
        return CheckTerms(**{name: given[name] for name in given.keys() & CheckTerms.model_fields})
