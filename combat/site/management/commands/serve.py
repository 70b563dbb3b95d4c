import errno
import io
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection

from characters.campaigns import links
from combat.backups import releases, taking
from combat.site import assets, network, server
from combat.site.management.failures import plainly
from combat.site.server_lock import occupy_data_folder

MOST_WORKERS = 64


class Command(BaseCommand):
    help = "Brings the database up to date and runs the site until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let phones on this network in")
        where.add_argument(
            "--host", default=network.LOOPBACK, help="the IPv4 address where a proxy reaches it"
        )
        parser.add_argument("--workers", type=int, default=1, help="processes; needs PostgreSQL")

    def handle(
        self, *args: Any, host: str, port: int, lan: bool, workers: int, **options: Any
    ) -> None:
        _check_options(host, lan, workers)
        occupy_data_folder()
        # That and listening come first, so that a second copy stops before it touches the data.
        with _listen(network.EVERY_INTERFACE if lan else host, port) as listener:
            _prepare()
            self.greet(host, listener.getsockname()[1], lan)
            taking.start_daily(at_once=links.has_owner())
            connection.close()
            self.stdout.write("\nPress Ctrl-C to stop.")
            self.stdout.flush()
            if workers == 1:
                server.run(listener)
            else:
                server.run_workers(listener, workers)

    def greet(self, host: str, port: int, lan: bool) -> None:
        origin = f"http://{host}:{port}"
        self.stdout.write(f"Roundkeeper is running at {origin}/")
        place = settings.DATA_FOLDER if connection.vendor == "sqlite" else "PostgreSQL"
        self.stdout.write(f"Its data is in {place}")
        if settings.PUBLIC_ORIGIN:
            self.stdout.write(f"People reach it through your proxy, at {settings.PUBLIC_ORIGIN}/")
        elif lan:
            self.open_to_phones(port)
        else:
            self.stdout.write("Only this computer can reach it. To let phones in, add --lan.")
        if not links.has_owner():
            self.stdout.write("\nOpen this link to make your account. It works once:")
            self.stdout.write((settings.PUBLIC_ORIGIN or origin) + links.owner_path())

    def open_to_phones(self, port: int) -> None:
        import segno

        addresses = network.lan_addresses()
        if not addresses:
            self.stdout.write("This computer is on no network. Join the Wi-Fi and start again.")
            return
        best, *others = (f"http://{address}:{port}" for address in addresses)
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses]
        settings.LAN_ORIGIN = best
        self.stdout.write(f"\nPhones on this network can reach it at {best}/")
        for other in others:
            self.stdout.write(f"  or perhaps at {other}/")
        code = io.StringIO()
        segno.make_qr(f"{best}/").terminal(code, compact=True)
        self.stdout.write(code.getvalue())


def _check_options(host: str, lan: bool, workers: int) -> None:
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers is a number from 1 to {MOST_WORKERS}.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError("Several workers need PostgreSQL. Set DATABASE_URL, or use one worker.")
    if lan and settings.PUBLIC_ORIGIN:
        raise CommandError("--lan is plain http, which a site with ROUNDKEEPER_URL refuses.")
    if host != network.LOOPBACK and not settings.PUBLIC_ORIGIN:
        raise CommandError("--host is for a site with ROUNDKEEPER_URL. For phones, use --lan.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return network.listen(host, port)
    except OverflowError as error:
        raise CommandError("A port is a number up to 65535.") from error
    except OSError as error:
        reason = error.strerror
        if error.errno == errno.EADDRINUSE:
            reason = "it is in use by another program"
        raise CommandError(
            f"Cannot use port {port} of {host}: {reason}. Choose another with --port."
        ) from error


def _prepare() -> None:
    call_command("migrate", interactive=False, verbosity=0)
    with plainly("start"):
        releases.check_steps(releases.latest_steps())
        assets.collect_if_changed()
