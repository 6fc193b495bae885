"""Worker processes on this machine, which never outlive the run that started them."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class Processes(Executor):
    """Takes how many fresh processes to start. They never import the user's script, and ignore Ctrl-C.

    Each first calls `prepare(*arguments)`, if given, and has the variables of `environment` set.
    """

    def __init__(
        self,
        workers: int,
        prepare: Callable[..., object] | None = None,
        arguments: tuple[object, ...] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        from loky import ProcessPoolExecutor

        self._max_workers = workers
        self.pool = ProcessPoolExecutor(
            workers, initializer=_start_worker, initargs=(os.getpid(), prepare, arguments), env=environment
        )

    def submit(self, task: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        """Start a job, and with the first one the processes."""
        with _interrupts_held():
            return self.pool.submit(task, *arguments, **keywords)  # type: ignore[no-any-return]

    def kill(self) -> None:
        """End the processes now, whatever they are doing."""
        # Where it finds neither psutil nor pgrep, loky calls a `kill` that it lacks, and the exit would hang.
        for process in list((self.pool._processes or {}).values()):
            process.kill = process.terminate
        with _interrupts_held():
            self.pool.shutdown(wait=True, kill_workers=True)


@contextmanager
def local_processes(workers: int) -> Iterator[Executor]:
    """Yield a pool of so many processes, which are killed on leaving."""
    processes = Processes(workers)
    try:
        yield processes
    finally:
        processes.kill()


class Crew(ExitStack):
    """Local processes that start when they are first needed, and serve until the end of a `with`."""

    pool: Executor | None = None

    def started(self, workers: int) -> Executor:
        """Return the pool, with so many processes if it is new."""
        self.pool = self.pool or self.enter_context(local_processes(workers))
        return self.pool


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put Ctrl-C off until the end. A process started meanwhile is deaf to it from its first moment."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT):
            heard: list[int] = []
            stack.callback(lambda: signal.raise_signal(signal.SIGINT) if heard else None)
            stack.callback(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
            signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
        if hasattr(signal, "pthread_sigmask"):
            from multiprocessing import resource_tracker as standard_tracker

            from loky.backend import resource_tracker

            resource_tracker.ensure_running()  # starting either would lift the mask
            standard_tracker.ensure_running()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _start_worker(parent: int, prepare: Callable[..., object] | None, arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(100_000)
    sys.stdout = sys.stderr  # a player's prints must not land in a JSON document

    def die_with_parent() -> None:
        while os.getppid() == parent:
            threading.Event().wait(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=die_with_parent, daemon=True).start()
    if prepare:
        prepare(*arguments)
