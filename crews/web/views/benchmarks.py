"""Saved runs of `crews bench`, side by side."""

import tempfile
from functools import partial
from pathlib import Path

import streamlit as st

from crews.bench.report import write_report
from crews.bench.runs import Run, labels, read_run
from crews.bench.summary import side_by_side, summarise
from crews.bench.text import failed
from crews.config.folders import home
from crews.web import text

_MOST_RUNS = 4


def show() -> None:
    text.show("heading", "Benchmarks", "How often the calls and answers were right, with 95% intervals.")
    found = [*(home() / "bench").glob("*.jsonl"), *Path.cwd().glob("*.jsonl")]
    found.sort(key=lambda path: -path.stat().st_mtime)
    if not found:
        st.info("There are no saved runs yet. `crews bench` makes one, and runs in the working folder are listed too.")
        return
    paths = st.sidebar.multiselect("Runs", found, found[:1], lambda path: path.stem, max_selections=_MOST_RUNS)
    split = st.sidebar.segmented_control("Cases", ["all", "dev", "test"], default="all")
    runs = [read_run(path).only(split, (), ()) for path in paths]
    if not runs:
        st.info("Choose a run in the side bar, or several to compare.")
        return
    names = labels(runs)
    text.show("figures", names, side_by_side([summarise(run.records) for run in runs]))
    for name, run in zip(names, runs, strict=True):
        text.show("failures", name, failed(run.records), len(run.records), run.setup)
    st.sidebar.download_button(
        "Save the report", partial(_report, runs), "report.html", "text/html", icon=":material/download:"
    )


def _report(runs: list[Run]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write_report(runs, path := Path(folder, "report.html"), "")
        return path.read_bytes()
