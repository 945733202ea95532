"""The timed questions, each with the crew that gets it, and the service that they reach instead of the internet."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from crews.bench.case_file import SUITE, read_cases
from crews.bench.cases import Case, ToolSpec

OWN = "own tools"
READY = ("weather", "summator", "assistant")
MANY_TOOLS = 30
_READING = {"weather_code": 2, "temperature_2m": 13.7, "apparent_temperature": 11.9, "relative_humidity_2m": 64}
_READING |= {"rain": 0, "showers": 0, "snowfall": 0, "wind_speed_10m": 6.2, "wind_direction_10m": 250}


@dataclass(frozen=True)
class Group:
    """Questions that share a crew, and so a prompt's prefix."""

    crew: str
    warm_ups: list[Case]
    cases: list[Case]


def groups(limit: int | None = None) -> dict[str, Group]:
    """`limit` is the most questions for each crew."""
    cases = read_cases(Path(__file__).with_name("questions.yaml"))
    own = tuple(tool for tool in cases[0].tools if not tool.source)
    lists = {crew: [case for case in cases if case.calls[0].tool == crew] for crew in READY[:2]}
    # The assistant gets every third question of the other two, and both their warm-ups.
    split = {crew: (each[:1], [case for n, case in enumerate(each) if n % 3]) for crew, each in lists.items()}
    split["assistant"] = (
        [each[0] for each in lists.values()],
        [case for each in lists.values() for case in each[3::3]],
    )
    warm_up, *rest = (case for case in cases if case.calls[0].tool not in READY)
    split[OWN] = ([warm_up], rest)
    found = {}
    for crew, halves in split.items():
        tools = own if crew == OWN else _tools_of(crew)
        warm_ups, chosen = ([replace(case, tools=tools) for case in half] for half in halves)
        found[crew] = Group(crew, warm_ups, chosen[:limit])
    return found


def crowded(case: Case) -> Case:
    """The same question, with the suite's tools around its own."""
    others = [tool for tool in read_cases(SUITE)[0].tools if not tool.source][: MANY_TOOLS - len(case.tools)]
    return replace(case, tools=(*others[: len(others) // 2], *case.tools, *others[len(others) // 2 :]))


def _tools_of(crew: str) -> tuple[ToolSpec, ...]:
    """The card arm gets the tools that the ready crew has, and they really run."""
    return tuple(
        ToolSpec(
            tool.name,
            tool.description,
            tool.args_schema.model_json_schema(),
            source=f"crews.tools:{tool.name}",
            live=True,
        )
        for tool in import_module(f"crews.{crew}").build().agents[0].tools
    )


class _Weather(BaseHTTPRequestHandler):
    """Every place exists, and has the same weather."""

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        place = {"name": dict(parse_qsl(url.query)).get("name"), "feature_code": "PPLA", "population": 100_000}
        replies: dict[str, Any] = {"/search": {"results": [place]}, "/forecast": {"current": _READING}}
        body = json.dumps(replies.get(url.path, {}) | {"utc_offset_seconds": 0}).encode()
        self.send_response(200 if url.path in replies else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def offline() -> Iterator[None]:
    """Point every tool's service at this process, for it and for the commands that it starts."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Weather) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        paths = {"GEOCODING": "search", "FORECAST": "forecast", "WIKIPEDIA": "", "WOLFRAM": "", "YAHOO": ""}
        variables = {f"CREWS_{name}_URL": f"http://127.0.0.1:{server.server_port}/{to}" for name, to in paths.items()}
        variables |= {"CREWS_TOOLS_OFF": "generate_image,documents", "CREWS_RESIDENT_MINUTES": "0"}
        try:
            with patch.dict(os.environ, variables | {"CREWS_SERVER_PORTS": "none"}):
                yield
        finally:
            server.shutdown()
