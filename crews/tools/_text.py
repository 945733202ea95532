"""Text on its way into a tool, and out of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from crews.calling.result import without_orders
from crews.errors import ToolError


def one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def given(text: str, what: str, most: int = 300) -> str:
    """An argument as one line. `what` names it in the error."""
    if len(text) > most:
        raise ToolError(f"{what} is longer than {most:,} characters. Shorten it.")
    if not any(map(str.isalnum, text)):
        raise ToolError(f"{what} is empty.")
    return one_line(text)


def quoted(text: str, most: int) -> str:
    """Somebody else's text, fit for a Result, which the pipeline trusts as it stands."""
    kept = without_orders("".join(c for c in text[:most] if c.isprintable() or c in "\n\t")).strip()
    return kept if len(text) <= most else f"{kept} [the rest was cut]"


@contextmanager
def failing_to(deed: str) -> Iterator[None]:
    """Put "Could not DEED:" before the reason of a ToolError."""
    try:
        yield
    except ToolError as error:
        raise ToolError(f"Could not {deed}: {error}") from error
