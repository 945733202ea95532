"""Daily closing prices from Yahoo Finance, through yfinance."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import requests
from tenacity import Retrying, retry_if_not_exception_type, stop_after_attempt, stop_after_delay, wait_exponential

from crews.config.approval import is_loopback
from crews.config.folders import private_folder
from crews.config.settings import load_settings
from crews.errors import ToolError
from crews.tools._regions import fold
from crews.tools._service import Service
from crews.tools._text import one_line

SECONDS = 30.0  # with the retries
PAUSE = 1.0  # before the first retry; it then doubles
_ATTEMPTS = 3
_TIMEOUT = 8
_SYMBOL = re.compile(r"\^?[A-Z0-9]{1,6}(?:[.=-][A-Z]{1,4}){0,2}")


@dataclass(frozen=True)
class Prices:
    symbol: str
    name: str
    currency: str  # may be a subunit, such as GBp
    closes: dict[date, float]


class _Redirected(requests.Session):
    """Sends to one server all that yfinance would send to Yahoo's several hosts."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self._base, self.trust_env = base.rstrip("/"), not is_loopback(base)

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        options["allow_redirects"] = False
        return super().request(method, self._base + urlsplit(url).path, *args, **options)


def prices(name: str, start: date, end: date) -> Prices:
    """`name` is a symbol or a company. A fault that may pass is tried again."""
    import yfinance

    _keep_caches_in(str(private_folder("yfinance")))
    yfinance.config.debug.hide_exceptions = False  # or an outage would look like an unknown symbol
    url = load_settings().yahoo_url
    session = _Redirected(url) if url else None
    service = Service("Yahoo Finance", "the setting yahoo_url", SECONDS)
    retrying = Retrying(
        retry=retry_if_not_exception_type(ToolError),
        stop=stop_after_attempt(_ATTEMPTS) | stop_after_delay(SECONDS),
        wait=wait_exponential(multiplier=PAUSE),
        reraise=True,
    )
    try:
        return service.in_time(lambda: retrying(_look_up, name, start, end, session))
    except yfinance.exceptions.YFRateLimitError:
        raise ToolError(service.refusal(429)) from None
    except (yfinance.exceptions.YFException, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ToolError(service.refusal(503)) from error  # yfinance trips in all these ways over a broken reply
    except OSError as error:
        raise ToolError("Yahoo Finance could not be reached. Check the connection.") from error


@cache
def _keep_caches_in(folder: str) -> None:
    import yfinance

    yfinance.set_tz_cache_location(folder)  # the cookies' too


def _look_up(name: str, start: date, end: date, session: requests.Session | None) -> Prices:
    import yfinance

    yfinance.data.YfData.cache_get.cache_clear()  # it remembers error replies too, which would defeat a retry
    is_symbol = bool(_SYMBOL.fullmatch(name))
    if is_symbol and (found := _history(name, start, end, session)):
        return found
    search = yfinance.Search(name, news_count=0, lists_count=0, session=session, timeout=_TIMEOUT)
    for quote in search.quotes:
        # TESLA may be a company's name, but a mistyped symbol must not become some other stock.
        is_meant = not is_symbol or fold(name) in fold(f"{quote.get('shortname')} {quote.get('longname')}").split()
        if is_meant and (found := _history(quote["symbol"], start, end, session)):
            return found
    raise ToolError("Yahoo Finance has no prices under that name for that period. Check the symbol.")


def _history(symbol: str, start: date, end: date, session: requests.Session | None) -> Prices | None:
    import yfinance

    ticker = yfinance.Ticker(symbol, session=session)
    try:
        # Not adjusted for dividends, so that each price is the one that was quoted.
        frame = ticker.history(start=str(start), end=str(end + timedelta(1)), auto_adjust=False, timeout=_TIMEOUT)
    except yfinance.exceptions.YFTickerMissingError:
        return None
    about = ticker.get_history_metadata()
    closes = {moment.date(): float(close) for moment, close in frame["Close"].dropna().items()}
    name, currency = about.get("longName") or about.get("shortName") or "", about.get("currency") or ""
    return Prices(one_line(symbol)[:20], one_line(name)[:60], one_line(currency)[:5], closes) if closes else None
