"""Serving the pages on this machine only, until Ctrl-C.

The server and its first worker each take a second or more to import the library. They do that side by side,
as does the browser its own start, so this module imports little.
"""

import asyncio
import errno
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from importlib import import_module

from wagerlab.core.errors import InputError
from wagerlab.workbench.pool import Pool

_HOST = "127.0.0.1"


def serve(port: int, *, open_browser: bool) -> None:
    """Serve the pages on a port, or on any free one for 0."""
    with _listen(port) as listener:
        asyncio.run(_serve(listener, open_browser))


async def _serve(listener: socket.socket, open_browser: bool) -> None:
    port, pool = listener.getsockname()[1], Pool(_warm_up)
    pool.open()
    try:
        address = f"http://{_HOST}:{port}/"
        print(f"wagerlab is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:  # whose first request waits at the listener
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        app = await asyncio.to_thread(import_module, "wagerlab.workbench.app")
        await app.server_for(pool, _HOST, port).serve([listener])
    finally:
        await pool.close()


def _warm_up(send: Callable[..., None]) -> None:
    from wagerlab.workbench.odds import warm_up

    import_module("wagerlab.workbench.service")
    warm_up(send)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        in_use = "it is in use, perhaps by another copy of the web app"
        raise InputError(
            "Cannot listen on port {port}: {cause}.",
            "port",
            code="cannot-listen",
            cure="Choose another with {option.port}; {option.port:0} takes any that is free.",
            port=port,
            cause=in_use if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0),
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms for an ACK
    return listener
