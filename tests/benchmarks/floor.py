"""The floor: a bare Django POST that commits a row and pushes a line to another page."""

import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

PAGE = """<!doctype html><button onclick="fetch('/tap', {method: 'POST'})">Tap</button>
<div id="log"></div><script>
const stream = new EventSource("/stream");
stream.onopen = () => (document.body.dataset.link = "live");
stream.onmessage = ({ data }) => log.append(data);
</script>"""

urlpatterns = []


def serve(descriptor, database):
    import django
    import uvicorn
    from django.conf import settings
    from django.db import connection
    from django.http import HttpResponse
    from django.urls import path

    pragmas = {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"}
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": database, "OPTIONS": pragmas}
    databases = {"default": {**sqlite, "CONN_MAX_AGE": None}}
    settings.configure(
        ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], DATABASES=databases, REQUEST_THREADS=4
    )
    django.setup()

    from combat.encounters.live.streams import message, stream_of, with_streams
    from combat.site.handler import PooledHandler

    streams = []

    def listen(request):
        stream = stream_of(request)
        stream.on_close = lambda: streams.remove(stream)
        streams.append(stream)
        return HttpResponse()

    def tap(request):
        connection.cursor().execute("INSERT INTO taps VALUES (1)")
        for stream in streams:
            stream.send(message("tapped "))
        return HttpResponse(status=204)

    urlpatterns.extend(
        [path("", lambda request: HttpResponse(PAGE)), path("stream", listen), path("tap", tap)]
    )
    application = with_streams(PooledHandler())
    uvicorn.run(application, fd=descriptor, lifespan="off", log_level="error", ws="none")


@contextmanager
def floor_server():
    """Its port, on loopback, and its process."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as port:
        port.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        database = Path(folder, "floor.sqlite3")
        with closing(sqlite3.connect(database)) as setup:
            setup.execute("CREATE TABLE taps (one)")
        command = [sys.executable, "-m", __name__, str(port.fileno()), str(database)]
        environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        with subprocess.Popen(command, pass_fds=[port.fileno()], env=environment) as server:
            try:
                yield port.getsockname()[1], server
            finally:
                server.kill()


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
