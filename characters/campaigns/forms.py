from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm

from characters.campaigns.models import Member, User, folded

MOST_SEATS = 100
TAKEN = "taken"


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "That username and password do not match. Try again."}

    def clean(self) -> dict[str, Any]:
        # The throttle writes down each failure's username, so none that is invalid may reach it.
        return self.cleaned_data if self.errors else super().clean()


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    """Makes a GM's account, or turns the guest given as `instance` into one."""

    password1 = forms.CharField(
        label="Password",
        help_text="At least 10 characters. A few words in a row work well.",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    password2 = forms.CharField(label="Password again", strip=False, widget=password1.widget)

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "You sign in with this. No spaces."}
        error_messages = {"username": {"unique": "That username is taken. Choose another."}}
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, initial={"username": ""}, **kwargs)
        self.fields["username"].widget.attrs.update(autofocus=False, autocapitalize="none")

    def clean_username(self) -> str:
        return folded(self.cleaned_data["username"])

    def save_with(self, hashed: str) -> User:
        """In place of `save`, which would hash the password while the database is locked."""
        user: User = self.instance
        user.password = hashed
        user.save()
        return user


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=40,
        help_text="What the others at the table call you.",
        widget=forms.TextInput({"autocomplete": "given-name"}),
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())


class AskForm(NameForm):
    name = forms.CharField(
        label="Your name at the table",
        max_length=40,
        help_text="The one that you joined with, not your character’s.",
    )
    # The link that he came by, if any. Then only its campaign is asked.
    invitation = forms.SlugField(required=False, widget=forms.HiddenInput)


class SeatForm(NameForm):
    """Names a seat, new or existing. Validate and save it with the campaign's row locked."""

    def __init__(self, seat: Member, data: Any = None, initial: str = "") -> None:
        super().__init__(data, initial={"name": seat.name or initial})
        self.seat = seat

    def clean_name(self) -> str:
        name = super().clean_name()
        others = self.seat.campaign.members.exclude(pk=self.seat.pk)
        if others.filter(folded_name=folded(name)).exists():
            raise forms.ValidationError(
                "Someone here already has that name. Choose another.", TAKEN
            )
        if others.count() >= MOST_SEATS:
            raise forms.ValidationError(f"This campaign is full: it seats {MOST_SEATS} people.")
        return name

    def save(self) -> Member:
        self.seat.name = self.cleaned_data["name"]
        self.seat.save(update_fields=["name", "folded_name"] if self.seat.pk else None)
        return self.seat


class PersonForm(SeatForm):
    """The same, as the GM fills it in for someone else."""

    name = forms.CharField(max_length=40, widget=forms.TextInput({"autocomplete": "off"}))
