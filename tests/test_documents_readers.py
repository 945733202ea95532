import json
from datetime import datetime

import docx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.documents.passages import SIZE, passages
from crews.documents.reading import files
from crews.documents.reading.content import Block, Content, Unreadable
from crews.documents.reading.files import read
from tests.document_parts import pdf, saved


def placed(path):
    return {
        s: (p.heading, at) for p in passages("", read(path).blocks) for s, at in zip(p.sentences, p.places, strict=True)
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_gives_each_sentence_its_line_however_it_was_saved(encoding, newline):
    text = "wifi: café\nshed code: 7741\n\n\n"
    text += "The boiler, which stands in the cellar, was seen by Dr. Hale\non 9 March. It works."
    assert placed(saved("a.txt", text.replace("\n", newline).encode(encoding))) == {
        "wifi: café": ("", "line 1"),
        "shed code: 7741": ("", "line 2"),
        "The boiler, which stands in the cellar, was seen by Dr. Hale on 9 March.": ("", "line 5"),
        "It works.": ("", "line 6"),
    }


def test_markdown_keeps_headings_code_tables_and_a_heading_with_nothing_under_it():
    text = "# Car\n\n- **Red** paint\n\n```\n# no heading\n```\n\n| a | b |\n|--|--|\n| 1 | 2 |\n\n# Sold in May\n"
    assert placed(saved("a.md", text)) == {
        "Red paint": ("Car", "line 3"),
        "# no heading": ("Car", "line 6"),
        "a: 1; b: 2": ("Car", "line 11"),
        "Sold in May": ("", "line 13"),
    }


def test_html_drops_menus_and_scripts_and_names_what_a_definition_defines():
    text = """<body><nav>Home</nav><script>x()</script>\n<h1>Flat</h1>Rent is <b>950</b>.
    <dl><dt>PIN</dt>\n<dd><p>Ask &amp; wait.</p></dd></dl><table><tr><th>a</th></tr>\n<tr><td>1</td></tr></table>"""
    assert placed(saved("a.html", text)) == {
        "Rent is 950.": ("Flat", "line 2"),
        "Ask & wait.": ("Flat: PIN", "line 4"),
        "a: 1": ("Flat", "line 5"),
    }


def test_a_pdf_is_cited_by_page_and_its_scanned_pages_are_named():
    path = saved("a.pdf", pdf("Cover.", "", "The rent is 950."))
    assert placed(path)["The rent is 950."] == ("", "page 3")
    assert "page 2" in read(path).notice


def test_docx_has_paragraphs_and_tables():
    document = docx.Document()
    document.add_heading("Lease")
    document.add_paragraph("It ends in May.")
    for cell, text in zip(document.add_table(2, 2)._cells, ["item", "cost", "key", "5"], strict=True):
        cell.text = text
    document.save("a.docx")
    assert placed(saved("b.docx", open("a.docx", "rb").read())) == {  # noqa: PTH123, SIM115
        "It ends in May.": ("Lease", "paragraph 2"),
        "item: key; cost: 5": ("Lease", "table 1, row 2"),
    }


def test_xlsx_has_every_sheet_and_shows_a_formula_with_no_result(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Costs")
    for row in (["Report"], [], ["day", "cost"], [datetime(2024, 3, 9), 0.1 + 0.2], [None, "=B4*2"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert placed(tmp_path / "a.xlsx") == {
        "Report": ("Costs", "Costs, row 1"),
        "day: 2024-03-09; cost: 0.3": ("Costs", "Costs, row 4"),
        "cost: =B4*2": ("Costs", "Costs, row 5"),
    }


@pytest.mark.parametrize("mark", ",;\t|")
def test_a_csv_may_have_a_title_empty_rows_and_any_delimiter(mark):
    text = f'Costs, 2024\n\nitem{mark}cost{mark}note\nkey{mark}5{mark}"a, b"\n{mark}{mark}\nmat{mark}7{mark}\n'
    (table,) = read(saved("a.csv", text)).tables
    assert (table.columns, table.rows, table.numbers) == (
        ["item", "cost", "note"],
        [["key", "5", "a, b"], ["mat", "7", ""]],
        [4, 6],
    )


def test_json_is_cited_by_line_and_its_records_are_a_table():
    text = '{\n"car": {"top_speed": 1.50},\n"trips": [\n{"km": 5, "to": {"city": "Riga"}},\n{"km": 7}],\n"x": "a: b"}'
    assert placed(saved("a.json", text)) == {
        "car top speed: 1.50": ("", "line 2"),
        "km: 5; to city: Riga": ("trips", "line 4"),
        "km: 7": ("trips", "line 5"),
        "x: a: b": ("", "line 6"),
    }


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.pdf", pdf(""), "scan"),
        ("a.pdf", pdf("Secret.", encrypted=True), "encrypted"),
        ("a.pdf", b"hello", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0 and so on", "encrypted"),
        ("a.xlsx", b"PK", "damaged"),
        ("a.json", b"{", "damaged"),
        ("a.txt", b" \n", "no text"),
        ("a.html", b"<script>x()</script>", "no text"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.png", b"x", "not one of"),
        ("a.md", b"", "empty"),
        ("a.txt", "\u200b".encode(), "no text"),
        ("a.csv", b'item,cost\nkey,5\n"mat,7\npen,9', "row 3 has an unclosed quote"),
        ("a.md", b">" * 500 + b" deep", "nested"),
        ("a.html", b"<p>a</p>" + b"<b>" * 5000 + b"deep", "nested"),
        ("a.json", b"[" * 100_000 + b"]" * 100_000, "nested"),
        ("a.csv", b"h" * 100_000 + b",b\n" + b"1,2\n" * 300, "20,000,000 characters"),
        ("a.csv", b"c," * 5000 + b"\n" + b"1\n" * 5000, "20,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, data, reason):
    with pytest.raises(Unreadable, match=reason):
        read(saved(name, data))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "".join("  " * level + "- item\n" for level in range(12)) + "\nkept"),
        ("a.md", "---\n" + "key: value\n" * 30 + "last: kept\n---\n\nText."),
        ("a.html", "<p>Text.</p><dl><dt>kept</dt><dd></dd></dl>"),
        ("a.html", "<dl><dt>" + "long " * 50 + "kept</dt><dd>Text.</dd></dl>"),
        ("a.html", "<table><caption>kept</caption><tr><th>a<tr><td>1</table>"),
        ("a.html", "<html><body><p>Text.</p></body></html><p>kept</p>"),
        ("a.json", '{"a": "kept", "a": "again"}'),
        ("a.json", '[{"a b": "kept", "a": {"b": 1}}, {"c": 2}]'),
        ("a.csv", "kept\nkept"),
    ],
    ids=lambda value: value[:20],
)
def test_no_text_is_silently_dropped(name, text):
    assert any("kept" in sentence for sentence in placed(saved(name, text)))


def test_merged_cells_keep_their_columns_and_count_once():
    text = """<table><tr><th>region<th>item<th>cost<tr><td rowspan=2>North<td>key<td rowspan=2>5
    <tr><td>mat<tr><td colspan=2>West<td>7</table>"""
    assert read(saved("a.html", text)).tables[0].rows == [
        ["North", "key", "5"],
        ["North", "mat", ""],
        ["West", "", "7"],
    ]


def test_a_row_that_spills_over_is_named():
    assert "row 3 has more cells" in read(saved("a.csv", "item,cost\nkey,5\ndesk,1,200\nmat,7")).notice


def test_a_huge_file_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 3)
    with pytest.raises(Unreadable, match="Split it"):
        read(saved("a.txt", "four"))


@given(st.lists(st.text('ab A.!?:-1\n"。', max_size=60), max_size=8), st.integers(1, 30))
def test_passages_lose_no_character_and_keep_to_their_size(texts, times):
    found = list(passages("", [Block(text * times, "line", 1) for text in texts]))
    assert "".join("".join(p.text for p in found).split()) == "".join("".join(t * times for t in texts).split())
    assert all(len(passage.text) <= SIZE for passage in found)


@given(st.dictionaries(st.text('k"\\:', max_size=4), st.text('v"\\:{\n', max_size=5), min_size=1))
def test_each_json_value_is_on_its_own_line(pairs):
    content = Content()
    files.READERS[".json"](json.dumps({k: f"v{v}" for k, v in pairs.items()}, indent=1).encode(), content)
    assert [block.number for block in content.blocks] == list(range(2, len(pairs) + 2))
