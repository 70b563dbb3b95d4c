"""A player who has lost his seat asks for it by name, and the GM allows it or refuses."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from characters.campaigns import seats
from characters.campaigns.models import (
    Campaign,
    Invitation,
    Member,
    Role,
    SeatRequest,
    User,
    Verdict,
    folded,
)
from combat.rules.core.errors import Refused

LIFETIME = timedelta(minutes=15)
MOST_FROM_AN_ADDRESS = 20
MOST_FOR_A_SEAT = 3


@dataclass(frozen=True)
class Asker:
    secret: str
    """Only its browser has this."""
    address: str
    device: str
    user: User | None


def _digest(text: str) -> str:
    return salted_hmac("seat request", text, algorithm="sha256").hexdigest()


@transaction.atomic
def ask(asker: Asker, name: str, campaign: Campaign | None = None) -> None:
    """In every campaign that has a seat of that name, unless one is given."""
    now, address = timezone.now(), _digest(asker.address)
    SeatRequest.objects.filter(expires__lte=now).delete()
    others = SeatRequest.objects.filter(address=address).values("asker").distinct()
    if others.count() >= MOST_FROM_AN_ADDRESS:
        raise Refused("Too many have asked from here. Ask your GM for a seat link.")
    named = _open_to(asker.user).filter(folded_name=folded(name))
    found = list(named.filter(campaign=campaign) if campaign else named)
    code = f"{secrets.randbelow(9000) + 1000}"
    for seat in (None, *found):
        SeatRequest.objects.create(
            asker=_digest(asker.secret),
            address=address,
            name=name,
            seat=seat,
            user=asker.user,
            code=code,
            device=asker.device,
            expires=now + LIFETIME,
        )
    # The oldest makes way, or a stranger could keep the player from asking.
    for seat in found:
        waiting = seat.requests.filter(verdict=Verdict.WAITING).order_by("-pk")
        SeatRequest.objects.filter(pk__in=[each.pk for each in waiting[MOST_FOR_A_SEAT:]]).delete()


def _open_to(user: User | None) -> QuerySet[Member]:
    """A GM gets back in with a password, and never trades his seat for a player's."""
    askable = Member.objects.filter(Q(role=Role.PLAYER) | Q(user=None))
    if user is None:
        return askable
    return askable.exclude(campaign__in=user.seats.filter(role=Role.GM).values("campaign"))


def made_with(secret: str) -> list[SeatRequest]:
    mine = SeatRequest.objects.live().filter(asker=_digest(secret))
    return list(mine.select_related("seat__campaign", "user").order_by("pk"))


def is_refused(asked: Iterable[SeatRequest]) -> bool:
    """A name that no seat has waits for ever, so that asking tells nobody who plays here."""
    verdicts = {each.verdict for each in asked if each.seat}
    return bool(verdicts) and Verdict.WAITING not in verdicts


def way_in(asking: SeatRequest) -> Invitation | User | None:
    """Once it is allowed: the link to a GM's seat, or whoever has been given a player's."""
    seat, user = asking.seat, asking.user
    if seat is None or asking.verdict != Verdict.ALLOWED:
        return None
    if seat.is_gm:
        return Invitation.objects.live().filter(seat=seat).first()
    return user if user and seat.user_id == user.pk else None


def withdraw(secret: str) -> None:
    """It still counts against its address."""
    SeatRequest.objects.filter(asker=_digest(secret)).exclude(seat=None).delete()


def waiting_in(campaign: Campaign) -> QuerySet[SeatRequest]:
    waiting = SeatRequest.objects.live().filter(seat__campaign=campaign, verdict=Verdict.WAITING)
    return waiting.select_related("seat").order_by("pk")


@transaction.atomic
def allow(campaign: Campaign, request_id: int) -> Member:
    """A GM's seat needs a password, so its asker is only led to a seat link."""
    asking = _to_answer(campaign, request_id)
    seat = _open_to(asking.user).filter(requests=asking).first()
    if seat is None:
        raise Refused("That seat can no longer be given to that browser.")
    if seat.is_gm:
        seats.renew_seat_link(seat)
    else:
        user = asking.user or User.objects.create_guest()
        SeatRequest.objects.filter(asker=asking.asker).update(user=user)
        seats.seat_user(seat, user)
    seat.requests.update(verdict=Verdict.REFUSED)
    # He has time to come in, however late it was allowed.
    seat.requests.filter(pk=asking.pk).update(
        verdict=Verdict.ALLOWED, expires=timezone.now() + LIFETIME
    )
    return seat


@transaction.atomic
def refuse(campaign: Campaign, request_id: int) -> None:
    asking = _to_answer(campaign, request_id)
    asking.verdict = Verdict.REFUSED
    asking.save(update_fields=["verdict"])


def _to_answer(campaign: Campaign, request_id: int) -> SeatRequest:
    campaign.lock()
    asking = waiting_in(campaign).filter(pk=request_id).first()
    if asking is None:
        raise Refused("That request has expired, or has been answered or withdrawn.")
    return asking
