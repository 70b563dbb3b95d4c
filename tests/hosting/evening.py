import json
import re
import sqlite3
import time
import zlib
from contextlib import closing

AT_WAR = "Call a truce"
AT_PEACE = "Take up the fight again"
SHARED_KEY = "shared-by-every-machine-" * 3


class Evening:
    """The owner of a site, in a sample fight."""

    def __init__(self, site, gm):
        self.site, self.gm = site, gm
        gm.become_owner(site)
        self.fight = gm.start_sample_fight()
        self.home = self.fight.split("fights/")[0]

    def play(self):
        return self.gm.act(f"{self.fight}answer/", then="defaults")

    def truce(self, called=True):
        return self.gm.act(f"{self.fight}truce/", called=str(called).lower())

    def page(self):
        return self.gm.get(self.fight).raise_for_status().text

    def watching(self):
        return self.gm.listening(f"{self.fight}stream/")

    def invitation(self):
        return re.search(r"/join/[\w-]+/", self.gm.get(f"{self.home}people/").text)[0]


def everything_in(site):
    dump = site.run("dumpdata", "campaigns", "equipment", "roster", "encounters", "sessions")
    assert dump.returncode == 0, dump.stderr
    return json.loads(dump.stdout)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def add_unknown_migration(path):
    insert = "INSERT INTO django_migrations (app, name, applied) VALUES (?, ?, '2030-01-01')"
    sql(path, insert, "encounters", "0999_from_the_future")


def raise_format(path):
    """Gives the last step a format that no release has yet."""
    [(pk, packed)] = sql(path, "SELECT max(id), record FROM encounters_step")
    record = json.loads(zlib.decompress(packed)) | {"format": 999}
    update = "UPDATE encounters_step SET record = ? WHERE id = ?"
    sql(path, update, zlib.compress(json.dumps(record).encode()), pk)


def refused(result, words):
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    assert words in result.stderr
    return True


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
