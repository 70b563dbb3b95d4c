"""Stops a campaign's shared screen along with its other links."""

from combat.encounters.models import ScreenLink


def revoke(campaign_id: int, **_signal: object) -> None:
    """Its open streams end with the change of seats that goes with this."""
    ScreenLink.objects.filter(campaign_id=campaign_id).delete()
