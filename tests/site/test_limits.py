"""Each stated limit is passed once, on a real server whose memory and processor time are capped."""

import gzip
import io
import sys
from contextlib import ExitStack
from html import unescape
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's prlimit.")

MB = 1_000_000
MOST_MEMORY, MOST_SECONDS = 800 * MB, 60


def cap(site):
    import resource

    # Unlike RLIMIT_AS, this leaves out the addresses that each thread reserves and never uses.
    resource.prlimit(site.process.pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.prlimit(site.process.pid, resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


@pytest.fixture
def table(site):
    """The GM's client, the campaign's address, and that of its running fight."""
    cap(site)
    with site.client() as gm:
        gm.become_owner(site)
        fight = gm.start_sample_fight()
        yield gm, fight.partition("fights/")[0], fight
        assert gm.get(fight).status_code == 200


def says(reply, words):
    return reply.status_code < 500 and words in unescape(reply.text)


def upload(gm, path, content):
    token = {"csrfmiddlewaretoken": gm.cookies["csrftoken"]}
    return gm.post(path, data=token, files={"file": ("file", content)})


def workbook_of(megabytes):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as parts, parts.open("xl/workbook.xml", "w") as part:
        for _ in range(megabytes):
            part.write(bytes(MB))
    return packed.getvalue()


def test_size_unpacked_size_and_nesting(table):
    gm, home, _ = table
    deep = b"[" * 100_000 + b"]" * 100_000
    for path, content, words in [
        ("/import/", bytes(34 * MB), "the limit is 32 MB"),
        ("/import/", bytes(30 * MB + 1), "the limit is 30 MB"),
        (f"{home}files/character/", bytes(MB + 1), "the limit is 1 MB"),
        (f"{home}bestiary/import/", bytes(2 * MB + 1), "the limit is 2 MB"),
        # Unpacked whole, this would not fit under the cap.
        ("/import/", gzip.compress(bytes(MB)) * 2000, "the limit is 250 MB"),
        (f"{home}bestiary/import/", workbook_of(21), "the limit is 20 MB"),
        ("/import/", b'{"deep":%s}' % deep, "the limit is 200 levels"),
    ]:
        assert says(upload(gm, path, content), words), words
    headers = {"X-CSRFToken": gm.cookies["csrftoken"], "Content-Type": "application/json"}
    for body, words in [(deep, "16"), (b" " * (3 * MB), "the limit is 2 MB")]:
        reply = gm.post("/api/campaigns", content=body, headers=headers)
        assert (reply.status_code, words in reply.json()["detail"]) == (422, True), reply.text


def test_fighters_dice_and_text(table):
    gm, home, fight = table
    foe = gm.get(f"{fight}add/").text.partition('<option value="')[2].partition('"')[0]
    for path, fields, words in [
        (f"{fight}add/", {"who": foe, "side": 1, "count": 200}, "at most 200 fighters"),
        (f"{fight}add/", {"who": foe, "side": 1, "count": 10**9}, "less than or equal to 200"),
        (f"{fight}tray/", {"dice": "101d6"}, "Roll 1 to 100 dice"),
        (f"{fight}tray/", {"dice": "+".join(["d6"] * 11)}, "at most 10 terms"),
        (f"{home}rename/", {"name": "x" * 81}, "at most 80 characters"),
        (f"{home}people/", {"name": "x" * MB}, "at most 40 characters"),
    ]:
        assert says(gm.act(path, **fields), words), words


def test_the_oldest_of_thirteen_streams_makes_way(table):
    gm, _, fight = table
    with ExitStack() as streams:
        oldest, second, *_ = [
            streams.enter_context(gm.listening(f"{fight}stream/")) for _ in range(13)
        ]
        gm.act(f"{fight}tray/", dice="d6", purpose="an omen")
        assert "an omen" not in oldest.to_the_end()
        second.until("an omen")


def test_request_rates(start_site):
    site = start_site(ROUNDKEEPER_REQUESTS_A_MINUTE="10", ROUNDKEEPER_JOINS_A_MINUTE="5")
    cap(site)
    with site.client() as visitor:
        for path, limit in [("/sign-in/", 10), ("/join/guess/", 5)]:
            replies = [visitor.get(path) for _ in range(2 * limit)]
            assert replies[0].status_code != 429
            assert any(says(reply, f"The limit is {limit} requests a minute") for reply in replies)
