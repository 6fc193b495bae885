"""The workbench's routes. Whatever may take long runs in the pool, for as long as its page still waits."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from wagerlab.core.errors import WagerlabError
from wagerlab.parallel.warm_pool import WarmPool
from wagerlab.web import documents, felt, odds
from wagerlab.web.drafts import Draft
from wagerlab.web.jobs import while_wanted
from wagerlab.web.replies import explain
from wagerlab.web.requests import Chips, Replay, Upload, Work


def routes(pool: WarmPool) -> APIRouter:
    """Return the routes."""
    router = APIRouter(prefix="/api")

    async def worked(request: Request, job: Callable[..., object], ask: object) -> Response:
        try:
            return JSONResponse(await while_wanted(request, pool, job, ask))
        except WagerlabError as error:
            return explain(error, getattr(ask, "system", None))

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
