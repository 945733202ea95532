"""What a tab has chosen. It is kept in the address too, so that a reload comes back to the same place."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from crews.config.settings import load_settings
from crews.models.loading import to_download
from crews.models.memory import gigabytes
from crews.models.store.listing import rows
from crews.web import text, work
from crews.web.runs import RUNS
from crews.web.timeline import Timeline


def chosen(name: str, default: str = "", among: Collection[str] | None = None) -> str:
    """Any site can link to the page, so only a value `among` those on offer counts."""
    value = str(st.session_state.get(name, st.query_params.get(name, default)))
    value = value if among is None or value in among else default
    st.session_state[name] = value
    if st.query_params.get(name, default) != value:
        st.query_params[name] = value
    return value


def model() -> str:
    """The name as --model takes it. Empty means the one that a command would use."""
    settings = load_settings()
    default = settings.model or ""
    names = {default: default or "Automatic"} | ({} if settings.base_url else _models(settings.context_size))
    name = chosen("model", default, None if settings.base_url else names)
    st.sidebar.selectbox(
        "Model",
        names | ({} if name in names else {name: name}),
        format_func=lambda each: names.get(each, each),
        key="model",
        persist_state="session",
        accept_new_options=bool(settings.base_url),
    )
    if settings.base_url:
        with st.sidebar:
            text.show("aside", f"On {settings.base_url}. Type a name to use another of its models.")
    return name


def is_ready(name: str) -> bool:
    """Whether the model can answer with no download. If not, offer that."""
    timeline = Timeline(place := f"download {name}")
    missing = to_download(load_settings(model=name or None))
    if not missing:
        return True
    timeline.show(timeline.runs[-1:])
    if not timeline.active:
        with st.container(border=True):
            text.show("missing", missing.name, gigabytes(missing.size) if missing.size else "")
            job = (place, f"Download {missing.name}", partial(work.download, name))
            st.button("Download", type="primary", icon=":material/download:", on_click=RUNS.start, args=job)
    return False


def _models(context_size: int) -> dict[str, str]:
    """Language models, which alone have a figure for memory. Those on disk come first."""
    listed = sorted((row for row in rows(context_size) if row.memory), key=lambda row: row.state == "not pulled")
    return {row.name: row.name + " (not on disk)" * (row.state == "not pulled") for row in listed}
