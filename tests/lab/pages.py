"""Does what js/lab.js does."""

import re
from html import unescape

from django.urls import reverse


def lab(member, name, *parts):
    return reverse(f"lab:{name}", args=[member.campaign_id, *parts])


def batches(client, address):
    batch = {"played": 0, "total": 1}
    for _ in range(200):
        if batch["played"] >= batch["total"]:
            return
        batch = client.post(address, {"tallies": batch.get("tallies", "")}).json()
        yield batch
    raise AssertionError("It never finished.")


def words_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def results(client, address):
    *_, last = batches(client, address)
    return words_of(last["html"])
