"""The armoury's pages."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_gms, for_members, one_at_a_time
from characters.campaigns.models import Member
from characters.common.deletion import offer_undo
from characters.common.requests import posted, searched
from characters.equipment.armoury import lacking, remove, stock_armoury
from characters.equipment.item_changes import copy_of
from characters.equipment.item_forms import ItemForm, in_a_sentence
from characters.equipment.item_list import item_summary, items_by_kind, reset_to_catalogue
from characters.equipment.models import Item, Secrecy
from combat.rules.core.errors import Refused


@for_members
def armoury(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, query = member.campaign, searched(request.GET)
    public = Item.objects.filter(campaign=campaign).public()
    items = public
    if member.is_gm:
        on_a_sheet = Q(gear__isnull=False, gear__character__deleted=None)
        items = Item.objects.filter(Q(listed=True) | on_a_sheet, campaign=campaign)
    found = items.matching(query)
    context = {
        "member": member,
        "query": query,
        "items_by_kind": items_by_kind(campaign, found.distinct()),
        "public": set(public.values_list("pk", flat=True)),
        "lacking": len(lacking(campaign)) if member.is_gm else 0,
    }
    return render(request, "equipment/armoury.html", context)


@for_gms
@one_at_a_time
def add(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    if kind not in member.campaign.rules.items:
        raise Http404
    return _edit(request, member, Item(campaign=member.campaign, kind=kind), {})


@for_gms
def preview(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    if kind not in member.campaign.rules.items:
        raise Http404
    return HttpResponse(escape(in_a_sentence(member.campaign.rules.items[kind], request.GET, {})))


@for_gms
@one_at_a_time
def edit(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    item = _item(member, item_id)
    return _edit(request, member, item, item.definition)


@for_gms
@one_at_a_time
def duplicate(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    original = _item(member, item_id)
    secrecy = Secrecy.SECRET if original.secrecy == Secrecy.SECRET else Secrecy.HELD
    item = Item(campaign=member.campaign, kind=original.kind, secrecy=secrecy)
    return _edit(request, member, item, copy_of(original))


@for_gms
@require_POST
@one_at_a_time
def restore(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    item = _item(member, item_id)
    try:
        if reset_to_catalogue(member.campaign, item):
            messages.success(request, f"{item} has the catalogue’s figures again.")
    except Refused as error:
        messages.error(request, str(error))
    return _back_to(item)


@for_gms
@require_POST
@one_at_a_time
def delete(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    item = get_object_or_404(member.campaign.items, pk=item_id, listed=True)
    remove(item)
    offer_undo(request, item, reverse("trash:restore_item", args=[item.campaign_id, item.pk]))
    return redirect("equipment:armoury", member.campaign_id)


@for_gms
@require_POST
def restock(request: HttpRequest, member: Member) -> HttpResponse:
    stock_armoury(member.campaign)
    messages.success(request, "The armoury has all of the catalogue again.")
    return redirect("equipment:armoury", member.campaign_id)


def _item(member: Member, item_id: int) -> Item:
    return get_object_or_404(member.campaign.items, pk=item_id)


def _edit(
    request: HttpRequest, member: Member, item: Item, initial: Mapping[str, Any]
) -> HttpResponse:
    form = ItemForm(copy(item), posted(request), initial)
    if form.saved():
        messages.success(request, f"{form.item} is saved.")
        return _back_to(form.item)
    back = "Armoury", reverse("equipment:armoury", args=[member.campaign_id])
    return item_page(request, member, form, item, back)


def item_page(
    request: HttpRequest, member: Member, form: ItemForm, item: Item, back: tuple[str, str]
) -> HttpResponse:
    """`back` is the name and address of the page that he came from."""
    context: dict[str, Any] = {"member": member, "form": form, "item": item, "back": back}
    if item.pk:
        in_use = item.gear.filter(character__deleted=None)
        users = in_use.order_by("character__sort_key").values_list("character__name", flat=True)
        context |= {"shown": item_summary(member.campaign, item), "users": list(users.distinct())}
    return render(request, "equipment/item.html", context)


def _back_to(item: Item) -> HttpResponse:
    return redirect(f"{reverse('equipment:armoury', args=[item.campaign_id])}#item-{item.pk}")
