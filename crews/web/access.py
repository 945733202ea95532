"""Who may use the page, and what it may load. Binding loopback is not enough: any web site can send requests there."""

from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from crews.config.approval import is_loopback

# The browser then fetches nothing from elsewhere, whatever gets into the page, and lets no other site frame it.
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {"Content-Security-Policy": _POLICY, "Cross-Origin-Resource-Policy": "same-origin"}
_REFUSAL = "The page answers only as localhost or 127.0.0.1, and not to other web sites."


@dataclass(frozen=True)
class Guard:
    """Streamlit's own check admits every port of this machine, and asks a web service for the machine's address."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] != "lifespan" and not _is_own(Headers(scope=scope)):
            app = PlainTextResponse(_REFUSAL, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, with_policy)


def _is_own(headers: Headers) -> bool:
    """The host counts too, since a site can point its own name at this machine."""
    address = f"http://{headers.get('host', '')}"
    return is_loopback(address) and headers.get("origin", address) == address
