"""A player's seat that the GM plays himself, to see what a phone shows.

It is held by a guest who has no session. A real player who takes it over brings a user of his own,
so no GM can ever sit in the seat of one.
"""

from characters.campaigns import seats
from characters.campaigns.models import Campaign, Member, Role, User
from combat.rules.core.errors import Refused

NAME = "Sample player"
# The colon keeps it apart from any username that can be chosen.
_PREFIX = "sample:"


def sample_player(campaign: Campaign) -> Member | None:
    return campaign.members.filter(role=Role.PLAYER, user__username__startswith=_PREFIX).first()


def seat_sample_player(campaign: Campaign) -> Member:
    if seats.seat_named(campaign, NAME):
        raise Refused(f"Someone is already called {NAME}. Rename or remove him under People.")
    guest = User.objects.create_guest(_PREFIX)
    return campaign.members.create(user=guest, name=NAME)


def dismiss_sample_player(campaign: Campaign) -> None:
    if seat := sample_player(campaign):
        seat.delete()
        User.objects.filter(pk=seat.user_id or 0).delete()
