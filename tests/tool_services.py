"""Strict stand-ins on loopback for Wikipedia, Wolfram|Alpha, Yahoo Finance and an images endpoint.

    with ToolServices() as services:      # services.env holds the CREWS_* variables
        services.articles["Riga"] = "Riga is the capital of Latvia."
        services.fail("/v8/finance/chart/TSLA", 503, times=2)

All texts and prices are made up. `python -m tests.tool_services PORT` serves until it is interrupted.
"""

import base64
import io
import math
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from PIL import Image

from tests.loopback import Service

APP_ID, IMAGES_KEY = "DEMO-4PP1D", "sk-pictures"
STOCKS = {
    "TSLA": ("Tesla, Inc.", "USD", 250),
    "AAPL": ("Apple Inc.", "USD", 190),
    "MSFT": ("Microsoft Corporation", "USD", 410),
    "NVDA": ("NVIDIA Corporation", "USD", 130),
    "AMZN": ("Amazon.com, Inc.", "USD", 180),
    "GM": ("General Motors Company", "USD", 45),
    "KO": ("The Coca-Cola Company", "USD", 62),
    "BP.L": ("BP p.l.c.", "GBp", 420),
}
_EXCHANGE = ZoneInfo("America/New_York")
_NO_SYMBOL = {"code": "Not Found", "description": "No data found, symbol may be delisted"}


class Request(NamedTuple):
    path: str
    query: dict  # or the JSON body
    headers: dict


def close(symbol, day):
    number, base = day.toordinal(), STOCKS[symbol][2]
    return round(base * (1 + 0.1 * math.sin(number / 23 + base) + 0.015 * math.sin(number * 1.3)), 2)


def png():
    Image.new("RGB", (8, 8), "teal").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


class ToolServices(Service):
    def __init__(self, port=0):
        super().__init__(port)
        self.requests, self._faults = [], {}
        # In order of rank. None is a disambiguation page.
        self.articles = {
            "Marie Curie": "Marie Curie (7 November 1867 – 4 July 1934) was a Polish and French physicist.",
            "Mercury": None,
            "Mercury (planet)": "Mercury is the first planet from the Sun.",
            "Mercury (element)": "Mercury is a chemical element.",
        }
        self.answers = {"10 miles in km": "16.09 kilometers"}
        self.env = {
            "CREWS_WIKIPEDIA_URL": f"{self.url}/w/api.php",
            "CREWS_WOLFRAM_URL": f"{self.url}/v1/result",
            "CREWS_WOLFRAM_APP_ID": APP_ID,
            "CREWS_YAHOO_URL": self.url,
            "CREWS_IMAGES_URL": f"{self.url}/v1/images/generations",
            "CREWS_IMAGES_API_KEY": IMAGES_KEY,
        }

    def fail(self, path, status, body="<html>Sorry</html>", times=10**6):
        """Answer the next requests under a path with this. The status "stall" never answers."""
        self._faults[path] = [status, body, times]

    def answer(self, path, query, headers):
        self.requests.append(request := Request(path, query, headers))
        for start, fault in self._faults.items():
            if path.startswith(start) and fault[2] > 0:
                fault[2] -= 1
                return self.stall() if fault[0] == "stall" else fault[:2]
        if request.path.startswith("/v8/finance/chart/"):
            return self._chart(request)
        routes = {
            "/w/api.php": self._wikipedia,
            "/v1/result": self._wolfram,
            "/v1/images/generations": self._image,
            "/v1/finance/search": self._search,
            "/v1/test/getcrumb": lambda _: (200, "crumb"),
            "/v7/finance/quote": lambda _: (200, {"quoteResponse": {"result": [], "error": None}}),
        }
        return routes.get(request.path, lambda _: (404, "<html>Not Found</html>"))(request)

    def _wikipedia(self, request):
        if request.headers.get("User-Agent", "python-").startswith("python-"):
            return 403, "Please set a user-agent."
        needed = {"action": "query", "generator": "search", "format": "json", "formatversion": "2", "explaintext": "1"}
        if not needed.items() <= request.query.items() or not {"exintro", "gsrsearch"} <= request.query.keys():
            return 200, {"error": {"code": "badvalue", "info": "Unrecognized value."}}
        asked = request.query["gsrsearch"].lower()
        titles = [title for title in self.articles if title.lower().partition(" (")[0] in asked]
        pages = [
            {"title": title, "index": index, "extract": self.articles[title] or f"{title} may refer to:"}
            | ({} if self.articles[title] else {"pageprops": {"disambiguation": ""}})
            for index, title in enumerate(titles[: int(request.query["gsrlimit"])], 1)
        ]
        return 200, {"batchcomplete": True} | ({"query": {"pages": pages[::-1]}} if pages else {})

    def _wolfram(self, request):
        if request.query.get("appid") != APP_ID:
            return 403, "Error 1: Invalid appid"
        if "i" not in request.query:
            return 400, "No input."
        known = self.answers.get(request.query["i"])
        return (200, known) if known else (501, "Wolfram|Alpha did not understand your input")

    def _image(self, request):
        if request.headers.get("Authorization") != f"Bearer {IMAGES_KEY}":
            return 401, {"error": {"message": "Incorrect API key provided."}}
        always_inline = request.query.get("model", "").startswith("gpt-image")
        if "prompt" not in request.query or (always_inline and "response_format" in request.query):
            return 400, {"error": {"message": "Unknown or missing parameter."}}
        if always_inline or request.query.get("response_format") == "b64_json":
            return 200, {"created": 1, "data": [{"b64_json": base64.b64encode(png()).decode()}]}
        return 200, {"created": 1, "data": [{"url": f"{self.url}/picture.png"}]}

    def _search(self, request):
        asked = request.query["q"].lower()
        found = [s for s, (name, *_) in STOCKS.items() if asked in name.lower() or s.lower().startswith(asked)]
        return 200, {"quotes": [{"symbol": s, "longname": STOCKS[s][0], "quoteType": "EQUITY"} for s in found]}

    def _chart(self, request):
        symbol, query = unquote(request.path.rpartition("/")[2]), request.query
        if symbol not in STOCKS:
            return 404, {"chart": {"result": None, "error": _NO_SYMBOL}}
        recent = (date.today() - timedelta(back) for back in range(4000, 0, -1))
        opens = {int(datetime.combine(d, time(9, 30), _EXCHANGE).timestamp()): d for d in recent if d.weekday() < 5}
        stamps = [stamp for stamp in opens if int(query.get("period1", 0)) <= stamp < int(query.get("period2", 2**40))]
        stamps = stamps[-1:] if query.get("range") == "1d" else stamps
        closes = [close(symbol, opens[stamp]) for stamp in stamps]
        session = {"timezone": "EST", "start": max(opens), "end": max(opens) + 23_400, "gmtoffset": -18_000}
        meta = {"symbol": symbol, "longName": STOCKS[symbol][0], "currency": STOCKS[symbol][1], "priceHint": 2}
        meta |= {"exchangeTimezoneName": _EXCHANGE.key, "instrumentType": "EQUITY", "validRanges": ["1d", "5d"]}
        meta["currentTradingPeriod"] = dict.fromkeys(("pre", "regular", "post"), session)
        quote = dict.fromkeys(("open", "high", "low", "close"), closes) | {"volume": [1000] * len(closes)}
        indicators = {"quote": [quote if closes else {}], "adjclose": [{"adjclose": [c * 0.9 for c in closes]}]}
        return 200, {
            "chart": {"result": [{"meta": meta, "timestamp": stamps, "indicators": indicators}], "error": None}
        }


if __name__ == "__main__":
    ToolServices.main()
