"""What every command shares: text in and out, notices on stderr, errors without tracebacks, exit codes."""

import codecs
import io
import logging
import os
import re
import sys
from contextlib import nullcontext, suppress
from typing import Any

import typer

from crews.errors import CrewsError, Stopped, UsageError

APP_OPTIONS: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,  # plain help is three times quicker to print
    "context_settings": {"help_option_names": ["-h", "--help"]},
}
FAILED, USAGE, NEEDS_INPUT, INTERRUPTED = 1, 2, 3, 130


def launch(app: typer.Typer, name: str) -> None:
    codecs.register_error("crews.spell", _spelt_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # By line, so that a closed pipe or a full disk shows here, and not while Python exits.
            stream.reconfigure(errors="crews.spell", line_buffering=True)
    logger = logging.getLogger("crews")
    logger.handlers, logger.propagate = [_Notices()], False
    logger.setLevel(logging.INFO)
    try:
        app(prog_name=name)
    except Stopped:
        sys.exit(INTERRUPTED)
    except (CrewsError, OSError) as error:
        message, code = explained(error)
        logger.error("%s", message)
        sys.exit(code)
    finally:
        _drop_unwritten()


def explained(error: CrewsError | OSError) -> tuple[str, int]:
    """The message and the exit code."""
    if isinstance(error, OSError):
        return f"{error}. Check the path, its permissions and the free disk space.", FAILED
    return str(error), USAGE if isinstance(error, UsageError) else FAILED


def say(text: str, aside: bool = False, end: str = "\n") -> None:
    """Print text that may be a model's, a tool's or a file's, and so must not drive the terminal.

    An aside goes to standard error, and the work goes on if nobody reads that any more.
    """
    # The stream is looked up each time, because a progress bar replaces it.
    if stream := sys.stderr if aside else sys.stdout:
        with suppress(OSError) if aside else nullcontext():
            print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text), end=end, file=stream, flush=True)


def readable(given: str | bytes) -> str:
    """An argument, or bytes from standard input. A guess at another encoding could change a name unseen."""
    try:
        return (given if isinstance(given, bytes) else given.encode(errors="surrogateescape")).decode("utf-8-sig")
    except UnicodeError:
        raise UsageError("The input is not text in UTF-8. Set the terminal to UTF-8, or save the file so.") from None


def interrupted(*_: object) -> None:
    """A Ctrl-C handler that exits now. An orderly exit would wait for worker threads."""
    with suppress(OSError, RuntimeError):  # the latter, if Ctrl-C came in the middle of a print
        print("\033[?25h" if sys.stderr.isatty() else "", file=sys.stderr, flush=True)  # a bar hides the cursor
        sys.stdout.flush()
    os._exit(INTERRUPTED)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), aside=True)


def _spelt_in_ascii(error: Any) -> tuple[str, int]:
    """For what a legacy console lacks. A question mark in place of a minus sign would change the figure."""
    from anyascii import anyascii

    return anyascii(error.object[error.start : error.end]) or "?", error.end


def _drop_unwritten() -> None:
    """Python would try a broken stream again as it exits, and print a traceback."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
