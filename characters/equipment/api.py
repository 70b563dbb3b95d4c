"""The armoury in the API."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import CAMPAIGN, GMS, MEMBERS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Guarded, Page, Paging, Words, by_system, paged, revision_of
from characters.equipment import armoury
from characters.equipment.item_changes import redefine
from characters.equipment.item_list import reset_to_catalogue
from characters.equipment.models import Item, ItemQuerySet, Secrecy
from characters.forms.json_values import checked
from combat.rules.core.errors import FieldError, fields_within
from combat.rules.core.strict import StrictModel

routes = Routes("Equipment")
ITEM = CAMPAIGN + "/items/{int:item_id}"

SECRECY = (
    "Players find it once one of the party has it (`held`), always (`open`), "
    "unless only foes use it (`foes`), or never (`secret`)."
)


class Equipment(BaseModel):
    id: int
    item: dict[str, Any] = by_system("items")
    secrecy: Secrecy | None = Field(description="Only a GM is told.")
    revision: int | None = Field(description="Differs whenever the item does. Only a GM is told.")


class NewEquipment(StrictModel):
    item: dict[str, Any] = by_system("items", "Its `name`, `kind` and figures.")
    secrecy: Secrecy = Field(default=Secrecy.HELD, description=SECRECY)


class EquipmentChange(Guarded, NewEquipment):
    pass


def _described(member: Member, item: Item) -> Equipment:
    secrecy, revision = (Secrecy(item.secrecy), _revision(item)) if member.is_gm else (None, None)
    return Equipment(id=item.pk, item=item.definition, secrecy=secrecy, revision=revision)


def _revision(item: Item) -> int:
    return revision_of([item.definition, item.secrecy])


def _define(item: Item, figures: Mapping[str, Any], secrecy: str) -> None:
    declared = checked(item.campaign.rules.items[item.kind], figures, "item")
    with fields_within("item"):
        redefine(item, declared, secrecy)


def _to_change(gm: Member, item_id: int) -> Item:
    gm.campaign.lock()
    return get_object_or_404(_existing(gm), pk=item_id)


def _existing(gm: Member) -> ItemQuerySet:
    """A deleted item is still there for as long as someone has one."""
    return gm.campaign.items.exclude(deleted__isnull=False, gear=None)


@routes.serve(f"GET {CAMPAIGN}/items", MEMBERS)
def list_items(
    request: MemberRequest, campaign_id: int, paging: Query[Paging], q: Words = ""
) -> Page[Equipment]:
    """List the armoury.

    `q` is part of a name, or a kind. A player finds only what is no secret.
    """
    return paged(
        armoury.visible_to(request.auth).matching(q), paging, partial(_described, request.auth)
    )


@routes.serve(f"POST {CAMPAIGN}/items", GMS, status=201)
def add_item(
    request: MemberRequest, campaign_id: int, body: NewEquipment = NewEquipment()
) -> Equipment:
    """Add an item."""
    gm = request.auth
    kinds, kind = list(gm.campaign.rules.items), body.item.get("kind")
    if kind not in kinds:
        raise FieldError("item.kind", f"Choose from: {', '.join(kinds)}.")
    gm.campaign.lock()
    item = Item(campaign=gm.campaign, kind=str(kind))
    _define(item, body.item, body.secrecy)
    return _described(gm, item)


@routes.serve(f"POST {CAMPAIGN}/items/catalogue", GMS)
def restock_armoury(request: MemberRequest, campaign_id: int) -> None:
    """Add whatever of the system’s catalogue the armoury lacks."""
    armoury.stock_armoury(request.auth.campaign)


@routes.serve(f"GET {ITEM}", MEMBERS)
def get_item(request: MemberRequest, campaign_id: int, item_id: int) -> Equipment:
    """Read an item."""
    member = request.auth
    items = _existing(member) if member.is_gm else armoury.visible_to(member)
    return _described(member, get_object_or_404(items, pk=item_id))


@routes.serve(f"PATCH {ITEM}", GMS)
def change_item(
    request: MemberRequest,
    campaign_id: int,
    item_id: int,
    body: EquipmentChange = EquipmentChange(),
) -> Equipment:
    """Change an item.

    It changes for all who have one, but in no fight that has started.
    """
    item = _to_change(request.auth, item_id)
    body.check(_revision(item))
    _define(item, item.definition | body.item, body.given().get("secrecy", item.secrecy))
    return _described(request.auth, item)


@routes.serve(f"POST {ITEM}/catalogue", GMS)
def reset_item(request: MemberRequest, campaign_id: int, item_id: int) -> Equipment:
    """Give an item the figures that the catalogue has under its name, if it has any."""
    reset_to_catalogue(request.auth.campaign, item := _to_change(request.auth, item_id))
    return _described(request.auth, item)


@routes.serve(f"DELETE {ITEM}", GMS)
def remove_item(request: MemberRequest, campaign_id: int, item_id: int) -> None:
    """Take an item out of the armoury.

    Whoever has one keeps it. It can be restored.
    """
    if (item := _to_change(request.auth, item_id)).listed:
        armoury.remove(item)
