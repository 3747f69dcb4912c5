"""The server's end of one worker process."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from warcouncil.server.workers.messages import Instruction, Report

# glibc gives each thread a heap of its own, and each would keep the memory of its largest batch.
_SETTINGS = {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}


class WorkerProcess:
    """Starts a worker. `hear` is called with each of its reports, and last with None once it has ended.

    It is a fresh interpreter. A fork would copy the server's locks, and `multiprocessing` would run the main module
    again, which under Streamlit is the app.
    """

    def __init__(self, hear: Callable[["WorkerProcess", Report | None], None]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "warcouncil.server.workers.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _SETTINGS | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0,  # so that Ctrl-C is the server's to hear, even while the worker is starting
        )
        self.pid = self._process.pid
        self._orders: SimpleQueue[Instruction | None] = SimpleQueue()
        threading.Thread(target=self._write, name="to a worker", daemon=True).start()
        threading.Thread(target=self._read, args=[hear], name="from a worker", daemon=True).start()

    def send(self, order: Instruction) -> None:
        """Queues an instruction for the worker, and returns at once however busy that is."""
        self._orders.put(order)

    def stop(self) -> None:
        self._process.kill()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:  # `_read` reports a worker that has died
            while (order := self._orders.get()) is not None:
                pipe.write(pickle.dumps(order))
                pipe.flush()

    def _read(self, hear: Callable[["WorkerProcess", Report | None], None]) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError), self._process.stdout as pipe:
            while True:
                hear(self, pickle.load(pipe))
        self.stop()
        self._process.wait()
        self._orders.put(None)
        hear(self, None)
