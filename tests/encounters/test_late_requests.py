"""A page may still be asking about something that has just been deleted."""

from django.urls import reverse


def test_a_late_request_for_a_deleted_encounter_leaves_the_offer_to_undo(sit_down):
    table = sit_down("therion")
    client, ids = table.gm.client, [table.campaign.pk, table.encounter.pk]
    listing = client.post(reverse("trash:encounter", args=ids)).url
    assert client.get(reverse("lab:forecast", args=ids)).status_code == 404
    assert "<button>Undo</button>" in client.get(listing).text
