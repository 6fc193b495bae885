"""A worker process: it runs the server's jobs one at a time, and ends when the server does.

Messages on standard input and output are pickles, each after its length. None asks to abandon the job.
"""

import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO

from wagerlab.core.errors import WagerlabError

LENGTH_BYTES = 8

Job = tuple[Callable[..., Any], tuple[Any, ...]]


class _Abandoned(BaseException):
    """Nobody waits for this job any more."""


def framed(message: object) -> bytes:
    """Return a message as it is sent."""
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


def _listen(source: BinaryIO, jobs: "queue.Queue[tuple[bytes, threading.Event]]") -> None:
    unwanted, abandon = threading.Event(), pickle.dumps(None)
    while length := source.read(LENGTH_BYTES):
        data = source.read(int.from_bytes(length))
        if data == abandon:
            unwanted.set()
        else:
            unwanted = threading.Event()
            jobs.put((data, unwanted))
    os._exit(0)


def _outcome(job: Job, unwanted: threading.Event) -> object:
    def progress(done: float, total: float) -> None:
        if unwanted.is_set():
            raise _Abandoned

    function, arguments = job
    try:
        return function(*arguments, progress)
    except _Abandoned:
        return None
    except WagerlabError as error:
        return error.with_traceback(None)
    except Exception as error:
        traceback.print_exc()
        return WagerlabError(
            f"wagerlab failed on this with {type(error).__name__}. Its terminal has details."
        )


def main() -> None:
    """Answer jobs for ever."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: queue.Queue[tuple[bytes, threading.Event]] = queue.Queue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs), daemon=True).start()
    while True:
        data, unwanted = jobs.get()
        answer = framed(_outcome(pickle.loads(data), unwanted))
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()
