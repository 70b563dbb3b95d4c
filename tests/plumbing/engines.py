"""Windows of Firefox and WebKit. Playwright drives only its own builds of them, not Debian's."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.plumbing import HOST, free_port

PATIENCE_SECONDS = 30
FIREFOX_SETTINGS = {"network.dns.localDomains": HOST, "network.proxy.type": 0}

GATHER_ERRORS = """(() => {
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
})()"""
CENTRE = """(selector => {
    const target = document.querySelector(selector);
    if (!target || target.matches("[aria-disabled], :disabled")) return null;
    target.scrollIntoView({ block: "nearest" });
    const box = target.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return target.contains(document.elementFromPoint(x, y)) && { x, y };
})"""


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.05)
    return found


class Window:
    """A subclass gives `_go`, `_evaluate`, `_perform` and `_picture`."""

    def go(self, url):
        self._go(url)
        self.evaluate(GATHER_ERRORS)

    def evaluate(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def until(self, expression):
        return wait_for(lambda: self.evaluate(expression), expression)

    def read(self, selector, part="textContent"):
        """None if nothing matches."""
        return self.evaluate(f"document.querySelector({json.dumps(selector)})?.{part}")

    def wait_to_read(self, selector, part="textContent"):
        return wait_for(lambda: self.read(selector, part), selector)

    def tap(self, selector):
        """With the browser's own pointer, once nothing covers the target."""
        centre = self.until(f"{CENTRE}({json.dumps(selector)})")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "duration": 0, **centre}, *press]
        self._perform([{"type": "pointer", "id": "thumb", "actions": moves}])

    def screenshot(self, path):
        self.until("!document.querySelector('dialog[open]')?.getAnimations().length")
        path.write_bytes(b64decode(self._picture()))


def _program(name, packages):
    return shutil.which(name) or pytest.skip(f"Install {name} (apt install {packages}).")


@contextmanager
def _running(command, log):
    """A browser is many processes, so it gets a group of its own."""
    environment = os.environ | {"HOME": str(log.parent)}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, process_group=0
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_SECONDS)


class Firefox:
    """Speaks WebDriver BiDi."""

    def __init__(self, socket):
        self.socket, self.numbers, self.people = socket, count(), {}
        self.send("session.new", capabilities={})

    def send(self, method, **parameters):
        self.socket.send(
            json.dumps({"id": next(self.numbers), "method": method, "params": parameters})
        )
        reply = json.loads(self.socket.recv(PATIENCE_SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]

    def window(self, person, width, height):
        """One person's windows share their cookies and their cache."""
        if person not in self.people:
            self.people[person] = self.send("browser.createUserContext")["userContext"]
        made = self.send("browsingContext.create", type="window", userContext=self.people[person])
        window = FirefoxWindow(self, made["context"])
        window.send("browsingContext.setViewport", viewport={"width": width, "height": height})
        return window


class FirefoxWindow(Window):
    def __init__(self, firefox, context):
        self.firefox, self.context = firefox, context

    def send(self, method, **parameters):
        return self.firefox.send(method, context=self.context, **parameters)

    def _go(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete")

    def _evaluate(self, expression):
        target = {"context": self.context}
        reply = self.firefox.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def _perform(self, actions):
        self.send("input.performActions", actions=actions)

    def _picture(self):
        return self.send("browsingContext.captureScreenshot")["data"]


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox") or _program("firefox-esr", "firefox-esr")
    profile, log = tmp_path / "profile", tmp_path / "firefox.txt"
    profile.mkdir()
    lines = [f"user_pref({name!r}, {value!r});\n" for name, value in FIREFOX_SETTINGS.items()]
    (profile / "user.js").write_text("".join(lines))
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with _running([program, *options], log):
        address = wait_for(lambda: re.search(r"ws://\S+", log.read_text()), "Firefox")[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)


class WebKitWindow(Window):
    """Speaks WebDriver to a browser of its own. The site is its proxy, so any name leads there."""

    def __init__(self, driver, site, width, height):
        self.driver = driver
        wait_for(self._is_ready, "WebKit")
        browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]},
            "proxy": {"proxyType": "manual", "httpProxy": f"127.0.0.1:{site.port}"},
        }
        session = self.send("session", capabilities={"alwaysMatch": wanted})["sessionId"]
        driver.base_url = driver.base_url.join(f"/session/{session}")
        self.send("window/rect", width=width, height=height)

    def _is_ready(self):
        with suppress(httpx.ConnectError):
            return self.driver.get("status").is_success

    def send(self, path, **parameters):
        reply = self.driver.post(path, json=parameters)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def _go(self, url):
        self.send("url", url=url)

    def _evaluate(self, expression):
        return self.send("execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self.send("actions", actions=actions)

    def _picture(self):
        return self.driver.get("screenshot").json()["value"]


@pytest.fixture
def webkit(tmp_path_factory):
    """Opens a window on a site. None can be narrower than 447 pixels."""
    packages = "webkit2gtk-driver xvfb xauth dbus-x11"
    on_screen = [_program("xvfb-run", packages), "-a", "-s", "-screen 0 1500x1000x24"]
    program = _program("WebKitWebDriver", packages)
    with ExitStack() as stack:

        def window(site, width, height):
            port, home = free_port(), tmp_path_factory.mktemp("webkit")
            command = [*on_screen, "dbus-run-session", program, f"--port={port}"]
            stack.enter_context(_running(command, home / "webkit.txt"))
            driver = httpx.Client(
                base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_SECONDS
            )
            return WebKitWindow(stack.enter_context(driver), site, width, height)

        yield window
