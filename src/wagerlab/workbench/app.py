"""The service and its pages over HTTP.

A request is a POST to `/api/ROUTE`, and its reply is the service's lines: any estimates, then the answer.
"""

import asyncio
import mimetypes
import socket
from collections.abc import AsyncIterator
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wagerlab.core.errors import WagerlabError
from wagerlab.workbench.pool import Pool
from wagerlab.workbench.requests import MOST_UPLOAD
from wagerlab.workbench.service import ROUTES, handle, is_refusal, refusal

_LINES = "application/x-ndjson"
_MOST_BODY = 1_000_000
_LARGER_BODIES = {"backtest": MOST_UPLOAD * 4 // 3 + _MOST_BODY}  # a file travels as base64
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def server_for(pool: Pool, host: str, port: int) -> uvicorn.Server:
    """Return the server for an address, which gives slow work to a pool that is open."""
    app = _guarded(_app(pool), host, port)
    config = uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", proxy_headers=False)
    return _Server(config, pool)


def _app(pool: Pool) -> FastAPI:
    app = FastAPI(openapi_url=None)  # its documentation pages load from the network

    @app.post("/api/{route}")
    async def ask(route: str, request: Request) -> Response:
        body, most = b"", _LARGER_BODIES.get(route, _MOST_BODY)
        async for part in request.stream():
            if len(body := body + part) > most:
                return Response(refusal(f"This request is larger than the limit of {most:,} bytes."), 413)
        if route in ROUTES and ROUTES[route].slow:
            return await _from_a_worker(pool, route, body, request)
        reply = await asyncio.to_thread(handle, route, body)
        return Response(reply, _status(reply), media_type=_LINES)

    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=400))
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which no module may be
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


async def _from_a_worker(pool: Pool, route: str, body: bytes, request: Request) -> Response:
    """Send the lines of a slow route as they come, and abandon the work if the page hangs up."""
    lines: asyncio.Queue[str] = asyncio.Queue()

    async def work() -> None:
        try:
            lines.put_nowait(await pool.run(handle, route, body, on_partial=lines.put_nowait))
        except WagerlabError as error:
            lines.put_nowait(refusal(str(error)))

    async def from_line(line: str) -> AsyncIterator[str]:
        while line:
            yield f"{line}\n"
            line = await lines.get()
        hung_up.cancel()

    working, hung_up = asyncio.create_task(work()), asyncio.ensure_future(request.receive())
    working.add_done_callback(lambda _: lines.put_nowait(""))
    hung_up.add_done_callback(lambda _: working.cancel())
    first = await lines.get()
    return StreamingResponse(from_line(first), _status(first), media_type=_LINES)


def _status(reply: str) -> int:
    return 422 if is_refusal(reply) else 200


def _guarded(app: ASGIApp, own: str, port: int) -> ASGIApp:
    """Return an app that answers only its own pages. Host stops DNS rebinding, and Origin other sites."""
    hosts = [name + ("" if port == 80 else f":{port}") for name in (own, "localhost")]

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}":
            return await app(scope, receive, marked)
        text = f"wagerlab answers only its own pages, at http://{hosts[0]}/"
        await Response(refusal(text), 403, media_type="application/json")(scope, receive, send)

    return guarded


class _Server(uvicorn.Server):
    """Stops the workers before uvicorn waits for the requests that are under way."""

    def __init__(self, config: uvicorn.Config, pool: Pool) -> None:
        super().__init__(config)
        self._pool = pool

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._pool.close()
        await super().shutdown(sockets)
