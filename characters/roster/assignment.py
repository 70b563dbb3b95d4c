"""Who plays a character, and by what standing orders. Pages and the API both call these."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from characters.campaigns.models import Member
from characters.campaigns.signals import announce_seats
from characters.roster.models import Character
from characters.roster.visibility import KnownCharacters
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.system import AnySystem
from combat.rules.live.seats import Answerer, standing_order
from combat.rules.prompts.questions import Question


def take(member: Member, character: Character) -> None:
    if KnownCharacters(member).must_wait_for(character):
        raise Refused(f"A fight is on. Ask the GM for {character}, or wait until it ends.")
    free = Q(player=None) | Q(player=member)
    if not member.campaign.characters.filter(free, pk=character.pk).update(player=member):
        raise Refused(f"Someone else plays {character}. Choose another.")
    character.player = member
    announce_seats(member.campaign_id)


def assign(character: Character, player: Member | None) -> None:
    character.player = player
    character.save(update_fields=["player"])
    announce_seats(character.campaign_id)


def orders_of(character: Character) -> dict[type[Question[Any]], str]:
    fighter, seat = character.fighter(), Answerer(player=character.player_id is not None)
    questions = character.campaign.rules.standing_orders
    return {question: standing_order(question, fighter, seat) for question in questions}


def give_orders(character: Character, orders: Mapping[str, Any]) -> None:
    """An order that would stand anyway is not stored."""
    for question, standing in orders_of(character).items():
        order = orders.get(question.key, standing)
        if order != standing and order in question.standing_orders():
            character.orders[question.key] = order
    character.save(update_fields=["orders"])


def check_orders(system: AnySystem, orders: Mapping[str, str]) -> None:
    offered = {question.key: question.standing_orders() for question in system.standing_orders}
    for key, order in orders.items():
        if order not in offered.get(key, ()):
            raise FieldError(f"orders.{key}", f"There is no standing order “{order}” for “{key}”.")
