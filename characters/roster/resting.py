"""Rest, healing and harm between fights. Pages and the API both call this."""

from collections.abc import Iterable, Sequence

from django.utils import timezone

from characters.campaigns.models import Campaign, Member
from characters.roster.characters import store_sheet
from characters.roster.models import Character, Incident
from combat.rules.core.deeds import Choices, Deed, PartyRest, Recovery, in_common
from combat.rules.core.errors import FieldError
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.live.referee import perform
from combat.rules.powers.deeds import HelpByPower, is_helpful

ToldLine = dict[str, str]
"""The `sentence` for one thing that happened, and any `sums` behind it."""


def deeds_of(campaign: Campaign) -> dict[str, type[Deed]]:
    return {deed.key: deed for deed in campaign.rules.every_deed if deed.between_fights}


def deeds_for(member: Member) -> list[type[Deed]]:
    """For a character's page. A party with no power that could help is not offered one."""
    if not member.is_gm:
        return []
    campaign = member.campaign
    deeds = list(deeds_of(campaign).values())
    party = campaign.characters.filter(is_foe=False)
    carried = campaign.items.filter(gear__character__in=party).distinct()
    if any((power := item.declared.as_power) and is_helpful(power) for item in carried):
        return deeds
    return [deed for deed in deeds if deed is not HelpByPower]


class RestingParty:
    """Those of the party who are in no fight. It also reads their events, with no secrets."""

    def __init__(self, campaign: Campaign, party: Iterable[Character]) -> None:
        self.system, self.deeds = campaign.rules, deeds_of(campaign)
        self.characters = {each.pk: each for each in party if each.held_by is None}
        fighters = {pk: each.fighter() for pk, each in self.characters.items()}
        self.fight: AnyFight = Fight(campaign.house, fighters)
        self._touched: set[int] = set()
        self._incidents: dict[int, Incident] = {}

    def name(self, fighter: int) -> str:
        return self.characters[fighter].name

    def knows(self, fighter: int) -> bool:
        return True

    def do(self, deed: Deed, ids: Sequence[int]) -> list[ToldLine]:
        """Does it and saves them. Of several, one to whom it cannot be done is passed over."""
        lines = []
        for who in ids:
            try:
                lines += self._do_to(who, deed)
            except FieldError as error:
                if len(ids) == 1:
                    raise
                lines.append({"sentence": f"{self.name(who)}: {error}"})
        self._store()
        return lines or [{"sentence": "Nothing changes."}]

    @property
    def harm(self) -> type[Deed]:
        """A system lists it first."""
        return next(iter(self.deeds.values()))

    def is_for_several(self, deed: type[Deed]) -> bool:
        return deed.for_party or deed is self.harm

    def choices(self, deed: type[Deed], ids: Sequence[int]) -> Choices:
        each = [deed.choices(self.fight, self.fight.fighters[who]) for who in ids]
        return in_common(each) if each else {}

    def _do_to(self, who: int, deed: Deed) -> list[ToldLine]:
        lines = []
        entries = perform(self.system, self.fight, deed, who)
        if isinstance(deed, PartyRest):
            entries += perform(self.system, self.fight, Recovery(), who)
        for entry in entries:
            event = entry.told.event()
            self._touched.add(event.who)
            if sentence := event.sentence(self):
                sums = ", ".join(f"{each.label} {each.value}" for each in entry.workings)
                lines.append({"sentence": sentence, "sums": sums})
                incident = self._incidents.setdefault(event.who, Incident(label=deed.label))
                incident.lines.append({"tone": event.tone(), "text": sentence})
        return lines

    def _store(self) -> None:
        now = timezone.now()  # The journal shows as one what befell several at the same instant.
        for who in sorted(self._touched):
            sheet, state = self.fight.fighters[who].takes_away()
            character = self.characters[who]
            before = character.fighter().takes_away()
            character.state = self.system.states.dump_python(state, mode="json")
            character.save(update_fields=["state"])
            store_sheet(character, sheet)
            if (sheet, state) != before and (incident := self._incidents.get(who)):
                incident.character, incident.happened = character, now
                incident.outcome = character.fighter().appearance().words
                incident.save()
