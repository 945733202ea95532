"""Talking with a ready crew. The conversations are those of `crews chat`."""

from functools import partial

import streamlit as st

from crews import chat
from crews.chat.store import Stored
from crews.config.crew_files import ready_crew, ready_names
from crews.web import choices, text, work
from crews.web.runs import RUNS, Run
from crews.web.timeline import Timeline

_TURNS_SHOWN, _LISTED = 20, 12  # until more are asked for


def go_to(name: str = "", crew: str = "") -> None:
    """With no name, to a new conversation."""
    st.session_state["conversation"] = name
    st.session_state["crew"] = crew or st.session_state["crew"]


def show(crew: str, model: str) -> None:
    name = choices.chosen("conversation")
    timeline = Timeline(_place(name))
    with st.sidebar:  # first, so that a damaged conversation can still be deleted
        _list(name, crew, timeline.active)
    runs = _runs(name, timeline) if name else []
    if not runs:
        text.show("welcome", "What would you like to know?", "The crews call real tools, and show you every call.")
    is_ready = choices.is_ready(model)
    if not runs and is_ready:
        _samples(model)
    if name:
        is_whole = len(runs) <= _TURNS_SHOWN or st.toggle("Show earlier turns")
        timeline.show(runs if is_whole else runs[-_TURNS_SHOWN:])
    is_asked = bool(runs) and runs[-1].status == "needs_input"
    st.chat_input(
        "Reply to the crew's question" if is_asked else f"Ask the {crew} crew",
        key="question",
        disabled=not is_ready,
        on_submit=lambda: _ask(st.session_state["question"], crew, model),
    )


def _place(name: str) -> str:
    return f"conversation {name}"


def _ask(question: str, crew: str, model: str) -> None:
    name = st.session_state["conversation"] or chat.Conversation().name
    go_to(name, crew)
    RUNS.start(_place(name), question, partial(work.converse, name, crew, model))


def _runs(name: str, timeline: Timeline) -> list[Run]:
    """The stored turns, each as its run if we still have that, and then the runs that are not stored."""
    turns, own = Stored(name).turns(), timeline.runs
    shown = [next((run for run in own if run.covers(turn.time)), None) or Run.of_turn(turn) for turn in turns]
    # One that failed before it was stored is shown until the next question.
    rest = timeline.active + [run for run in own[-1:] if run.status in ("failed", "stopped")]
    return shown + [run for run in rest if run not in shown]


def _samples(model: str) -> None:
    with st.container(key="samples", gap="xsmall"):
        for crew in ready_names():
            sample = ready_crew(crew).sample
            words = f"**{crew}** {text.label(sample)}"
            st.button(words, key=f"sample-{crew}", width="stretch", on_click=_ask, args=(sample, crew, model))


def _list(current: str, crew: str, active: list[Run]) -> None:
    st.button("New conversation", icon=":material/add:", width="stretch", on_click=go_to)
    stored = chat.conversations()
    if active and not any(each.name == current and each.turns for each in stored):  # it is about to be stored
        others = (each for each in stored if each.name != current)
        stored = [chat.Listed(current, crew, 0, 0.0, active[0].question), *others]
    with st.container(key="conversations", gap=None):
        for each in stored if st.session_state.get("list_all") else stored[:_LISTED]:
            st.button(
                text.label(each.opening or each.name),
                key=f"open-{each.name}",
                type="secondary" if each.name == current else "tertiary",
                width="stretch",
                on_click=go_to,
                args=(each.name, each.crew),
            )
    if len(stored) > _LISTED:
        st.toggle(f"Show all {len(stored)}", key="list_all")
    if any(each.name == current for each in stored):
        _erasing(current, is_busy=bool(active))


def _erasing(name: str, is_busy: bool) -> None:
    with st.popover("Clear or delete", icon=":material/delete:", type="tertiary", disabled=is_busy):
        text.show("aside", f"Conversation {name}. This cannot be undone.")
        if st.button("Clear its turns", width="stretch"):
            Stored(name).clear()
        elif st.button("Delete it", width="stretch"):
            chat.delete(name)
            st.session_state["conversation"] = ""
        else:
            return
    RUNS.forget(_place(name))
    st.rerun()
