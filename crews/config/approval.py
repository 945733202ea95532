"""A folder that someone else wrote must not choose where the user's text goes."""

import ipaddress
import sys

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


def require_approval(setting: str, url: str) -> None:
    """Ask once on a terminal; elsewhere refuse, and say how to approve."""
    file = home() / "approvals" / _FILE
    if is_loopback(url) or (file.is_file() and url in file.read_text(encoding="utf-8").splitlines()):
        return
    finding = f"This folder's config/crews.toml or .env sets {setting} to {url!r}, which is not this machine."
    on_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    question = escape(f"{finding} Send requests there?")
    if not (on_terminal and Confirm.ask(question, default=False, console=Console(stderr=True))):
        raise UsageError(f"{finding} If you trust it, run `crews doctor --approve URL` once.")
    approve(url)
