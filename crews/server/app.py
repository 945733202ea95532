"""The routes."""

import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from crews.errors import CrewsError
from crews.models.engine import Engine
from crews.server.access import Guard
from crews.server.bodies import read_body
from crews.server.chat import ChatBody
from crews.server.completion import Completion
from crews.server.delivery import Streamed, Whole
from crews.server.embeddings import Embeddings, EmbeddingsBody
from crews.server.failures import ApiError
from crews.server.lane import Lane


@dataclass(frozen=True)
class Options:
    key: str = ""
    origins: tuple[str, ...] = ()  # of the web pages that may use the server
    parallel: int = 1
    queue: int = 64


class _Api:
    def __init__(self, engine: Engine, embeddings: Embeddings | None, options: Options) -> None:
        self._engine, self._embeddings, self._started = engine, embeddings, int(time.time())
        # An embedding takes milliseconds, and should not wait for an essay.
        self._chat_lane, self._embedding_lane = Lane(options.parallel, options.queue), Lane(1, options.queue)

    async def models(self, _: Request) -> Response:
        return JSONResponse({"object": "list", "data": [self._card()]})

    async def model(self, _: Request) -> Response:
        return JSONResponse(self._card())

    async def chat(self, request: Request) -> ASGIApp:
        body = await read_body(request, ChatBody)
        completion = Completion(self._engine, self._embeddings.embedder if self._embeddings else None, body)
        if body.stream:
            return Streamed(self._chat_lane, completion.stream)
        return Whole(self._chat_lane, completion.whole)

    async def embeddings(self, request: Request) -> ASGIApp:
        body = await read_body(request, EmbeddingsBody)
        if not self._embeddings:
            message = "The embedder could not be downloaded. Start the server again when the hub is in reach."
            raise ApiError(message, 503, "engine_unavailable")
        return Whole(self._embedding_lane, partial(self._embeddings.reply, body))

    def _card(self) -> dict[str, Any]:
        return {
            "id": self._engine.name,
            "object": "model",
            "created": self._started,
            "owned_by": "local-crews",  # how our own search for servers knows to pass this one by
            # The rest is what Mistral's client reads.
            "type": "base",
            "capabilities": {"completion_chat": True, "function_calling": True},
            "max_context_length": self._engine.context_size,
        }


def create_app(engine: Engine, embeddings: Embeddings | None, options: Options) -> Starlette:
    api = _Api(engine, embeddings, options)
    routes = [
        Route("/v1/models", api.models),
        Route("/v1/models/{name:path}", api.model),
        Route("/v1/chat/completions", api.chat, methods=["POST"]),
        Route("/v1/embeddings", api.embeddings, methods=["POST"]),
    ]
    middleware = [Middleware(Guard, options.key, options.origins)]
    if options.origins:  # outermost, since a browser's preflight request carries no key
        cors = Middleware(CORSMiddleware, options.origins, allow_methods=["GET", "POST"], allow_headers=["*"])
        middleware.insert(0, cors)
    # Only what is caught as a mere Exception is a bug, and Starlette passes that on to the log.
    handlers = {HTTPException: _no_route} | dict.fromkeys((CrewsError, ClientDisconnect, Exception), _failed)
    return Starlette(routes=routes, middleware=middleware, exception_handlers=handlers)


async def _failed(_: Request, error: Exception) -> Response:
    return ApiError.of(error).response()


async def _no_route(request: Request, error: Any) -> Response:
    message = (
        f"There is no {request.method} {request.scope['path'][:100]}. The server has GET /v1/models, "
        "POST /v1/chat/completions and POST /v1/embeddings; a client's base URL ends in /v1."
    )
    return ApiError(message, error.status_code, "unknown_url").response()
