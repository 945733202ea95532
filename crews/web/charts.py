"""The tables and pictures that a run's tools made."""

import re
from datetime import date
from pathlib import Path
from typing import Any

import streamlit as st

from crews.tools import pictures
from crews.tools.tables import Table
from crews.web import text
from crews.web.runs import Run

_LEAST_ROWS = 3
_MARKED = 40  # points, beyond which markers only clutter


def show(run: Run) -> None:
    """A table that is still in memory is drawn here, in the page's colours, in place of its saved picture."""
    drawn = {name: table for name, table in run.charts.items() if len(table.labels) >= _LEAST_ROWS}
    for name, table in drawn.items():
        text.show("chart_title", table.title, table.unit)
        st.vega_lite_chart(spec=_spec(table), height=220, key=f"chart-{run.number}-{name}")
    for call in run.calls:
        if not any(name in str(call.arguments) for name in drawn):
            for path in _pictures(call.result or ""):
                st.image(path)


def _pictures(result: str) -> list[Path]:
    """Only files in the pictures folder: a result cannot make the page show any other."""
    names = re.findall(r"[\w-]+\.(?:png|jpeg|webp)\b", result[-1000:])
    paths = (pictures.folder() / name for name in names)
    return [path for path in paths if str(path) in result and path.is_file()]


def _spec(table: Table) -> dict[str, Any]:
    is_dated = all(isinstance(label, date) for label in table.labels)
    is_numbered = all(isinstance(label, int | float) for label in table.labels)
    # With a time of day, the browser takes a date to be in its own zone, and so shows the same day.
    labels = [f"{label:%Y-%m-%dT%H:%M}" if is_dated else label if is_numbered else str(label) for label in table.labels]
    rows = [
        {"at": label, "line": name, "value": value}
        for name, column in table.columns.items()
        for label, value in zip(labels, column, strict=True)
    ]
    is_short = len(labels) <= _MARKED
    at = {"field": "at", "type": "temporal" if is_dated else "quantitative" if is_numbered else "ordinal"}
    days = {"format": "%-d %b", "values": labels, "labelOverlap": True, "labelSeparation": 12}
    return {
        "data": {"values": rows},
        "mark": {"type": "line", "point": is_short, "strokeWidth": 2},
        "encoding": {
            "x": at | {"title": None, "sort": None, "axis": days if is_dated and is_short else {}},
            "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"zero": False}},
            "color": {
                "field": "line",
                "legend": {"title": None, "orient": "right"} if len(table.columns) > 1 else None,
            },
            "tooltip": [at, {"field": "line"}, {"field": "value"}],
        },
    }
