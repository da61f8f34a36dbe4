"""The routes, and the server that runs them."""

import contextlib
import json
import mimetypes
import socket
from collections.abc import AsyncIterator, Callable, Collection
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tenfold.cli.web import boards, bodies, hands, reviews, scenes, searches, uploads
from tenfold.cli.web.guard import Guard
from tenfold.cli.web.jobs import Job, Lane
from tenfold.errors import InputError, TenfoldError
from tenfold.toolkit.protocol.game import Game
from tenfold.toolkit.protocol.registry import entries, find_entry, load_game
from tenfold.toolkit.records.review_files import SUFFIXES
from tenfold.toolkit.system.machine import available_cores

MAX_BODY = 2_000_000

# By the last word of the route: what answers it, and what its body holds.
Routes = dict[str, tuple[Callable[..., Any], type[bodies.Body]]]
_QUICK: Routes = {
    "view": (boards.view, bodies.View),
    "start": (boards.start, bodies.Body),
    "rules": (boards.rules, bodies.Body),
    "resign": (boards.resign, bodies.Played),
    "record": (boards.record, bodies.Save),
    "scene": (scenes.scene, bodies.Scene),
    "hand": (hands.hand, bodies.Hand),
    "refusal": (hands.refusal, bodies.Refusal),
    "arrows": (hands.arrows, bodies.Arrows),
    "arrange": (hands.arrange, bodies.Arrange),
    "edit": (hands.edit, bodies.Edit),
    "setup": (hands.setup, bodies.Setup),
    "steps": (hands.steps, bodies.Move),
}
_SEARCHES: Routes = {
    "reply": (searches.reply, bodies.Reply),
    "study": (searches.study, bodies.Study),
    "advise": (searches.advise, bodies.Advise),
    "judge": (reviews.judge, bodies.Move),
}


def _json(value: object, status: int = 200, headers: Any = None) -> Response:
    return Response(json.dumps(value), status, headers, "application/json")


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code, error.headers)
    return _json({"error": str(error)}, 400)


async def _content(request: Request) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_BODY:
            raise HTTPException(413, f"a request has at most {MAX_BODY:,} bytes")
    return bytes(content)


def _game_name(request: Request) -> str:
    try:
        return find_entry(request.path_params["game"]).name
    except InputError as error:
        raise HTTPException(404, str(error)) from None


async def _first(lane: Lane, request: Request, work: Callable[[], Any]) -> Any:
    given = lane.answers(request, lambda emit: emit(work()))
    async with contextlib.aclosing(given):
        return await anext(given)


async def _one_answer(lane: Lane, request: Request, work: Callable[[Game[Any]], Any]) -> Any:
    name = _game_name(request)
    return await _first(lane, request, lambda: work(load_game(name)))


async def _stream(lane: Lane, request: Request, job: Job) -> Response:
    """Answer with a JSON object a line. An error before the first still sets the status."""
    given = lane.answers(request, job)
    first = await anext(given)

    async def lines() -> AsyncIterator[str]:
        async with contextlib.aclosing(given):
            yield json.dumps(first) + "\n"
            try:
                async for answer in given:
                    yield json.dumps(answer) + "\n"
            except (TenfoldError, HTTPException) as error:
                yield json.dumps({"error": getattr(error, "detail", str(error))}) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


class _Routes:
    def __init__(self) -> None:
        self.quick = Lane(width=4, patience=10, seconds=10)
        # A page may need an analysis and an engine's move at once.
        width = min(max(2, available_cores()), 4)
        self.searches = Lane(width, patience=5, seconds=searches.MAX_SEARCH_SECONDS + 15)
        self.reviews = Lane(width=1, patience=5, seconds=180)

    async def games(self, request: Request) -> Response:
        games = [{"name": entry.name, "title": entry.title} for entry in entries()]
        return _json({"games": games, "review_suffixes": SUFFIXES})

    async def game(self, request: Request) -> Response:
        return _json(await _one_answer(self.quick, request, boards.describe))

    async def thumbnail(self, request: Request) -> Response:
        svg = await _one_answer(self.quick, request, boards.thumbnail)
        return Response(svg, media_type="image/svg+xml")

    async def act(self, request: Request) -> Response:
        verb, content = request.path_params["verb"], await _content(request)
        lane, routes = (self.searches, _SEARCHES) if verb in _SEARCHES else (self.quick, _QUICK)
        if verb not in routes:
            raise HTTPException(404, "there is no such route")
        action, kind = routes[verb]
        body = bodies.read(content, kind)
        return _json(await _one_answer(lane, request, lambda game: action(game, body)))

    async def analyze(self, request: Request) -> Response:
        name, body = _game_name(request), bodies.read(await _content(request), bodies.Search)
        return await _stream(
            self.searches, request, lambda emit: searches.analyze(load_game(name), body, emit)
        )

    async def review_game(self, request: Request) -> Response:
        name, body = _game_name(request), bodies.read(await _content(request), bodies.Save)
        return await _stream(
            self.reviews, request, lambda emit: reviews.review_game(load_game(name), body, emit)
        )

    async def review_file(self, request: Request) -> Response:
        content, kind = await _content(request), request.query_params.get("kind", "")
        return await _stream(self.reviews, request, partial(reviews.review_upload, content, kind))

    async def open(self, request: Request) -> Response:
        work = partial(uploads.open_upload, await _content(request), request.query_params)
        return _json(await _first(self.searches, request, work))

    async def summary(self, request: Request) -> Response:
        body = bodies.read(await _content(request), bodies.Summary)
        return _json(await _first(self.quick, request, partial(reviews.summary, body)))

    def application(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/api/games", self.games),
                Route("/api/games/{game}", self.game),
                Route("/api/games/{game}/board.svg", self.thumbnail),
                Route("/api/games/{game}/analyze", self.analyze, methods=["POST"]),
                Route("/api/games/{game}/review", self.review_game, methods=["POST"]),
                Route("/api/games/{game}/{verb}", self.act, methods=["POST"]),
                Route("/api/review", self.review_file, methods=["POST"]),
                Route("/api/open", self.open, methods=["POST"]),
                Route("/api/summary", self.summary, methods=["POST"]),
                Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
            ],
            exception_handlers=dict.fromkeys(
                (TenfoldError, HTTPException, ClientDisconnect), _refusal
            ),
        )


_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Server(uvicorn.Server):
    def __init__(self, names: Collection[str]) -> None:
        self._routes = _Routes()
        application = Guard(self._routes.application(), names)
        super().__init__(
            uvicorn.Config(
                application,
                lifespan="off",
                ws="none",
                log_level="error",
                proxy_headers=False,
                limit_concurrency=200,
                timeout_graceful_shutdown=1,
            )
        )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        for lane in (self._routes.quick, self._routes.searches, self._routes.reviews):
            lane.cancel_all()
        super().handle_exit(sig, frame)


def serve(listener: socket.socket, names: Collection[str]) -> None:
    """Answer on `listener`, to requests for one of the host `names`, until Ctrl-C."""
    # Windows' registry may call a script plain text, which no browser would then run.
    for suffix, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, suffix)
    _Server(names).run([listener])
