from django import forms

from characters.campaigns.models import Campaign
from combat.rules.registry import SYSTEMS


class CampaignNameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = ["name"]
        labels = {"name": "Campaign name"}


class NewCampaignForm(CampaignNameForm):
    system = forms.ChoiceField(
        label="Combat system",
        help_text="A campaign keeps its system. You can change its house rules at any time.",
        choices=lambda: [(key, system.name) for key, system in SYSTEMS.items()],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose a system."},
    )
