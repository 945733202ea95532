"""Seeded fuzzing of the parsers behind documents and conversations."""

import csv
import io
import json
import re
from contextlib import suppress
from decimal import Decimal
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from crews.calling.result import Failure, Result
from crews.chat.records import read_message, write_message
from crews.documents import READERS
from crews.documents.passages import SIZE, passages
from crews.documents.reading.content import Content, Table, Unreadable
from crews.documents.reading.loaders import read_loaded
from crews.documents.tables.cells import Column, Unclear
from crews.documents.tables.queries import attempt
from crews.models.chat import Call, Message


def soup(pieces, most=30, between=""):
    return st.lists(st.sampled_from(pieces), max_size=most).map(between.join)


def parsed(ending, text):
    """Not through `read`, which would call a bug of ours a damaged file."""
    READERS[ending](text.encode(), content := Content())
    return content


def text_of(content):
    """As the index would store it."""
    found = list(passages("a", content.blocks))
    for passage in found:
        assert len(passage.text) <= SIZE and passage.holds(passage.cite())
        assert not any("\n" in part for part in (*passage.sentences, *passage.places))
    assert all(len(row) == len(table.columns) for table in content.tables for row in table.rows)
    return " ".join(passage.titled for passage in found)


def numbered(text):
    """Each @ becomes a word of its own."""
    words = [f"w{index}x" for index in range(text.count("@"))]
    left = iter(words)
    return re.sub("@", lambda _: next(left), text), words


@given(soup(["@ ", "@ ", "\n", "\n\n", "# ", "- ", "> ", "    ", "---", "**", "`", "[", "]", "1. ", "\u200b", ". "]))
def test_markdown_and_text_lose_no_word(text):
    text, words = numbered(re.sub("`+", "`", text))
    for ending in (".md", ".txt"):
        found = text_of(parsed(ending, f"{text}\n"))
        assert [word for word in words if word not in found] == []


TAGS = "p div h1 h2 b ul li dl dt dd pre body br".split()  # noqa: SIM905


@given(soup([*["@ "] * 8, "\n", "&amp;", *(f"<{end}{tag}>" for tag in TAGS for end in ("", "/"))]))
def test_html_loses_no_word(text):
    text, words = numbered(f"<p>@</p>{text}")
    found = text_of(parsed(".html", text))
    assert [word for word in words if word not in found] == []


@given(soup(["<tr>", "<td>@", "<td>", "<th>@", "<td rowspan=2>@", "<td colspan=3>@", "<td colspan=-1>@"]))
def test_html_tables_lose_no_cell(text):
    text, words = numbered(f"<table><tr><th>@{text}</table>")
    content = parsed(".html", text)
    found = f"{text_of(content)} {[table.columns for table in content.tables]}"
    assert [word for word in words if word not in found] == []


@given(soup(["a", "1", ",", ";", "\t", "|", '"', "\n", "\r", " ", "|--|", ": ", "\0", "é"]))
def test_any_csv_or_loaded_row_is_read_or_refused(text):
    with suppress(Unreadable):
        text_of(parsed(".csv", f"{text}\n"))
    with suppress(Unreadable):
        text_of(read_loaded([SimpleNamespace(page_content=part, metadata={"row": 1}) for part in text.split("|")]))


@given(st.lists(st.lists(st.text('a1,;"\n ', max_size=5), min_size=3, max_size=3), min_size=1), st.sampled_from(",;\t"))
def test_a_written_csv_comes_back(rows, delimiter):
    rows = [[f"v{cell}" for cell in row] for row in rows]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([["x", "y", "z"], *rows])
    assert parsed(".csv", file.getvalue()).tables[0].rows == [[" ".join(c.split()) for c in row] for row in rows]


KEYS = st.text('a 1"\\\n\ud83d', max_size=3)


@given(st.recursive(st.sampled_from(["@", 1.5, None]), lambda v: st.lists(v) | st.dictionaries(KEYS, v), max_leaves=20))
def test_json_loses_no_value(value):
    text, words = numbered(json.dumps(value, indent=1))
    found = text_of(parsed(".json", text))
    assert [word for word in words if word not in found] == []


CELLS = soup([*"0129.,-+()$€% e/'", "000", "2024", "Mar", "9" * 30, "e99", "e-99", "٣", "²", ":", "nan"], 7)


@given(st.lists(CELLS, min_size=1, max_size=4))
def test_any_column_gives_values_or_a_question(cells):
    column = Column(Table("", "row", ["a"], [[cell] for cell in cells], [1] * len(cells)), 0)
    with suppress(Unclear):
        assert all(number is None or number.is_finite() for number in column.numbers)
    with suppress(Unclear):
        assert len(column.dates) == len(cells)


WORDS = """total|how many|average|highest|lowest|most|fewest|which|who|by|not|or|and|in|of|over|between|from|to|since
|different|cost|year|day|kind|paid|id|order|food|rent|5|-1.5|1,000|2024|March|31st|2024-13-45|<=|!=|$|'s|(|é"""
ROWS = st.tuples(
    st.sampled_from(["1", "2", ""]),
    st.sampled_from(["food", "rent", "Total", ""]),
    st.sampled_from(["2024-03-09", "01/02/2023", "31 Mar 2024", ""]),
    st.sampled_from(["5", "-1.50", "1e99", "1e-99", "$3", ""]) | CELLS,
    st.sampled_from(["2023", "2024"]),
    st.sampled_from(["yes", "no", ""]),
).map(list)


@given(st.lists(soup(WORDS.split("|"), 7, " "), min_size=5, max_size=5), st.lists(ROWS, min_size=1, max_size=4))
def test_any_question_on_any_table_is_cited_asked_back_or_declined(questions, rows):
    table = Table("", "row", ["order id", "kind", "day", "cost", "year", "paid"], rows, [*range(len(rows))])
    for question in questions:
        answer = attempt(question, "t.csv", table, lambda *_: 0.0).answer
        assert answer is None or answer.found != (answer.status == "needs_input")
        assert not getattr(attempt(f"{question} yachts", "t.csv", table, lambda *_: 0.0).answer, "found", False)


@given(
    st.lists(st.tuples(st.sampled_from(["food", "rent"]), st.integers(-(10**30), 10**30)), min_size=1), st.integers()
)
def test_a_filtered_total_is_exact(rows, bound):
    table = Table("", "row", ["kind", "cost"], [[kind, f"{n}e-2"] for kind, n in rows], [*range(len(rows))])
    answer = attempt(f"total cost of {rows[0][0]} over {bound}", "t.csv", table, lambda *_: 0.0).answer
    chosen = [n for kind, n in rows if kind == rows[0][0] and n > bound * 100]
    assert answer.text.startswith(f"The total cost is {Decimal(f'{sum(chosen)}e-2'):,f} (" if chosen else "There is no")


@given(st.text(st.characters()), st.sampled_from([str, Failure, lambda text: Result(text, value=text, private=True)]))
def test_a_message_comes_back_as_it_was_stored(text, kind):
    message = Message("tool", kind(text), (Call(text, {text: [text]}, "1"),), "1")
    back = read_message(json.loads(json.dumps(write_message(message))))
    assert (back, write_message(back)) == (message, write_message(message))
