"""A proxy on loopback that fails as a phone's signal does."""

import contextlib
import socket
import threading

UP, DOWN = "to the server", "to the browser"


class FlakyProxy:
    def __init__(self, port):
        self._port, self._lines = port, []
        self._lost_from_the_start = set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self, *ways):
        """Until `mend`, data that goes these ways is lost, and neither end is told."""
        self._lost_from_the_start = set(ways)
        for _, lost in self._lines:
            lost.update(ways)

    def mend(self):
        """New connections work. Those that stalled stay dead."""
        self._lost_from_the_start = set()

    def drop(self):
        """Closes every connection."""
        for ends, _ in self._lines:
            for end in ends:
                with contextlib.suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def close(self):
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self.drop()
        for end in [self._listener, *(end for ends, _ in self._lines for end in ends)]:
            end.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    near.close()
                    continue
                lost = set(self._lost_from_the_start)
                self._lines.append(((near, far), lost))
                for way in [(near, far, UP, lost), (far, near, DOWN, lost)]:
                    threading.Thread(target=_pass_on, args=way, daemon=True).start()


def _pass_on(source, target, way, lost):
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            if way not in lost:
                target.sendall(data)
        if way not in lost:
            target.shutdown(socket.SHUT_WR)
