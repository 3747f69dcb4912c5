"""A relay on loopback that holds everything back, as a distant server would."""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress


class SlowLink:
    def __init__(self, port):
        self.round_trip, self._target = 0.0, ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._flowing = threading.Event()
        self._flowing.set()
        _in_background(self._accept)

    @contextmanager
    def stalled(self):
        """Lets nothing through until the block ends."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def close(self):
        self._listener.close()

    def _accept(self):
        while True:
            near = self._listener.accept()[0]
            far = socket.create_connection(self._target)
            for source, sink in ((near, far), (far, near)):
                held = queue.Queue()
                _in_background(self._read, source, held)
                _in_background(self._write, sink, held)

    def _read(self, source, held):
        try:
            while data := source.recv(1 << 16):
                held.put((time.monotonic() + self.round_trip / 2, data))
        finally:
            held.put(None)

    def _write(self, sink, held):
        with sink:
            for due, data in iter(held.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                self._flowing.wait()
                sink.sendall(data)


def _in_background(work, *args):
    def quietly():
        with suppress(OSError):  # either end may hang up at any time
            work(*args)

    threading.Thread(target=quietly, daemon=True).start()
