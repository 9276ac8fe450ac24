"""A worker process: it reads a batch a line and answers with its tally, until its input closes."""

import sys

import msgspec

from onmark.sim.scenario import Batch, play_batch
from onmark.sim.tally import Tally


def serve() -> None:
    for line in sys.stdin.buffer:
        answer: Tally | str
        try:
            answer = play_batch(msgspec.json.decode(line, type=Batch))
        except Exception as error:
            answer = f"{type(error).__name__}: {error}"
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
