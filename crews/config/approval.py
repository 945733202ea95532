"""A folder that someone else wrote must not choose where the user's text goes, or what code runs."""

import ipaddress
import sys
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.prompt import Confirm
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from crews.config.folders import home, private_folder
from crews.errors import UsageError

_FILE = "approved-urls.v1.txt"


def is_loopback(url: str) -> bool:
    """Whether a URL or host names this machine. It is parsed as requests will parse it."""
    try:
        host = (parse_url(url).host or "").strip("[]")
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except (LocationParseError, ValueError):
        return False


def approve(url: str) -> None:
    with (private_folder("approvals") / _FILE).open("a", encoding="utf-8") as file:
        print(url, file=file)


def require_approval(setting: str, url: str, source: str = "This folder's config/crews.toml or .env") -> None:
    if not is_loopback(url):
        _require(url, f"{source} sets {setting} to {url!r}, which is not this machine.", "Send requests there?")


def require_trust(folder: Path, source: Path) -> None:
    """A command that names no file must not run code just because it is in the working directory."""
    _require(folder.absolute().as_uri(), f"{source} gives a ready crew code from {folder}.", "Run that code?")


def _require(url: str, finding: str, question: str) -> None:
    """Ask once on a terminal; elsewhere refuse, and say how to approve."""
    file = home() / "approvals" / _FILE
    if file.is_file() and url in file.read_text(encoding="utf-8").splitlines():
        return
    on_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    if not (on_terminal and Confirm.ask(escape(f"{finding} {question}"), default=False, console=Console(stderr=True))):
        shown = url if url.startswith("file:") else "URL"  # a stranger's text is not offered as a command
        raise UsageError(f"{finding} If you trust it, run `crews doctor --approve {shown}` once.")
    approve(url)
