"""A loopback TCP relay that can die as a phone's link does: without a word to either end."""

import socket
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, to_port):
        self.to_port = to_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.up = True
        self.sockets, self.dead = [], set()
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """No connection that is open now, or opened before `mend`, ever carries anything again."""
        self.up = False
        self.dead.update(self.sockets)

    def mend(self):
        self.up = True

    def close(self):
        for each in (self.listener, *self.sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far = socket.create_connection(("127.0.0.1", self.to_port))
                self.sockets += [near, far]
                if not self.up:
                    self.dead.update((near, far))
                for ends in ((near, far), (far, near)):
                    Thread(target=self._forward, args=ends, daemon=True).start()

    def _forward(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if sink not in self.dead:
                    sink.sendall(data)
            if sink not in self.dead:
                sink.shutdown(socket.SHUT_WR)
