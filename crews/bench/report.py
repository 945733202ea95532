"""Runs as one HTML page that loads nothing, or as one chart."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from crews.bench.charts import bar_chart
from crews.bench.files import write_text
from crews.bench.runs import Run, labels
from crews.bench.summary import side_by_side, summarise
from crews.bench.text import LEGEND, failed
from crews.errors import UsageError

_HEADLINE = ("Task success", "Right calls", "Right to hold back")


def write_report(runs: Sequence[Run], path: Path, chart: str) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".svg"):
        raise UsageError(f"{path} must end in .html for the page, or in .svg for one chart.")
    names, table = labels(runs), side_by_side([summarise(run.records) for run in runs])
    measures = table["Share of cases"]
    data = {
        "headline": ("Overall", {name: row for name, row in measures.items() if name in _HEADLINE}),
        "kinds": ("Task success by kind of request", table["Success by kind"]),
        "tools": ("Task success by number of tools loaded", table.get("Success by tools loaded", {})),
        "faults": ("Faults (lower is better)", {n: row for n, row in measures.items() if n not in _HEADLINE}),
    }
    charts = {key: bar_chart(title, names, rows) for key, (title, rows) in data.items() if rows}
    if path.suffix.lower() == ".svg":
        if chart not in charts:
            raise UsageError(f"These runs have no figures for the chart {chart!r}. Choose another --chart.")
        write_text(path, charts[chart])
        return
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    page = jinja2.Template(source, autoescape=True, trim_blocks=True).render(
        names=names,
        runs=runs,
        table=table,
        legend=LEGEND,
        charts=charts.values(),
        failures=[failed(run.records) for run in runs],
        facts=dict.fromkeys(key for run in runs for key in run.setup),
    )
    write_text(path, page)
