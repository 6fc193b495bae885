"""Starts a Dask scheduler, or with an address a worker for it, on 127.0.0.1 alone, and prints its address."""

import asyncio
import sys

import dask
from distributed import Scheduler, Worker

LOCAL = {
    "host": "127.0.0.1",
    "protocol": "tcp",
    "port": 0,
    "dashboard": False,
    "dashboard_address": "127.0.0.1:0",
}


async def serve(scheduler=None, missing=None):
    if missing:
        sys.modules[missing] = None  # as if it were not installed
    async with Worker(scheduler, nthreads=1, **LOCAL) if scheduler else Scheduler(**LOCAL) as node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    dask.config.set({"temporary-directory": "."})
    asyncio.run(serve(*sys.argv[1:]))
