"""Adding documents and asking them. The index is that of `crews docs`."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from crews.documents import READERS, Documents, Entry
from crews.web import choices, text, uploads, work
from crews.web.runs import RUNS
from crews.web.timeline import Timeline

_PLACE = "documents"
_LISTED = 30


def show() -> None:
    model, timeline = choices.model(), Timeline(_PLACE)
    entries = Documents().entries()
    readable = [entry.source for entry in entries if entry.passages]
    text.show("heading", "Documents", "Ask your own files. Each answer cites the passage that it rests on.")
    with st.sidebar if readable else st.container():
        _uploader()
    with st.sidebar:
        names = {source: PurePath(source).name for source in readable}
        within = st.selectbox(
            "Look in", names, None, names.__getitem__, placeholder="All documents", disabled=not names
        )
        quote = st.toggle("Quote only", help="Answer in the document's words, with no language model.")
        _list(entries)
    is_ready = quote or not readable or choices.is_ready(model)
    timeline.show()
    st.chat_input(
        "Ask your documents" if readable else "Add a document first",
        key="documents_question",
        disabled=not (readable and is_ready),
        on_submit=lambda: RUNS.start(
            _PLACE, st.session_state["documents_question"], partial(work.ask_documents, within, quote, model)
        ),
    )


def _uploader() -> None:
    key = f"upload-{st.session_state.setdefault('uploads', 0)}"

    def add() -> None:
        if files := [(file.name, file.getvalue()) for file in st.session_state[key]]:
            RUNS.start(_PLACE, f"Add {', '.join(name for name, _ in files)}", partial(work.add_documents, files))
            st.session_state["uploads"] += 1  # a new, empty uploader

    st.file_uploader("Add documents", list(READERS), accept_multiple_files=True, key=key, on_change=add)
    st.caption("For a folder, run `crews docs add FOLDER`.")


def _list(entries: list[Entry]) -> None:
    if len(entries) > _LISTED:
        words = st.text_input(f"Find among {len(entries):,} documents").casefold()
        entries = [entry for entry in entries if words in entry.source.casefold()]
    with st.container(key="documents", gap="xsmall"):
        for entry in entries[:_LISTED]:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                text.show("document", entry)
                if st.button("Remove", key=f"remove-{entry.source}", type="tertiary"):
                    uploads.remove(Documents(), entry.source)
                    st.rerun()
