"""Sending sessions to other processes, on this machine or on a cluster."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

_BY_VALUE = threading.Lock()


def usable_cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pack(value: object, modules: Iterable[str]) -> bytes:
    """Return `value` pickled with the code of these modules in it, which a worker may be unable to import."""
    import cloudpickle

    with _BY_VALUE:
        wanted = set(modules) & sys.modules.keys() - cloudpickle.list_registry_pickle_by_value()
        for name in wanted:
            cloudpickle.register_pickle_by_value(sys.modules[name])
        try:
            return bytes(cloudpickle.dumps(value))
        finally:
            for name in wanted:
                cloudpickle.unregister_pickle_by_value(sys.modules[name])


@contextmanager
def local_processes(workers: int) -> Iterator[Executor]:
    """Yield a pool of fresh processes, which never import the user's script and are killed on leaving."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(wait=True, kill_workers=True)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    sys.stdout = sys.stderr  # a player's prints must not land in a JSON document

    def die_with_parent() -> None:
        while os.getppid() == parent:
            threading.Event().wait(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=die_with_parent, daemon=True).start()


def in_order(
    executor: Executor, task: Callable[..., T], jobs: Iterable[tuple[Any, ...]], ahead: int
) -> Iterator[T]:
    """Yield `task(*job)` for each job, with at most `ahead` under way. Closing it cancels the rest."""
    waiting: deque[Future[T]] = deque()
    try:
        for job in jobs:
            waiting.append(executor.submit(task, *job))
            if len(waiting) >= ahead:
                yield _take(waiting)
        while waiting:
            yield _take(waiting)
    finally:
        for future in waiting:
            with suppress(Exception):
                future.cancel()


def _take(waiting: deque[Future[T]]) -> T:
    result = waiting[0].result()
    waiting.popleft()
    return result
