"""The workbench's routes. Whatever may take long runs in the pool, for as long as its page still waits."""

import asyncio
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from wagerlab.core.errors import WagerlabError
from wagerlab.web import documents, felt, odds
from wagerlab.web.drafts import Draft
from wagerlab.web.pool import Pool
from wagerlab.web.replies import explain, refusal
from wagerlab.web.requests import Chips, Replay, Upload, Work


def routes(pool: Pool) -> APIRouter:
    """Return the routes."""
    router = APIRouter(prefix="/api")

    async def worked(request: Request, job: Callable[..., object], ask: object) -> Response:
        answer = asyncio.create_task(pool.run(job, ask))
        hung_up = asyncio.ensure_future(request.receive())  # the body is read, so nothing else can come
        try:
            await asyncio.wait([answer, hung_up], return_when=asyncio.FIRST_COMPLETED)
            return JSONResponse(answer.result()) if answer.done() else refusal(499, "The page went on.")
        except WagerlabError as error:
            return explain(error, getattr(ask, "system", None))
        finally:
            answer.cancel()
            hung_up.cancel()

    @router.get("/catalog")
    def catalog() -> dict[str, Any]:
        return felt.catalog()

    @router.get("/wheels/{name}")
    def wheel(name: str) -> dict[str, Any]:
        return felt.wheel(name)

    @router.post("/felt")
    def laid(ask: Chips) -> Response:
        try:
            return JSONResponse(felt.laid(ask))
        except WagerlabError as error:
            return explain(error, Draft())

    @router.post("/analyze")
    async def analyze(request: Request, ask: Work) -> Response:
        return await worked(request, odds.figures, ask)

    @router.post("/report")
    async def report(request: Request, ask: Work) -> Response:
        return await worked(request, odds.report, ask)

    @router.post("/backtest")
    async def backtest(request: Request, ask: Replay) -> Response:
        return await worked(request, odds.backtest, ask)

    @router.post("/open")
    async def open_file(request: Request, ask: Upload) -> Response:
        return await worked(request, documents.opened, ask)

    @router.post("/file")
    async def write_file(request: Request, ask: Work) -> Response:
        return await worked(request, documents.written, ask)

    return router
