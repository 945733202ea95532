"""What every command shares: notices on stderr, errors without tracebacks, exit codes."""

import io
import logging
import os
import re
import sys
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


def printable(text: str) -> str:
    """A model's or a tool's text must not drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, because a progress bar replaces it.
        print(printable(record.getMessage()), file=sys.stderr, flush=True)


def launch(app: typer.Typer, name: str) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console lacks some characters
    logger = logging.getLogger("crews")
    logger.handlers, logger.propagate = [_Notices()], False
    logger.setLevel(logging.INFO)
    try:
        app(prog_name=name)
    except Stopped:
        sys.exit(INTERRUPTED)
    except CrewsError as error:
        logger.error("%s", error)
        sys.exit(USAGE if isinstance(error, UsageError) else FAILED)
    except OSError as error:
        logger.error("%s. Check the path, its permissions and the free disk space.", error)
        sys.exit(FAILED)


def interrupted(*_: object) -> None:
    """A Ctrl-C handler that exits now. An orderly exit would wait for worker threads."""
    print("\033[?25h" if sys.stderr.isatty() else "", file=sys.stderr, flush=True)  # a bar hides the cursor
    sys.stdout.flush()
    os._exit(INTERRUPTED)
