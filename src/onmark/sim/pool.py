"""Worker processes on this machine.

They are plain subprocesses. `multiprocessing` would either fork, which is unsafe beside a web server's threads, or
import the caller's script again, which breaks one that is unguarded or was piped in.
"""

import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Self

import msgspec

from onmark.core.errors import Refused
from onmark.sim.scenario import Batch
from onmark.sim.tally import Tally

_ANSWER: msgspec.json.Decoder[Tally | str] = msgspec.json.Decoder(Tally | str)


class WorkerPool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._threads = ThreadPoolExecutor(size, "onmark-sim")

    def __enter__(self) -> Self:
        try:
            for _ in range(self._size):
                self._workers.append(_start())
                self._idle.put(self._workers[-1])
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            with suppress(OSError), worker:  # closes its pipes, and waits for it
                pass

    def submit(self, batch: Batch) -> Future[Tally]:
        return self._threads.submit(self._play, batch)

    def _play(self, batch: Batch) -> Tally:
        worker = self._idle.get()
        assert worker.stdin is not None and worker.stdout is not None
        try:
            worker.stdin.write(msgspec.json.encode(batch) + b"\n")
            worker.stdin.flush()
            answer = _ANSWER.decode(worker.stdout.readline())
        except (OSError, msgspec.DecodeError):
            answer = "it was ended from outside; jobs=1 needs no workers"
        finally:
            self._idle.put(worker)
        if isinstance(answer, str):
            raise Refused(f"a worker of the simulation failed: {answer}")
        return answer


def _start() -> subprocess.Popen[bytes]:
    # It must import what this process does, and be left out of a Ctrl-C: this process ends it.
    paths = os.pathsep.join(path for path in sys.path if isinstance(path, str) and path)
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "onmark.sim.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise Refused(f"a worker cannot be started: {error.strerror}; jobs=1 needs no workers") from None
