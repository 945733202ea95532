"""Who may use the server. Binding loopback is not enough: any web page can send requests there."""

import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from crews.config.approval import is_loopback
from crews.server.failures import ApiError


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    key: str
    origins: tuple[str, ...]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal.response() if refusal else self.app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> ApiError | None:
        if "origin" in headers and headers["origin"] not in self.origins:
            message = "This web page may not use the server. Start it with --allow-origin and the page's origin."
            return ApiError(message, 403, "origin_not_allowed")
        if self.key:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            is_right = secrets.compare_digest(given.strip().encode("latin-1"), self.key.encode())
            if not (is_right and scheme.lower() == "bearer"):
                message = "The key is missing or wrong. Give your client the server's --key as its API key."
                return ApiError(message, 401, "invalid_api_key")
        # A page can point its own name at this machine. It cannot know a key, so with one any name will do.
        elif not is_loopback("http://" + headers.get("host", "")):
            message = "With no key, the server answers only as localhost. Use that name, or start it with --key."
            return ApiError(message, 403, "host_not_allowed")
        return None
