"""What a server's failure means, in words that name the remedy."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from crews.errors import CrewsError, EngineError, TooLong

_OVERFLOW = re.compile(r"context[ _](length|size|window)", re.IGNORECASE)
_LOADING = re.compile(r"loading model|model is (still |currently )?loading", re.IGNORECASE)


class Outage(EngineError):
    """The server is down, silent, busy or out of quota, so a fallback may take over."""

    def __init__(self, cause: str, remedy: str = "Try again later, or set fallback to a local model.") -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause


class Loading(Outage):
    """The server is up, and its model soon will be."""


class Locked(EngineError):
    """An API that wants a key, unlike a web page that wants a password."""


class Refused(EngineError):
    """The server did not accept this request; it may accept another."""


class Crashed(Refused, Outage):
    """A 500 or a broken reply. Some servers answer so to a mere field that they do not know."""


def failure(address: str, status: int, error: Any) -> CrewsError:
    """`error` is the reply's error field, which may be a text or an object, or else its whole body."""
    said = printable(error.get("message", error) if isinstance(error, dict) else error).rstrip(".")
    if status in (401, 403):  # its words are left out, as some servers quote part of the key
        kind = Locked if re.search("key|token", str(error), re.IGNORECASE) else Refused
        return kind(f"{address} wants a valid key (HTTP {status}). Set api_key or CREWS_API_KEY.")
    found = f"{address} answered{'' if status == 200 else f' HTTP {status}'}: {said or 'no reason given'}."
    if status == 503 and _LOADING.search(said):
        return Loading(f"{address} is still loading its model.", "Try again soon, or raise stall_seconds.")
    if status in (402, 408, 429) or status > 501:
        return Outage(found)
    if _OVERFLOW.search(str(error)) or status == 413:
        return TooLong(f"{found} Shorten the input, or load the model with a larger context window.")
    if status in (200, 500):
        return Crashed(found)
    return Refused(f"{found} Check base_url, model and the server's log.")


@contextmanager
def understood(address: str) -> Iterator[None]:
    """Read a server's replies inside this block; any of them may have another shape than it should."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise Refused(f"{address} does not answer like a model server. Check base_url.") from error


def printable(text: Any, limit: int = 300) -> str:
    """A server's words as one short line that cannot steer a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(text)[:limit]).split())
