"""Times a fight's recap, replay and Markdown log: `python -m tests.benchmarks.recap`."""

import time

from tests.benchmarks.bench import TOUGH, middle, report, served

SIZES = {"6 against 6, 10 rounds": (6, 10), "100 rounds": (6, 100), "60 against 60": (60, 10)}
REPEATS = 30
# Nobody falls, so that a fight is as long as is asked for.


def fought(a_side, rounds):
    from combat.encounters.fight import directing, playing
    from tests.benchmarks.seeding import table_of

    table = table_of("therion", 5, a_side, **TOUGH).begin(a_side, **TOUGH)
    while table.loaded().fight.round <= rounds:
        playing.answer(table.gm, table.fight.pk, {}, run=True, defaults=True)
    directing.end(table.gm, table.fight.pk)
    return table


def timed(client, path):
    times = []
    for _ in range(REPEATS + 1):
        began = time.perf_counter()
        client.get(path).raise_for_status()
        times.append((time.perf_counter() - began) * 1000)
    return times[1:]


def main():
    with served(ROUNDKEEPER_REQUESTS_A_MINUTE="1000000") as site, site.client() as client:
        from tests.benchmarks.seeding import cookies_of

        for number, (size, figures) in enumerate(SIZES.items()):
            table = fought(*figures)
            client.cookies.clear()
            client.cookies.update(cookies_of(table.gm))
            floor = middle(timed(client, "/healthz"))
            target = "at most 10x the first" if number else "30 ms"
            for what, page in (("Recap", "recap/"), ("Replay", "replay/5/"), ("Log", "log.md")):
                report(f"{what}, {size}", timed(client, table.address + page), target, floor)


if __name__ == "__main__":
    main()
