"""Choosing a crew: a ready one to talk with, or one of the workspace's files to run."""

from pathlib import Path

import streamlit as st

from crews.config.crew_files import ready_names
from crews.web import choices
from crews.web.views import conversation, crew_file

_NOT_CREWS = ("tools", "tasks")  # tasks.yaml belongs to agents.yaml


def show() -> None:
    files = sorted(path.as_posix() for path in Path("config").glob("*.y*ml") if path.stem not in _NOT_CREWS)
    names = [*ready_names(), *files]
    crew = choices.chosen("crew", "assistant", names)
    st.sidebar.selectbox("Crew", names, key="crew", persist_state="session", on_change=conversation.go_to)
    model = choices.model()
    if crew in files:
        crew_file.show(Path(crew), model)
    else:
        conversation.show(crew, model)
