"""Warm worker processes for whatever may take long, so that it never holds the server's own interpreter.

A job is a function of its arguments and `progress`. One that nobody waits for is asked to stop through
`progress`, and its process is replaced if it does not. Slow jobs may fill all the workers but one.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from wagerlab.core.errors import WagerlabError
from wagerlab.web.odds import warm_up
from wagerlab.web.worker import LENGTH_BYTES, Job, framed

T = TypeVar("T")

WORKERS = 3
MOST_SECONDS = 45.0
_QUICK_SECONDS, _GRACE_SECONDS = 1.0, 0.5
_STOPPED = "The calculation was stopped before it finished. Try again."


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.answer: asyncio.Task[Any] | None = None

    def send(self, message: Job | None) -> None:
        if self.process.stdin and not self.process.stdin.is_closing():
            self.process.stdin.write(framed(message))

    def begin(self, job: Job) -> asyncio.Task[Any]:
        self.send(job)
        self.answer = asyncio.create_task(self._read())
        return self.answer

    async def _read(self) -> object:
        assert self.process.stdout
        try:
            length = int.from_bytes(await self.process.stdout.readexactly(LENGTH_BYTES))
            return pickle.loads(await self.process.stdout.readexactly(length))
        except asyncio.IncompleteReadError:
            await self.process.wait()
            return WagerlabError(_STOPPED)

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


class Pool:
    """Takes the most seconds for one job, waiting included. Call `open` and `close` in the server's loop."""

    def __init__(self, most_seconds: float = MOST_SECONDS) -> None:
        self._most_seconds = most_seconds
        self._idle: asyncio.LifoQueue[_Worker | None] = asyncio.LifoQueue()  # None once closed
        self._slow = asyncio.Semaphore(WORKERS - 1)
        self._workers: set[_Worker] = set()
        self._chores: set[asyncio.Task[None]] = set()
        self._closed = False

    def open(self) -> None:
        """Start the workers, the first alone so that the first answer comes soon."""

        async def start() -> None:
            await self._hire()
            await asyncio.gather(*(self._hire() for _ in range(WORKERS - 1)))

        self._later(start())

    async def close(self) -> None:
        """End every worker, and with that every job."""
        self._closed = True
        self._idle.put_nowait(None)
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, *(w.kill() for w in self._workers), return_exceptions=True)

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Return `function(*arguments, progress)` from a worker, or raise its WagerlabError."""
        try:
            async with asyncio.timeout(self._most_seconds):
                outcome: T | WagerlabError = await self._outcome((function, arguments))
        except TimeoutError:
            raise WagerlabError(
                f"This takes more than the {self._most_seconds:g} seconds that a page may use. "
                "Try fewer rounds or a larger unit, or use the command line, which has no such limit."
            ) from None
        if isinstance(outcome, WagerlabError):
            raise outcome
        return outcome

    async def _outcome(self, job: Job) -> Any:
        async with self._borrowed() as worker:
            answer = worker.begin(job)
            await asyncio.wait([answer], timeout=_QUICK_SECONDS)
            if answer.done():
                return answer.result()
            if not self._slow.locked():
                async with self._slow:
                    return await asyncio.shield(answer)
        async with self._slow, self._borrowed() as worker:
            return await asyncio.shield(worker.begin(job))

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator[_Worker]:
        while (worker := await self._idle.get()) and worker.process.returncode is not None:
            self._later(self._take_back(worker))
        if worker is None or self._closed:
            self._idle.put_nowait(None)
            raise WagerlabError(_STOPPED)
        try:
            yield worker
        finally:
            self._later(self._take_back(worker))

    async def _take_back(self, worker: _Worker) -> None:
        assert worker.answer
        if not worker.answer.done():
            worker.send(None)
            await asyncio.wait([worker.answer], timeout=_GRACE_SECONDS)
        if worker.answer.done() and worker.process.returncode is None:
            self._idle.put_nowait(worker)
        else:
            await worker.kill()
            self._workers.discard(worker)
            await self._hire()

    async def _hire(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "wagerlab.web.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is the server's to handle
        )
        worker = _Worker(process)
        self._workers.add(worker)
        await asyncio.shield(worker.begin((warm_up, ())))
        self._idle.put_nowait(worker)

    def _later(self, chore: Coroutine[Any, Any, None]) -> None:
        if self._closed:
            return chore.close()
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)
