"""The worker processes: slow jobs leave room for quick ones, and no job outstays its welcome."""

import asyncio
from pathlib import Path

import psutil
import pytest
from web import jobs

from wagerlab import WagerlabError
from wagerlab.web import pool as pools


@pytest.fixture
def with_pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    monkeypatch.setattr(pools, "warm_up", jobs.nothing)
    monkeypatch.setattr(pools, "_QUICK_SECONDS", 0.2)

    async def opened(scene, pool):
        pool.open()
        try:
            return await asyncio.wait_for(scene(pool), 40)
        finally:
            await pool.close()

    return lambda scene, **limits: asyncio.run(opened(scene, pools.Pool(**limits)))


async def pid_in(mark):
    while not (mark.exists() and mark.read_text()):
        await asyncio.sleep(0.01)
    return int(mark.read_text())


def test_more_slow_jobs_than_workers_do_not_hold_up_a_quick_one(with_pool, tmp_path):
    async def scene(pool):
        marks = [tmp_path / str(number) for number in range(pools.WORKERS + 2)]
        slow = [asyncio.create_task(pool.run(jobs.endless, mark, True)) for mark in marks]
        busy = {await pid_in(mark) for mark in marks}
        assert await pool.run(jobs.nothing) in busy
        assert not any(job.done() for job in slow)
        for job in slow:
            job.cancel()

    with_pool(scene)


def test_a_job_that_will_not_stop_is_killed_and_a_crash_is_survived(with_pool, tmp_path):
    async def scene(pool):
        job = asyncio.create_task(pool.run(jobs.endless, tmp_path / "pid", False))
        pid = await pid_in(tmp_path / "pid")
        job.cancel()
        while psutil.pid_exists(pid):
            await asyncio.sleep(0.01)
        for _ in range(pools.WORKERS):
            with pytest.raises(WagerlabError, match="stopped"):
                await pool.run(jobs.crash)
        assert await pool.run(jobs.nothing) != pid

    with_pool(scene)


def test_a_job_has_a_time_limit(with_pool, tmp_path):
    with pytest.raises(WagerlabError, match=r"more than the 0\.5 seconds"):
        with_pool(lambda pool: pool.run(jobs.endless, tmp_path / "pid", True), most_seconds=0.5)
