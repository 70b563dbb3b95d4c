"""Giving out seats at a campaign's table, and taking them back."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Campaign, Invitation, Member, Role, User, folded
from characters.common.names import sort_key


def check_may_start_campaign(user: User) -> None:
    if user.is_co_gm:
        raise PermissionDenied(
            "Your account runs the campaigns that it is invited to. "
            "To start your own, ask the site’s owner for a link."
        )


@transaction.atomic
def start_campaign(user: User, name: str, system: str) -> Member:
    """The GM's seat in a new campaign, which has an invitation ready for its players."""
    check_may_start_campaign(user)
    campaign = Campaign.objects.create(name=name, system=system)
    Invitation.objects.create(campaign=campaign)
    return Member.objects.create(campaign=campaign, user=user, name=user.name, role=Role.GM)


def in_order(campaign: Campaign) -> list[Member]:
    """The GMs, then the players, each by name."""
    return sorted(campaign.members.all(), key=lambda seat: (seat.role, sort_key(seat.name)))


def revoke_invitation(campaign: Campaign, role: str) -> None:
    campaign.invitations.filter(role=role, seat=None).delete()


@transaction.atomic
def renew_invitation(campaign: Campaign, role: str) -> None:
    campaign.lock()
    revoke_invitation(campaign, role)
    Invitation.objects.create(campaign=campaign, role=role)


def live_invitation(token: str) -> Invitation | None:
    """With its campaign locked."""
    live = Invitation.objects.live().select_related("campaign").select_for_update()
    return live.filter(token=token).first()


def has_no_use_for(held: Member, invitation: Invitation) -> bool:
    return held.is_gm or not (invitation.seat or invitation.role == Role.GM)


def seat_in(campaign: Campaign, seat_id: int) -> Member:
    return get_object_or_404(campaign.members, pk=seat_id)


def seat_named(campaign: Campaign, name: str) -> Member | None:
    return campaign.members.filter(folded_name=folded(name)).first()


def seat_for_gm(invitation: Invitation, held: Member | None, name: str) -> Member:
    """An import leaves a co-GM's seat empty. He takes it again by giving its name."""
    seat = seat_named(invitation.campaign, name)
    vacant = seat if seat and seat.is_gm and not seat.has_phone else None
    return invitation.seat or vacant or held or Member(campaign=invitation.campaign)


def seat_gm(invitation: Invitation, seat: Member, user: User) -> None:
    invitation.delete()
    seat.role = Role.GM
    seat.save(update_fields=["role"])
    seat_user(seat, user)


def seat_user(seat: Member, user: User | None) -> None:
    """Gives the seat to that user alone. Another that he had there is left with no phone."""
    Invitation.objects.filter(seat=seat).delete()
    if user:
        user.seats.filter(campaign_id=seat.campaign_id).exclude(pk=seat.pk).update(user=None)
    seat.user = user
    seat.save(update_fields=["user"])


@transaction.atomic
def renew_seat_link(seat: Member) -> None:
    """The link opens this one seat and never its holder's account, who may sit elsewhere too."""
    seat.campaign.lock()
    seat.refresh_from_db(fields=["role", "user"])
    if seat.needs_password:
        raise PermissionDenied("A GM gets back in with a password, never a link.")
    seat_user(seat, None)
    Invitation.objects.create(campaign=seat.campaign, seat=seat, role=seat.role)


def may_remove(gm: Member, other: Member) -> bool:
    """Nobody removes themselves or the first GM, so a campaign always has one."""
    gms = gm.campaign.members.filter(role=Role.GM)
    return other != gm and other != gms.earliest("pk")


@transaction.atomic
def dismiss(gm: Member, seat: Member) -> None:
    """It also stops each link that he has seen, and could come back by."""
    if not may_remove(gm, seat):
        raise PermissionDenied("You cannot remove yourself or the campaign’s first GM.")
    invitations = seat.campaign.invitations.live()
    if seat.is_gm:
        seat.campaign.revoke_links()
    elif seat.has_phone and invitations.filter(role=Role.PLAYER, seat=None).exists():
        renew_invitation(seat.campaign, Role.PLAYER)
    seat.delete()


def switch(seat: Member, switches: Mapping[str, bool]) -> None:
    for name, value in switches.items():
        setattr(seat, name, value)
    seat.save(update_fields=switches)
