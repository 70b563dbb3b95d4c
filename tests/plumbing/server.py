import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

from tests.plumbing import HOST, PASSWORD

# On Windows the nearest that one process can send another is Ctrl-Break, to a whole group.
CTRL_C = getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT)
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Site:
    """`roundkeeper serve` in a process of its own. A browser opens `url`; httpx, `local_url`."""

    def __init__(self, folder, *options, **settings):
        self.options = options
        self.data = folder / "data"
        self.log = folder / "output.txt"
        self.port = 0
        self.process = None
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "combat.site.settings",
            "DATABASE_URL": "",
            "ROUNDKEEPER_DATA": str(self.data),
            "ROUNDKEEPER_HOSTS": HOST,
            "PYTHONDONTWRITEBYTECODE": "",  # Or each server would compile the project again.
            **settings,
        }

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    @property
    def local_url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that it has printed since it last started."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def owner_link(self):
        return self.url + self.owner_path

    @property
    def owner_path(self):
        return re.search(r"/welcome/\S+", self.output)[0]

    def command(self, *arguments):
        return [sys.executable, "-c", "from combat.site.cli import main; main()", *arguments]

    def run(self, *arguments, typed=""):
        """Runs another `roundkeeper` command on the same data."""
        return subprocess.run(
            self.command(*arguments),
            env=self.environment,
            input=typed,
            start_new_session=True,  # With no terminal, passwords are read from `typed`.
            capture_output=True,
            encoding="utf-8",
            timeout=60,
            check=False,
        )

    def start(self):
        with self.log.open("w") as log:
            command = self.command("serve", "--port", str(self.port), *self.options)
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=log, stderr=log, creationflags=OWN_GROUP
            )
        deadline = time.monotonic() + 90
        while "Press Ctrl-C" not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        with self.client() as client:
            assert client.get("/healthz").status_code == 200, self.output

    def stop(self):
        """Presses Ctrl-C, and fails unless the server leaves cleanly with no error logged."""
        if self.process.poll() is not None:
            return
        self.process.send_signal(CTRL_C)
        try:
            assert self.process.wait(20) == 0, self.output
        finally:
            self.process.kill()
        assert "Traceback" not in self.output, self.output

    def restart(self):
        """Comes back on the same port with the same data."""
        self.stop()
        self.start()

    def client(self, **options):
        defaults = {"trust_env": False, "follow_redirects": True, "timeout": 30}
        return Visitor(**{"base_url": self.local_url, **defaults, **options})


class Visitor(httpx.Client):
    def submit(self, path, **fields):
        """Opens a page and posts its form."""
        self.get(path)
        return self.post(path, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def become_owner(self, site):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.submit(site.owner_path, name="Gwen", username="gwen", **passwords)

    def start_sample_fight(self, system="therion"):
        """Returns the fight's path."""
        token = self.cookies["csrftoken"]
        page = self.post("/sample/", data={"csrfmiddlewaretoken": token, "system": system})
        return page.raise_for_status().url.path

    def act(self, path, **fields):
        """Posts as htmx does."""
        headers = {"HX-Request": "true", "X-CSRFToken": self.cookies["csrftoken"]}
        return self.post(path, data=fields, headers=headers)

    @contextmanager
    def listening(self, path):
        with self.stream("GET", path, headers={"Accept": "text/event-stream"}) as response:
            yield Heard(response.raise_for_status())


class Heard:
    """An open stream. Its heartbeat keeps a wait from blocking for ever."""

    def __init__(self, response):
        self.lines = response.iter_lines()

    def until(self, text):
        """Reads up to the line that holds the text."""
        assert any(text in line for line in self._for_a_while()), f"It ended before {text!r}."

    def to_the_end(self):
        return "\n".join(self._for_a_while())

    def _for_a_while(self):
        deadline = time.monotonic() + 30
        for line in self.lines:
            assert time.monotonic() < deadline, "The stream is still only beating."
            yield line
