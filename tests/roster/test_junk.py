"""Whatever is typed into a generated form, the site answers and every page still opens."""

from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.forms.browserless import submitted
from tests.roster.helpers import wound

JUNK = st.sampled_from(
    [
        "",
        " ",
        "0",
        "1",
        "5",
        "-1",
        "+2",
        "99",
        "1e9",
        "9" * 5000,
        "on",
        "\0",
        "<b>",
        "a.b",
        "٣",
        "head",
    ]
) | st.text(st.characters(codec="utf-8"), max_size=8)


@settings(
    max_examples=30,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_junk_never_gives_a_server_error(campaign, gm_client, hero, foes, at, data):
    wound(hero)
    system = campaign.rules
    forms = [
        at("new_foe"),
        at("edit", hero),
        at("edit", foes[-1]),
        at("wounds", hero),
        *(at("deed", hero, deed.key) for deed in system.deeds if deed.between_fights),
        reverse("equipment:item", args=[campaign.pk, hero.gear.first().item_id]),
        reverse("campaigns:house_rules", args=[campaign.pk]),
    ]
    address = data.draw(st.sampled_from(forms))
    fields = dict(submitted(gm_client.get(address).text).lists())
    names = st.sampled_from(sorted(fields.keys() - {"csrfmiddlewaretoken"}))
    fields |= data.draw(st.dictionaries(names, st.lists(JUNK, max_size=2), max_size=3))
    with transaction.atomic():
        assert gm_client.post(address, fields, follow=True).status_code == 200
        assert gm_client.get(at("character", hero)).status_code == 200
        transaction.set_rollback(True)
