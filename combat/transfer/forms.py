"""The forms that take a file."""

from typing import Any

from django import forms
from django.http import HttpRequest

from combat.transfer.files import MB, too_large

LARGEST_CAMPAIGN = 30 * MB
# A preview carries its file back in a field, and Django takes 2.5 MiB of those.
LARGEST_SPREADSHEET = 2 * MB


class UploadForm(forms.Form):
    file = forms.FileField(
        error_messages={"required": "Choose a file.", "empty": "That file is empty."}
    )

    def __init__(
        self, request: HttpRequest, accept: str, largest: int, *, bound: bool = True
    ) -> None:
        is_sent = bound and request.method == "POST"
        super().__init__(*((request.POST, request.FILES) if is_sent else ()))
        self.largest = largest
        self.fields["file"].widget.attrs["accept"] = accept
        self.fields["file"].help_text = f"Up to {largest // MB} MB."

    def make_optional(self, label: str) -> None:
        """For drawing it in a form that has other buttons."""
        self.use_required_attribute, self["file"].label = False, label

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > self.largest:
            raise forms.ValidationError(str(too_large(self.largest)))
        return self.cleaned_data["file"].read()
