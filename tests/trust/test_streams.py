"""Whoever loses the right to watch loses the stream that they already have open."""

import pytest

from tests.encounters.tables import Person


@pytest.mark.parametrize("how", ["remove", "link"])
def test_a_player_who_is_removed_or_whose_seat_gets_a_new_link_hears_no_more(skirmish, how):
    table = skirmish("therion")
    streams = ["stream/", f"{table.home}lobby/", f"/api/campaigns/{table.campaign.pk}/events"]
    pats, quins = [table.pat.listens(stream) for stream in streams], table.quin.listens()
    table.gm.does(f"{table.home}people/{table.pat.member.pk}/{how}/")
    table.gm.does("tray/", dice="d6", purpose="afterwards")
    assert [(ear.closed, "afterwards" in ear.heard) for ear in pats] == [(True, False)] * 3
    assert (quins.closed, "afterwards" in quins.heard) == (False, True)
    assert table.pat.listens().reply.status_code == 404
    assert table.gm.is_asked("Mira")


@pytest.mark.parametrize("form", [{"revoke": ""}, {}], ids=["revoked", "renewed"])
def test_a_shared_screen_whose_link_is_gone_hears_no_more(skirmish, form):
    table = skirmish("therion")
    screen, stream = Person(table), f"{table.share_screen()}stream/?fight={table.encounter.pk}"
    ear = screen.listens(stream)
    table.gm.does("tray/", dice="d6", purpose="before")
    table.gm.does(f"{table.home}shared-screen/", **form)
    table.gm.does("tray/", dice="d6", purpose="afterwards")
    assert (ear.closed, "for before" in ear.heard, "afterwards" in ear.heard) == (True, True, False)
    assert screen.listens(stream).reply.status_code == 404
