"""Other people's text, shown as text. Streamlit reads most strings as Markdown, which can load an image."""

import json
import re
from pathlib import Path, PurePath
from typing import Any

import jinja2
import streamlit as st

from crews.database import whole_characters

LOOK = Path(__file__).with_name("look")


def show(part: str, *arguments: Any, **named: Any) -> None:
    """Show one of the macros in look/parts.html, which escape all that they are given."""
    html = str(getattr(_parts.get_template("parts.html").module, part)(*arguments, **named))
    if html.strip():
        st.html(whole_characters(html))  # half of a surrogate pair cannot be sent


def label(words: str, most: int = 120) -> str:
    """For a widget: a code span, in which Markdown means nothing. The style sheet gives it the usual font."""
    words = " ".join(words[:most].split())
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{fence} {words} {fence}"


def _plain(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


_parts = jinja2.Environment(
    loader=jinja2.FileSystemLoader(LOOK), autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
)
_parts.filters |= {
    "plain": _plain,
    "file_name": lambda source: PurePath(source).name,
    "as_title": lambda words: (bare := re.sub("^an? ", "", words))[:1].upper() + bare[1:],
}
