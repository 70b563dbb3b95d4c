import errno
import io
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection

from characters.campaigns import links
from combat.site import assets, network, server


class Command(BaseCommand):
    help = "Brings the database up to date and runs the site until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given")
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        # Listening comes first, so that a second copy stops before it touches the data.
        with _listen(port, lan) as listener:
            port = listener.getsockname()[1]
            _migrate()
            assets.collect_if_changed()
            origin = f"http://{network.LOOPBACK}:{port}"
            self.stdout.write(f"Roundkeeper is running at {origin}/")
            self.stdout.write(f"Its data is in {settings.DATA_FOLDER}")
            if lan:
                self.open_to_phones(port)
            else:
                self.stdout.write("Only this computer can reach it. To let phones in, add --lan.")
            if not links.has_owner():
                self.stdout.write("\nOpen this link to make your account. It works once:")
                self.stdout.write(origin + links.owner_path())
            connection.close()
            self.stdout.write("\nPress Ctrl-C to stop.")
            self.stdout.flush()
            server.run(listener)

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


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        return network.listen(port, lan)
    except OverflowError as error:
        raise CommandError("A port is a number up to 65535.") from error
    except OSError as error:
        reason = error.strerror
        if error.errno == errno.EADDRINUSE:
            reason = "it is in use, perhaps by another Roundkeeper"
        raise CommandError(
            f"Cannot use port {port}: {reason}. Choose another with --port."
        ) from error


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from error
