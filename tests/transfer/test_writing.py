"""An import is many transactions, and yet all or nothing."""

from datetime import timedelta

import pytest
from django.utils import timezone

from characters.campaigns.models import Campaign, Member, Role
from combat.transfer import importing
from combat.transfer.exporting import export_campaign
from combat.transfer.files import BadFile
from combat.transfer.writing import unfinished
from combat.trash.actions import deleted_campaigns


def test_nobody_sees_it_half_written_and_an_interruption_leaves_nothing(gm, outsider, monkeypatch):
    def interrupt(*_):
        assert Member.with_deleted.filter(name="Gwen").count() == 2
        assert Campaign.objects.count() == 2
        assert not deleted_campaigns(outsider.user)
        raise KeyboardInterrupt

    monkeypatch.setattr(importing, "_save_fights", interrupt)
    with pytest.raises(KeyboardInterrupt):
        importing.import_campaign(outsider.user, export_campaign(gm.campaign).content)
    assert Campaign.with_deleted.count() == 2


def test_only_what_a_killed_import_left_a_day_ago_is_cleared_away(gm):
    now = timezone.now()
    long_ago = now - timedelta(hours=25)
    abandoned = Campaign.objects.create(system="wheel", deleted=long_ago)
    Member.objects.create(campaign=abandoned, name="Gwen", role=Role.GM)
    under_way = Campaign.objects.create(system="wheel", deleted=now)
    deleted = Campaign.objects.create(system="wheel", name="Old", deleted=long_ago)
    Campaign.objects.filter(pk=gm.campaign_id).update(name="", deleted=long_ago)
    with unfinished(new := Campaign(system="wheel")):
        assert set(Campaign.with_deleted.all()) == {under_way, deleted, gm.campaign, new}


@pytest.mark.parametrize("stage", ["_save_fights", "_hand_over"])
@pytest.mark.parametrize("system", ["therion"])
def test_a_campaign_that_a_restore_has_put_under_its_id_is_left_alone(played, stage, monkeypatch):
    go_on, restored = getattr(importing, stage), []

    def restore_first(draft, *arguments):
        Campaign.with_deleted.filter(pk=draft.campaign.pk).update(name="Restored", deleted=None)
        restored.append(export_campaign(draft.campaign).content)
        return go_on(draft, *arguments)

    monkeypatch.setattr(importing, stage, restore_first)
    with pytest.raises(BadFile, match="restored from a backup"):
        importing.import_campaign(played.user, export_campaign(played.campaign).content)
    assert [export_campaign(Campaign.objects.get(name="Restored")).content] == restored
