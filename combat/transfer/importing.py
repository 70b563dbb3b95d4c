"""Makes a new campaign from a file. Nobody can see any of it until all of it has been checked."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex

from characters.campaigns.models import Invitation, Member, User
from characters.equipment.models import Item
from characters.pictures.models import Picture
from characters.roster.models import Character, Gear, Incident, SheetEdit
from combat.encounters.fight.faces import kept
from combat.encounters.models import Encounter, Entrant, Loot, SavedField, Status
from combat.journal.models import Note
from combat.lab.sharing import STUDIES, keep
from combat.transfer import documents
from combat.transfer.counts import check_counts
from combat.transfer.draft import CampaignDraft
from combat.transfer.files import MB, BadFile
from combat.transfer.import_fight import FightImporter
from combat.transfer.reading import at, document_in, text_of
from combat.transfer.renumbering import GONE, Renumbering
from combat.transfer.studies import try_study
from combat.transfer.writing import adding_to, unfinished, write

LARGEST_UNPACKED = 250 * MB


def import_campaign(
    user: User,
    data: bytes,
    largest: int = LARGEST_UNPACKED,
    before_saving: Callable[[], None] = lambda: None,
) -> Member:
    """Returns the first GM's seat, which is now the user's. The other seats have no phone."""
    file = document_in(text_of(data, largest), "campaign", documents.CampaignFile)
    check_counts(file, largest)
    draft = CampaignDraft(file, largest)
    with unfinished(draft.campaign):
        _save_rows(draft, file)
        renumbering = Renumbering(draft.characters.pk, draft.seats.pk, prompt=partial(token_hex, 8))
        _save_fights(draft, file, renumbering)
        _save_holds(draft, file)
        for number, content in enumerate(file.studies, 1):
            with at(f"study {number}"):
                study = renumbering.study(
                    STUDIES.validate_json(draft.source.text("study", content))
                )
                try_study(draft.campaign, study)
            with adding_to(draft.campaign):
                keep(draft.campaign, study)
        before_saving()
        return _hand_over(draft, file.name, user)


def _save_rows(draft: CampaignDraft, file: documents.CampaignFile) -> None:
    campaign = draft.campaign
    write(campaign, Member, draft.seats.all())
    write(campaign, Item, draft.items.all())
    write(campaign, Picture, draft.pictures.all())
    write(campaign, Character, draft.characters.all())
    write(campaign, Gear, draft.gear)
    write(campaign, SheetEdit, draft.edits)
    write(campaign, Incident, draft.incidents)
    for given in file.encounters:
        with at(f"encounter {given.id}"):
            revisions = {draft.characters.pk(id_): n for id_, n in given.revisions.items()}
            faces = {str(f): kept(draft.characters[id_]) for f, id_ in given.origins.items()}
        draft.encounters[given.id].revisions = revisions
        draft.encounters[given.id].faces = faces
    write(campaign, Encounter, draft.encounters.all())
    write(campaign, SavedField, draft.saved_fields.all())
    write(campaign, Entrant, draft.entrants)
    write(campaign, Loot, draft.gifts)
    write(campaign, Note, draft.notes)


def _save_fights(
    draft: CampaignDraft, file: documents.CampaignFile, renumbering: Renumbering
) -> None:
    importer = FightImporter(draft.source, renumbering)
    for given in (each for each in file.encounters if each.steps):
        with at(f"encounter {given.id}"):
            # A revision only ever goes up.
            moved_on = any(
                id_ == GONE or draft.characters[id_].revision > revision
                for id_, revision in given.revisions.items()
            )
            importer.save(draft.encounters[given.id], given, moved_on=moved_on)


def _save_holds(draft: CampaignDraft, file: documents.CampaignFile) -> None:
    for held in file.characters:
        if held.held_by is None:
            continue
        with at(f"character {held.id}"):
            fight = draft.encounters[held.held_by]
            if fight.status != Status.RUNNING or fight.deleted or held.deleted or held.is_foe:
                raise BadFile("Only a running fight holds anyone, and only those of the party.")
        with adding_to(draft.campaign):
            Character.objects.filter(pk=draft.characters.pk(held.id)).update(held_by=fight.pk)


def _hand_over(draft: CampaignDraft, name: str, user: User) -> Member:
    campaign, gm = draft.campaign, next(seat for seat in draft.seats.all() if seat.is_gm)
    with adding_to(campaign):
        campaign.name, campaign.deleted, gm.user = name, None, user
        campaign.save(update_fields=["name", "deleted"])
        Member.objects.filter(pk=gm.pk).update(user=user)
        Invitation.objects.create(campaign=campaign)
    return gm
