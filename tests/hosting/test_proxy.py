"""The hosting guide's own nginx configuration, in front of the real server."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.hosting.evening import AT_PEACE, Evening, eventually
from tests.plumbing import PASSWORD, free_port

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
# As Debian's own, it logs every request and error unless a server says otherwise.
NGINX = """
daemon off; master_process off; pid pid; error_log error.log info; events {}
http {
    access_log access.log; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    include site.conf;
}
"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    " -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


class Proxy:
    def __init__(self, folder, start_site):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.site = start_site(ROUNDKEEPER_URL=self.url, DATABASE_URL="")
        config = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
        for written, here in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "127.0.0.1:8000": f"127.0.0.1:{self.site.port}",
            "/etc/letsencrypt/live/rpg.example.org/": "",
            "https://rpg.example.org": self.url,
        }.items():
            assert written in config
            config = config.replace(written, here)
        (folder / "site.conf").write_text(config)
        (folder / "nginx.conf").write_text(NGINX)
        subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def client(self, address="127.0.0.1", **headers):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        headers = {"Origin": self.url, **headers}
        return self.site.client(base_url=self.url, transport=transport, headers=headers)


@pytest.fixture
def proxy(tmp_path, start_site):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        pytest.skip("Install nginx and openssl (apt install nginx openssl).")
    proxy = Proxy(tmp_path, start_site)
    command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
    with (tmp_path / "stderr.log").open("w") as log, subprocess.Popen(command, stderr=log) as child:
        try:
            eventually(proxy.is_listening)
            yield proxy
        finally:
            child.terminate()


def test_a_fight_is_played_live_over_https_and_no_token_is_logged(proxy):
    site = proxy.site
    checked = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr
    assert proxy.url + site.owner_path in site.output
    with proxy.client() as gm, proxy.client() as phone:
        evening = Evening(site, gm)
        assert {(each.name, each.secure) for each in gm.cookies.jar} == {
            ("csrftoken", True),
            ("roundkeeper", True),
        }
        people, link = gm.get(f"{evening.home}people/"), evening.invitation()
        assert "max-age=31536000" in people.headers["Strict-Transport-Security"]
        assert f'value="{proxy.url}{link}"' in people.text
        for plain in [f"http://127.0.0.1:{proxy.plain_port}", site.local_url]:
            assert phone.get(plain + link).url == proxy.url + link
        phone.submit(link, name="Pat")
        with phone.listening(f"{evening.home}lobby/") as lobby, evening.watching() as screen:
            lobby.until("event:beat")  # A few bytes, which a buffer would hold for minutes.
            evening.truce()
            screen.until(AT_PEACE)
        site.stop()
        assert phone.get(link, headers={"Referer": proxy.url + link}).status_code == 502
    logs = "".join(path.read_text() for path in proxy.folder.glob("*.log"))
    assert link not in logs + site.output
    assert site.owner_path not in logs


def test_wrong_passwords_lock_out_their_sender_and_not_the_proxy(proxy):
    def sign_in(address, password):
        with proxy.client(address, **{"X-Forwarded-For": "127.0.0.9"}) as visitor:
            return visitor.submit("/sign-in/", username="gwen", password=password)

    with proxy.client() as owner:
        owner.become_owner(proxy.site)
    assert [sign_in("127.0.0.2", "wrong").status_code for _ in range(10)] == [200] * 9 + [429]
    assert sign_in("127.0.0.2", PASSWORD).status_code == 429
    assert "Signed in as gwen" in sign_in("127.0.0.3", PASSWORD).text
