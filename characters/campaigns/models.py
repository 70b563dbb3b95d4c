"""Who can sign in, the campaigns, each person's seat in one, and the links that give out seats."""

import secrets
import unicodedata
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models, transaction
from django.utils import timezone

from characters.campaigns.signals import announce_lapse, announce_seats, links_revoked
from characters.common.deletion import Deletable, Undeleted
from combat.rules.conditions.condition import Condition
from combat.rules.core.sheets import HouseRules
from combat.rules.core.system import AnySystem
from combat.rules.registry import SYSTEMS

LINK_LIFETIME = timedelta(days=7)


def folded(name: str) -> str:
    """A name as it is compared. SQLite's own folding knows only the letters A to Z."""
    return unicodedata.normalize("NFKC", name).casefold()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=folded(username or ""))

    def accounts(self) -> models.QuerySet["User"]:
        return self.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)

    def create_guest(self, prefix: str = "guest:") -> "User":
        """A player's phone. The colon keeps its username apart from any that can be chosen."""
        guest = User(username=prefix + secrets.token_hex(12))
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser):
    """A GM's account, which has a password, or a guest, who exists only as a signed-in browser."""

    username = models.CharField(max_length=40, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField(max_length=40, blank=True)
    is_owner = models.BooleanField(default=False)
    # Made by a campaign's invitation and not by the owner's, so it starts no campaigns of its own.
    is_co_gm = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"
            )
        ]

    def save(self, **options: Any) -> None:
        """A new password takes a stolen account back, so it ends all that the old one let in."""
        # Django keeps `_password` from `set_password` until this save, unless it only rehashed.
        chosen = vars(self).get("_password") is not None
        replaced = chosen and User.objects.accounts().filter(pk=self.pk).exists()
        with transaction.atomic():
            super().save(**options)
            if replaced:
                self.tokens.all().delete()
                self.end_lapsed_streams()
                for campaign in Campaign.with_deleted.filter(
                    members__user=self, members__role=Role.GM
                ):
                    campaign.revoke_links()

    def end_lapsed_streams(self) -> None:
        for seat in self.seats.all():
            announce_lapse(seat.campaign_id)

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def may_start_campaign(self) -> bool:
        return not (self.is_guest or self.is_co_gm)


class Campaign(Deletable):
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=20)
    # Only the values that differ from the system's defaults.
    house_rules = models.JSONField(default=dict, blank=True)

    objects = Undeleted["Campaign"]()
    with_deleted = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> AnySystem:
        return SYSTEMS[self.system]

    @property
    def house(self) -> HouseRules:
        model: type[HouseRules] = self.rules.house_rules
        return model.model_validate(self.house_rules)

    @property
    def switches(self) -> HouseRules:
        """The house rules without the list of conditions, which players do not see."""
        return self.house.with_conditions(None)

    @property
    def conditions(self) -> dict[str, Condition]:
        """By casefolded name."""
        return self.rules.conditions_of(self.house)

    def notes_on(self, declared: type) -> Mapping[str, Mapping[str, Any]]:
        """What its house rules change in the fields of a sheet or an item, such as their names."""
        return self.rules.field_notes(self.house, declared)

    def lock(self) -> None:
        """Until the transaction ends, nobody else changes its seats, rules, items or characters.

        The house rules are read again, since they may have changed while it waited.
        """
        locked = Campaign.objects.select_for_update(no_key=True).get(pk=self.pk)
        self.house_rules = locked.house_rules

    def revoke_links(self) -> None:
        """Every invitation and seat link, and the shared screen's."""
        self.invitations.all().delete()
        links_revoked.send(sender=None, campaign_id=self.pk)

    def adopt(self, house: HouseRules) -> None:
        """Its switches. The list of conditions stays as it is."""
        house = house.with_conditions(self.house.conditions)
        self.house_rules = house.model_dump(mode="json", exclude_defaults=True)
        self.save(update_fields=["house_rules"])


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"


class MemberManager(Undeleted["Member"]):
    mark = "campaign__deleted"


class Member(models.Model):
    """A seat at a campaign's table. Saving or deleting one sends `seats_changed`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    name = models.CharField(max_length=40)
    folded_name = models.TextField(editable=False)
    role = models.CharField(max_length=6, choices=Role.choices, default=Role.PLAYER)
    real_dice = models.BooleanField(default=False)
    away = models.BooleanField(default=False)

    objects = MemberManager()
    with_deleted = models.Manager["Member"]()

    class Meta:
        ordering = ["role", "folded_name"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(fields=["campaign", "folded_name"], name="one_of_each_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.folded_name = folded(self.name)
        super().save(**options)
        announce_seats(self.campaign_id)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **options)
        announce_seats(self.campaign_id)
        return deleted

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def has_phone(self) -> bool:
        return self.user_id is not None

    @property
    def needs_password(self) -> bool:
        """No link or request opens a GM's seat, unless an import has left it empty."""
        return self.is_gm and self.has_phone


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_expiry() -> datetime:
    return timezone.now() + LINK_LIFETIME


class InvitationManager(models.Manager["Invitation"]):
    def live(self) -> models.QuerySet["Invitation"]:
        return self.filter(expires__gt=timezone.now(), campaign__deleted=None)


class Invitation(models.Model):
    """A link to a new seat in the given role, or to one player's existing seat."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=6, choices=Role.choices, default=Role.PLAYER)
    seat = models.OneToOneField(Member, models.CASCADE, null=True, blank=True, related_name="+")
    token = models.CharField(max_length=24, unique=True, default=new_token)
    expires = models.DateTimeField(default=new_expiry)

    objects: ClassVar[InvitationManager] = InvitationManager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"


class AccountInvitation(models.Model):
    """The owner's link to a GM's account with no seat, which can start campaigns of its own."""

    token = models.CharField(max_length=24, unique=True, default=new_token)
    expires = models.DateTimeField(default=new_expiry)

    def __str__(self) -> str:
        return f"Invitation until {self.expires}"


class PersonalToken(models.Model):
    """Lets a program use the API as its user. Only a digest of the secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    made = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """The encrypted reply to a request that has counted. See `receipts.py`."""

    digest = models.CharField(max_length=32, unique=True)
    made = models.DateTimeField(db_index=True)
    reply = models.BinaryField()

    def __str__(self) -> str:
        return f"Receipt of {self.made}"


class Verdict(models.TextChoices):
    WAITING = "waiting"
    ALLOWED = "allowed"
    REFUSED = "refused"


class SeatRequestManager(models.Manager["SeatRequest"]):
    def live(self) -> models.QuerySet["SeatRequest"]:
        return self.filter(expires__gt=timezone.now())


class SeatRequest(models.Model):
    """A browser's request for a seat that its owner has lost, one for each seat of that name."""

    # Digests of the browser's cookie and of its address.
    asker = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    name = models.CharField(max_length=40)
    # Each asker also has one with no seat, so that he waits alike whether or not the name is known.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="requests")
    # Who gets the seat: the user that the browser is signed in as, or else a guest made for it.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    code = models.CharField(max_length=4)
    device = models.CharField(max_length=20)
    verdict = models.CharField(max_length=7, choices=Verdict.choices, default=Verdict.WAITING)
    expires = models.DateTimeField(db_index=True)

    objects: ClassVar[SeatRequestManager] = SeatRequestManager()

    def __str__(self) -> str:
        return f"Request {self.code}"
