"""A fight of 200 beside one of 20, and another campaign's taps meanwhile.

`python -m tests.benchmarks.crowds [SYSTEM ...]`. Time is this process's processor time and memory
its peak of Python's allocations, with Django's test client. Only the taps go through the server.
"""

import gc
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from secrets import token_hex
from threading import Event

from tests.benchmarks.bench import TOUGH, middle, say, served
from tests.benchmarks.pages import client_for, timed

SIZES = 20, 200
TRIES = 5
BUSY_SECONDS = 6
GO_ON = {"then": ["defaults", "run"]}

# A weapon and a sheet that make a stalemate. In Jorune they only make wounds rare.
HARMLESS = {
    "jorune": ({"damage": -30}, {"creature": None}),
    "wheel": (
        {"damage": 0, "skill": "Clubs"},
        {"skills": {"Clubs": 10}, "armour": {"name": "Proof", "armour": 999}},
    ),
    "stance": ({}, {}),
    "chimera": ({"die": 4}, {"armour": {"name": "Proof", "resistance": 99}}),
    "therion": ({"damage": 0}, {"armour": {"name": "Proof", "armour": 999}}),
}
PLACES = {
    "jorune": ("head", "body", "left_arm", "right_arm", "left_leg", "right_leg"),
    "stance": ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"),
}
PROOF = {"jorune": {"name": "Proof", "armour": 30}, "stance": {"name": "Proof", "tiers": 4}}


def harmless(system):
    weapon, sheet = HARMLESS[system]
    weapons = [{"kind": "weapon", "name": f"Stick {n}", **weapon} for n in range(10)]
    worn = {"armour": dict.fromkeys(PLACES[system], PROOF[system])} if system in PLACES else {}
    return {"weapon": weapons[0], "carried": weapons[1:], **worn, **sheet}


class Crowd:
    """Half are heroes, each with a name and a row of his own. One has a player, who is asked."""

    def __init__(self, system, size, sheet):
        from django.test import Client

        from tests.benchmarks.seeding import table_of

        table = self.table = table_of(system, 1, size // 2, **sheet).begin(size // 2, **sheet)
        self.gm, self.player = (Client(headers={"host": "localhost"}) for _ in range(2))
        self.gm.force_login(table.gm.user)
        self.player.force_login(table.players[0].user)
        self.api = f"/api/campaigns/{table.gm.campaign_id}/fights/{table.fight.pk}"
        if not self.player.get(self.api).json()["desk"]["prompts"]:
            self.answer_by_api()
        self.step = table.loaded().step

    def rewind(self):
        self.table.fight.steps.filter(number__gt=self.step.number).delete()

    def answer_by_page(self):
        """An open page is sent what has changed, which is at most all of it."""
        key = {"Idempotency-Key": token_hex(16)}
        size_of(self.gm.post(f"{self.table.address}answer/", GO_ON, headers=key))
        return size_of(self.gm.get(self.table.address))

    def answer_by_api(self):
        body = {"defaults": True, "run": True}
        return size_of(self.gm.post(f"{self.api}/answers", body, "application/json"))

    def round_by(self, answer):
        sent = 0
        for _ in range(20):
            sent += answer()
            moved_on = self.table.fight.steps.filter(round__gt=self.step.round).exists()
            if moved_on or not self.table.loaded().record.prompts:  # A side may be wiped out.
                break
        return sent

    def actions(self):
        """Each makes its requests, and returns the bytes of their replies."""
        return {
            "GM's page": lambda: size_of(self.gm.get(self.table.address)),
            "player's page": lambda: size_of(self.player.get(self.table.address)),
            "API read": lambda: size_of(self.gm.get(self.api)),
            "round by page": lambda: self.round_by(self.answer_by_page),
            "round by API": lambda: self.round_by(self.answer_by_api),
        }

    def cost(self, name):
        """Milliseconds, and megabytes of memory and of replies."""
        act, times, sizes = self.actions()[name], [], []
        for _ in range(TRIES):
            gc.collect()
            began = time.process_time()
            sizes.append(act())
            times.append(time.process_time() - began)
            self.rewind()
        tracemalloc.start()
        act()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        self.rewind()
        return middle(times) * 1000, peak / 1e6, middle(sizes) / 1e6


def size_of(reply):
    assert reply.status_code < 300, reply.text
    return len(reply.content)


def compare(title, few, many):
    for name in few.actions():
        small, large = few.cost(name), many.cost(name)
        ratios = [big / little for little, big in zip(small, large, strict=True)]
        figures = "{:5.0f} ms {:4.1f}x, {:5.1f} MB held {:4.1f}x, {:5.2f} MB sent {:4.1f}x".format(
            *(figure for pair in zip(large, ratios, strict=True) for figure in pair)
        )
        say(f"{title}: {name}", figures, "12x")


def taps_meanwhile(title, site, crowd):
    """While the crowd's GM plays rounds and reads the fight, with no pause."""
    from tests.benchmarks.seeding import table_of

    other = table_of("therion", players=1, heroes=4, **TOUGH).begin(6, **TOUGH)
    stop, deadline = Event(), time.monotonic() + BUSY_SECONDS

    def keep_busy(gm):
        while not stop.is_set():
            gm.post(f"{crowd.table.address}answer/", data=GO_ON).raise_for_status()
            gm.get(crowd.table.address).raise_for_status()
            gm.get(crowd.api).raise_for_status()

    with (
        client_for(site, other.gm) as tapper,
        client_for(site, crowd.table.gm) as gm,
        ThreadPoolExecutor(1) as pool,
    ):

        def taps():
            return timed(lambda: tapper.post(f"{other.address}answer/", data={"then": "defaults"}))

        alone, busy, times = taps(), pool.submit(keep_busy, gm), []
        try:
            while time.monotonic() < deadline:
                times += taps()
        finally:
            stop.set()
        busy.result()
    figures = f"{middle(times):5.0f} ms, worst {max(times):.0f} (alone {middle(alone):.0f})"
    say(f"{title}: another campaign's tap", figures, "")


def main():
    with served() as site:
        import combat.site.asgi  # noqa: F401  It sets the garbage collector as the server has it.

        for system in sys.argv[1:] or HARMLESS:
            for kind, sheet in (("samples", {}), ("harmless, 10 weapons", harmless(system))):
                few, many = (Crowd(system, size, sheet) for size in SIZES)
                compare(f"{system}, {kind}", few, many)
                taps_meanwhile(f"{system}, {kind}", site, many)


if __name__ == "__main__":
    main()
