"""The forms that take a file."""

from base64 import b85decode, b85encode
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from combat.site.transfer.files import MB, too_large

LARGEST_CAMPAIGN = 30 * MB
# A preview carries its file back in a field, and Django takes 2.5 MiB of those.
LARGEST_SPREADSHEET = 2 * MB


class UploadForm(forms.Form):
    file = forms.FileField(
        error_messages={"required": "Choose a file.", "empty": "That file is empty."}
    )

    def __init__(self, request: HttpRequest, accept: str, largest: int) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self.largest = largest
        self.fields["file"].widget.attrs["accept"] = accept
        self.fields["file"].help_text = f"Up to {largest // MB} MB."

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > self.largest:
            raise forms.ValidationError(str(too_large(self.largest)))
        return self.cleaned_data["file"].read()


def carried(data: bytes) -> str:
    """A previewed file as a hidden field, so that the server keeps nothing meanwhile."""
    return b85encode(data).decode()


def carried_back(text: str) -> bytes:
    try:
        return b85decode(text)
    except ValueError as error:
        raise BadRequest("The preview was damaged. Choose the file again.") from error
