"""Several tables playing at once on a real server, and an audit of what it then holds.

Every answer is sent twice at the same instant, again once it is old, and then in a changed form,
which is late. A request that gets no reply is sent again, as its owner would tap again.
"""

import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from threading import Condition, Event, Lock

import httpx

PROMPT = re.compile(
    r'name="slots" value="([\w-]+)">\s*<input type="hidden" name="\1" value="(\w+)"'
)
CSRF = "a" * 32
PATIENCE = 180


@dataclass
class Audit:
    replies: Counter
    """By kind of request and status."""
    actions: int
    lost: int
    doubled: int
    cut_off: int
    """Actions that were under way when the server died."""

    @property
    def answers(self):
        return sum(n for (kind, _), n in self.replies.items() if kind not in ("page", "roll"))

    @property
    def wrong_replies(self):
        right = {"page": 200, "first": 204, "repeat": 204, "late": 409, "roll": 204}
        return {key: n for key, n in self.replies.items() if key[1] != right[key[0]]}


class Storm:
    def __init__(self, site, systems, seed=1):
        self.site, self.chance = site, Random(seed)
        self.up, self.over, self.lock = Event(), Event(), Lock()
        self.replies, self.taken, self.cut_off = Counter(), Counter(), 0
        self.answered, self.rolled = [], []
        self.phones = [
            Phone(self, fight["address"], int(member), cookies, changed)
            for fight in self._ask_answer_log(f"set_up({systems!r})")
            for changed in [Condition()]
            for member, cookies in fight["sessions"].items()
        ]

    def __enter__(self):
        self.up.set()

    def __exit__(self, *_):
        for phone in self.phones:
            phone.client.close()

    def _ask_answer_log(self, call):
        ran = self.site.run(
            "shell", "-v0", "-c", f"from tests.trust import answer_log; answer_log.{call}"
        )
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    def blow(self, *, kills=0, answers=0):
        """Plays through so many kills, and until so many answers have had their replies."""
        with self, ThreadPoolExecutor(len(self.phones)) as pool:
            self.playing = [pool.submit(phone.play) for phone in self.phones]
            try:
                for _ in range(kills):
                    self._each_fight_goes_on()
                    time.sleep(self.chance.uniform(0, 0.3))
                    self._kill_and_restart()
                self._each_fight_goes_on()
                while (sent := self._answers()) < answers:
                    self._until(lambda sent=sent: self._answers() > sent)
            finally:
                self.over.set()
        for phone in self.playing:
            phone.result()
        return self._audit()

    def _answers(self):
        with self.lock:
            return Audit(self.replies, 0, 0, 0, 0).answers

    def _each_fight_goes_on(self):
        before = {phone.address: self.taken[phone.address] for phone in self.phones}
        self._until(lambda: all(self.taken[fight] > n for fight, n in before.items()))

    def _until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            for phone in self.playing:
                assert not phone.done(), phone.result()
            assert time.monotonic() < deadline, f"A fight has stopped. {self.replies}"
            time.sleep(0.01)

    def _kill_and_restart(self):
        self.up.clear()
        self.site.process.kill()
        self.site.process.wait()
        assert "Traceback" not in self.site.output, self.site.output
        self.site.port = 0  # Another program may have taken the old one.
        self.site.start()
        self.up.set()

    def _audit(self):
        steps = self._ask_answer_log("read_back()")
        rolls = Counter(roll for step in steps for roll in step["rolls"])
        stored = Counter(_action(s["member"], s["targets"]) for s in steps if not s["rolls"])
        acknowledged = Counter(self.answered)
        lost = (acknowledged - stored).total() + (Counter(self.rolled) - rolls).total()
        doubled = (stored - acknowledged).total() + rolls.total() - len(rolls)
        actions = len(self.answered) + len(self.rolled)
        return Audit(self.replies, actions, lost, doubled, self.cut_off)


def _action(member, targets):
    return member, frozenset(targets.items())


class Phone:
    """One member, who answers whatever his page asks."""

    def __init__(self, storm, address, member, cookies, changed):
        self.storm, self.address, self.member, self.changed = storm, address, member, changed
        self.chance, self.old = Random(member), None
        self.client = storm.site.client(
            cookies=cookies | {"csrftoken": CSRF},
            headers={"X-CSRFToken": CSRF},
            follow_redirects=False,
            timeout=PATIENCE,
            verify=False,  # Plain http, so there is no need to load the certificates.
        )

    def play(self):
        with ThreadPoolExecutor(1) as self.other_thumb:
            while not self.storm.over.is_set():
                seen = self.storm.taken[self.address]
                page = self.insist("page", "").text
                if prompts := PROMPT.findall(page):
                    self._answer(page, prompts)
                    continue
                with self.changed:
                    self.changed.wait_for(lambda n=seen: self.storm.taken[self.address] > n, 1)

    def _answer(self, page, prompts):
        form, targets = {"slots": [slot for slot, _ in prompts], **dict(prompts)}, {}
        for slot, id_ in prompts:
            field, targets[id_] = f"{slot}.target.pick", None
            if options := re.search(rf'name="{field}".*?</select>', page, re.DOTALL):
                offered = re.findall(r'<option value="(\d+)"(?![^>]*disabled)', options[0])
                form[field] = targets[id_] = int(self.chance.choice(offered))
        twin = self.other_thumb.submit(self.insist, "repeat", "answer/", form)
        if self.insist("first", "answer/", form).status_code == 204:
            self.storm.answered.append(_action(self.member, targets))
        with self.changed:
            self.storm.taken[self.address] += 1
            self.changed.notify_all()
        twin.result()
        old, self.old = self.old or form, form
        self.insist("repeat", "answer/", old)
        self.insist("late", "answer/", old | {f"{old['slots'][0]}.action.pick": "flee"})
        if self.chance.random() < 0.2:
            self._roll(f"roll after {prompts[0][1]}")

    def _roll(self, purpose):
        """A free roll names no prompt, so it is never sent again."""
        reply = self._send("roll", "tray/", {"dice": "d6", "purpose": purpose})
        if reply is not None and reply.status_code == 204:
            self.storm.rolled.append(purpose)

    def insist(self, kind, path, form=None):
        for _ in range(100):
            if (reply := self._send(kind, path, form)) is not None:
                return reply
        raise AssertionError("The server never replied.")

    def _send(self, kind, path, form):
        storm = self.storm
        assert storm.up.wait(PATIENCE)
        url = storm.site.local_url + self.address + path
        try:
            reply = self.client.post(url, data=form) if form else self.client.get(url)
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            with storm.lock:
                storm.cut_off += bool(form)
            return None
        with storm.lock:
            storm.replies[kind, reply.status_code] += 1
        return reply
