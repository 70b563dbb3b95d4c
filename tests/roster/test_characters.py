from characters.roster.models import Character


def test_every_sample_is_stored_and_read_back_unchanged(campaign, party, foes):
    system = campaign.rules
    samples = [*system.samples.party, *system.samples.bestiary]
    stored = Character.objects.with_gear().in_bulk()
    for character, sample in zip([*party, *foes], samples, strict=True):
        assert stored[character.pk].sheet == system.sheet.model_validate(sample.sheet)
        assert character.sheet == stored[character.pk].sheet
