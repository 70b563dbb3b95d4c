"""Over HTTP: pages in a large campaign, a very long fight, stored size, start-up and backup."""

import time
from secrets import token_hex

import httpx

from tests.benchmarks.bench import TOUGH, memory_of, middle, report, say, served
from tests.benchmarks.floor import floor_server

READS = 25
PAGES = ["", "encounters/", "party/", "bestiary/", "armoury/", "rules/", "people/"]
API_READS = ["", "party", "bestiary", "items", "encounters", "fights"]


def timed(request, times=READS):
    """Milliseconds for each of so many calls, after one to warm up."""
    taken = []
    for _ in range(times + 1):
        began = time.perf_counter()
        response = request()
        taken.append((time.perf_counter() - began) * 1000)
        assert response.status_code in (200, 204), (response.url, response.status_code)
    return taken[1:]


def client_for(site, member):
    from tests.benchmarks.seeding import CSRF, cookies_of

    def as_a_page_does(request):
        if request.method == "POST":
            request.headers["Idempotency-Key"] = token_hex(16)

    client = site.client(event_hooks={"request": [as_a_page_does]})
    client.cookies.update(cookies_of(member))
    client.headers["X-CSRFToken"] = CSRF
    return client


def floor():
    with floor_server() as (port, _), httpx.Client(trust_env=False) as client:
        return middle(timed(lambda: client.post(f"http://127.0.0.1:{port}/tap"), 200))


def large_campaign(characters, fights):
    from django.db import transaction

    from characters.roster.characters import create_character
    from combat.encounters.fight import directing
    from tests.benchmarks.seeding import table_of

    table = table_of("jorune", players=5)
    campaign = table.gm.campaign
    foes = list(campaign.characters.filter(is_foe=True).with_gear())
    with transaction.atomic():
        for number in range(characters - campaign.characters.count()):
            foe = foes[number % len(foes)]
            create_character(campaign, f"A {foe.name} of clan {number}", foe.sheet, is_foe=True)
        for _ in range(fights - 1):
            table.begin(6).play(1)
            directing.end(table.gm, table.fight.pk, regardless=True)
            campaign.characters.update(state={})
    return table


def reads(site, table, least):
    past, hero = table.address, f"characters/{table.heroes[0].pk}/"
    table.begin(6).play(25)
    home, api = f"/c/{table.gm.campaign_id}/", f"/api/campaigns/{table.gm.campaign_id}/"
    gm, player = client_for(site, table.gm), client_for(site, table.players[0])
    paths = [home + page for page in (*PAGES, hero)] + [table.address, past + "recap/"]
    paths += [(api + read).rstrip("/") for read in API_READS]
    for path in paths:
        report(f"GM reads {path}", timed(lambda p=path: gm.get(p)), "30 ms", least)
    for path in (home, table.address):
        report(f"Player reads {path}", timed(lambda p=path: player.get(p)), "30 ms", least)


def long_fight(site, least):
    from django.db import transaction

    from tests.benchmarks.seeding import table_of

    tables = {}
    for steps in (50, 5000):
        tables[steps] = table_of("therion", 4, **TOUGH).begin(6, **TOUGH, base_chance=15)
        with transaction.atomic():
            tables[steps].play(steps)
    clients = {steps: client_for(site, table.gm) for steps, table in tables.items()}

    def act(table, client):
        answer = {"slots": "a", "a": table.loaded().record.prompts[0].id}
        return lambda: client.post(table.address + "answer/", data=answer)

    ways = {
        "An action": act,
        "An undo": lambda table, client: lambda: client.post(table.address + "undo/"),
        "Opening the page": lambda table, client: lambda: client.get(table.address),
    }
    for what, way in ways.items():
        times = {steps: [] for steps in tables}
        for _ in range(READS):
            for steps, table in tables.items():
                request, began = way(table, clients[steps]), time.perf_counter()
                assert request().status_code in (200, 204)
                times[steps].append((time.perf_counter() - began) * 1000)
        ratio = middle(times[5000]) / middle(times[50])
        report(f"{what} at step 5,000 ({ratio:.2f}x step 50)", times[5000], "1.2x", least)


def stored_sizes():
    from combat.rules.registry import SYSTEMS
    from tests.benchmarks.seeding import table_of

    for system in SYSTEMS:
        table = table_of(system, players=6).begin(6)
        while (loaded := table.loaded()).record.prompts and loaded.fight.round <= 10:
            table.play(1)
        steps, rounds = table.fight.steps.all(), min(10, loaded.fight.round)
        size = sum(len(s.record) + len(s.entries or b"") + len(s.openings or b"") for s in steps)
        size += sum(len(sheet.json) for sheet in table.fight.sheets.all())
        figure = f"{size / rounds / 100:.0f} kB (from {rounds} rounds played)"
        say(f"Stored size of 6 against 6 for 10 rounds, {system}", figure, "1 MB")


def starts(site, table):
    client, times = client_for(site, table.gm), []
    for _ in range(5):
        site.stop()
        began = time.perf_counter()
        site.start()
        assert client.get(table.address).status_code == 200
        times.append(time.perf_counter() - began)
    say("Start to first page, data present", f"{middle(times):.2f} s", "1.5 s")
    say("Memory, idle", f"{memory_of(site):.1f} MiB", "80 MiB")


def backup(site):
    script = (
        "from django.core.management import call_command; call_command('backup');"
        "print(open('/proc/self/status').read())"
    )
    began = time.perf_counter()
    done = site.run("shell", "--no-imports", "-c", script)
    seconds, peak = time.perf_counter() - began, int(done.stdout.split("VmHWM:")[1].split()[0])
    size = (site.data / "roundkeeper.sqlite3").stat().st_size / 1e6
    say(f"A backup of {size:.0f} MB", f"{seconds:.2f} s, {peak / 1024:.0f} MiB", "linear")


def main():
    with served(ROUNDKEEPER_REQUESTS_A_MINUTE="1000000") as site:
        stored_sizes()
        backup(site)
        table, least = large_campaign(500, 1000), floor()
        reads(site, table, least)
        long_fight(site, least)
        backup(site)
        starts(site, table)


if __name__ == "__main__":
    main()
