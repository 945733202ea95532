"""The page's three views, and the frame around them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from crews.errors import CrewsError
from crews.web import text
from crews.web.views import benchmarks, crews, documents

_VIEWS = {
    "Crews": (crews.show, ":material/forum:"),
    "Documents": (documents.show, ":material/description:"),
    "Benchmarks": (benchmarks.show, ":material/bar_chart:"),
}


def show() -> None:
    # A file of ours: Streamlit would fetch a named icon from the web.
    st.set_page_config("local-crews", str(text.LOOK / "icon.svg"))
    st.logo(str(text.LOOK / "logo.svg"), icon_image=str(text.LOOK / "icon.svg"), size="large")
    st.html(text.LOOK / "page.css")
    pages = [
        st.Page(partial(_explained, view), title=title, icon=icon, url_path=title.lower())
        for title, (view, icon) in _VIEWS.items()
    ]
    st.navigation(pages, position="top").run()


def _explained(view: Callable[[], None]) -> None:
    try:
        view()
    except (CrewsError, OSError) as error:
        text.show("problem", str(error))
