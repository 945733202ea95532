"""Running one of the workspace's crew files, with its inputs."""

from functools import partial
from pathlib import Path

import streamlit as st

from crews.config.crew_files import own_crew
from crews.web import choices, text, work
from crews.web.runs import RUNS, Run
from crews.web.timeline import Timeline


def show(path: Path, model: str) -> None:
    file, timeline = own_crew(path), Timeline(place := f"file {path}")
    roles = ", ".join(agent.role.strip() for agent in file.crew.agents.values())
    text.show("heading", file.crew.name or path.stem, f"{path.as_posix()}: {roles}")
    is_ready = choices.is_ready(model)
    with st.container():
        timeline.show()
    if asking := next((run for run in timeline.runs[-1:] if run.status == "needs_input"), None):
        prompt = "Reply, and the crew starts again from its first task"
        st.chat_input(prompt, key="reply", on_submit=_reply, args=(path, asking, model))
    with st.form(place):
        inputs = {
            name: st.text_input(text.label(name), file.crew.inputs.get(name, ""), key=f"{place} {name}")
            for name in file.placeholders
        }
        is_sent = st.form_submit_button("Run", type="primary", icon=":material/play_arrow:", disabled=not is_ready)
    if is_sent and (empty := [name for name in inputs if not inputs[name].strip() and name not in file.crew.inputs]):
        text.show("problem", f"The crew needs a value for {' and '.join(empty)}.")
    elif is_sent:
        question = "\n".join(f"{name}: {value}" for name, value in inputs.items()) or f"Run {path.name}"
        RUNS.start(place, question, partial(work.run_file, path, inputs, (), model))
        st.rerun()


def _reply(path: Path, asking: Run, model: str) -> None:
    RUNS.start(asking.place, st.session_state["reply"], partial(work.resume_file, path, asking, model))
