"""Runs as a conversation. Only those that are still going are drawn again and again."""

from collections.abc import Sequence

import streamlit as st

from crews.web import charts, text
from crews.web.runs import RUNS, Run

_BUSY_SECONDS, _IDLE_SECONDS = 0.25, 2.0  # between looks; the idle one notices what another tab starts


class Timeline:
    """Make it before reading what a run may change: the view is drawn anew if one has begun or ended since."""

    def __init__(self, place: str) -> None:
        self._place = place
        self.runs = RUNS.at(place)
        self.active = [run for run in self.runs if run.is_active]

    def show(self, runs: Sequence[Run] | None = None) -> None:
        """`runs` stand in for those of the place, where some come from the disk."""
        ended = [run for run in (self.runs if runs is None else runs) if run not in self.active]
        for run in ended:
            _draw(run, is_open=run is ended[-1] and not self.active)

        @st.fragment(run_every=_BUSY_SECONDS if self.active else _IDLE_SECONDS)
        def live() -> None:
            if vars(Timeline(self._place)) != vars(self):
                st.rerun()
            for run in self.active:
                _draw(run, is_open=True)

        live()


def _draw(run: Run, is_open: bool) -> None:
    with st.container(gap="xsmall"):
        text.show("question", run.question)
        text.show("work", run, is_open)
        text.show("answer", run)
        if not run.is_active:
            charts.show(run)
            text.show("cost", run)
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            text.show("cost", run)
            key, is_stopping = f"stop-{run.number}", run.stop.is_set()
            st.button("Stop", key, icon=":material/stop_circle:", disabled=is_stopping, on_click=RUNS.stop, args=(run,))
