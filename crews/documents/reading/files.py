"""One reader for each kind of file. Each library is imported when its kind first turns up."""

import csv
import io
import json
import re
import threading
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from crews.documents.reading.content import Content, Unreadable
from crews.documents.reading.markup import read_html, read_markdown

MOST_BYTES = 100_000_000
MOST_CHARACTERS = 20_000_000
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?|[-+.\w]+|\n')
_pdfium = threading.Lock()  # it is not safe in threads


def read(path: Path) -> Content:
    """Raises Unreadable rather than give nothing."""
    if path.suffix.lower() not in READERS:
        raise Unreadable(f"it is not one of {', '.join(READERS)}")
    content = Content()
    try:
        if not path.is_file():
            raise Unreadable("it is not a regular file")
        if path.stat().st_size > MOST_BYTES:
            raise Unreadable(f"it is over {MOST_BYTES // 10**6} MB. Split it")
        READERS[path.suffix.lower()](path.read_bytes(), content)
    except Unreadable:
        raise
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror or error})") from None
    except Exception as error:  # each library has its own errors for a damaged file, and lets others through
        raise Unreadable(f"it is damaged, or not what its name says ({str(error)[:150]})") from None
    if not content.blocks:
        raise Unreadable("it has no text")
    if sum(len(block.text) for block in content.blocks) > MOST_CHARACTERS:
        raise Unreadable(f"it has over {MOST_CHARACTERS:,} characters. Split it")
    return content


def _decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup
    if text is None or text.count("\0") > 1 + len(text) // 1000:
        raise Unreadable("it is not text. Save it as UTF-8")
    return io.StringIO(text.lstrip("\ufeff"), newline=None).read()


def _text(data: bytes, content: Content) -> None:
    line = 1
    for piece in re.split(r"(\n\s*\n)", _decoded(data)):
        content.add(piece, "line", line)
        line += piece.count("\n")


def _pdf(data: bytes, content: Content) -> None:
    import pypdfium2

    with _pdfium:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                pages = [page.get_textpage().get_text_bounded() for page in pdf]
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise Unreadable("it is encrypted. Save a copy with no password") from None
            raise
    for number, text in enumerate(pages, 1):
        content.add(re.sub("[\r\x02\ufffe]", "", text), "page", number)  # the last two mark a hyphenated word
    blank = [str(number) for number, text in enumerate(pages, 1) if not text.strip()]
    if len(blank) == len(pages):
        raise Unreadable("it has no text, so it is probably a scan. Run OCR on it first")
    if blank:
        content.notice = f"no text on page {', '.join(blank[:20])}{' and more' * (len(blank) > 20)}; a scan needs OCR"


def _office(data: bytes) -> io.BytesIO:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("it is encrypted, or in the old Office format. Save a copy with no password")
    with zipfile.ZipFile(file := io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > 3 * MOST_BYTES:
            raise Unreadable(f"it unpacks to over {3 * MOST_BYTES // 10**6} MB. Split it")
    return file


def _docx(data: bytes, content: Content) -> None:
    import docx
    from docx.table import Table

    paragraphs = tables = 0
    for part in docx.Document(_office(data)).iter_inner_content():
        if isinstance(part, Table):
            tables += 1
            content.add_table(enumerate(([c.text for c in row.cells] for row in part.rows), 1), f"table {tables}, row")
        elif part.text.strip():
            paragraphs += 1
            is_heading = part.style is not None and (part.style.name or "").startswith(("Heading", "Title"))
            (content.add_heading if is_heading else content.add)(part.text, "paragraph", paragraphs)


def _xlsx(data: bytes, content: Content) -> None:
    from openpyxl import load_workbook

    def rows(sheet: Any, formulas: Any) -> Iterator[list[object]]:
        for values, written in zip(sheet.values, formulas.values, strict=True):
            # A program that writes formulas may store no results. Such a cell must not pass for an empty one.
            yield [source if value is None else value for value, source in zip(values, written, strict=True)]

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions, which hold no text
        books = [load_workbook(_office(data), read_only=True, data_only=results) for results in (True, False)]
        for sheet, formulas in zip(books[0].worksheets, books[1].worksheets, strict=True):
            sheet.reset_dimensions()  # some programs state them wrongly
            formulas.reset_dimensions()
            content.heading = sheet.title
            content.add_table(enumerate(rows(sheet, formulas), 1), f"{sheet.title}, row", plain_numbers=True)


def _csv(data: bytes, content: Content) -> None:
    text = _decoded(data)

    def rows(part: str, delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(part), delimiter=delimiter, skipinitialspace=True)

    def regularity(delimiter: str) -> int:
        widths = Counter(len(row) for row in rows(text[:20_000], delimiter) if len(row) > 1)
        return max(widths.values(), default=0)

    # csv.Sniffer gives up on a title above the header.
    content.add_table(enumerate(rows(text, max("\t;,|", key=regularity)), 1), "row")


def _json(data: bytes, content: Content) -> None:
    text, line, lines = _decoded(data), 1, []
    value = json.loads(text, parse_float=str, parse_int=str)
    for token in _JSON_TOKEN.finditer(text):  # the parser keeps no positions, but it keeps the values' order
        line += token[0].count("\n")
        if token[0] != "\n" and not token[1]:
            lines.append(line)
    places = iter(lines)

    def leaves(item: Any, name: str) -> Iterator[tuple[str, Any]]:
        if not isinstance(item, dict | list):
            yield name, item
            return
        for key, inner in item.items() if isinstance(item, dict) else enumerate(item, 1):
            yield from leaves(inner, f"{name} {key}".strip())

    def walk(item: Any, name: str) -> None:
        if isinstance(item, list) and len(item) > 1 and all(isinstance(record, dict) for record in item):
            records = [dict(leaves(record, "")) for record in item]
            columns = list(dict.fromkeys(key for record in records for key in record))
            if len(columns) <= 200:
                numbers = [min([next(places, line) for _ in record], default=line) for record in records]
                rows = [(n, [record.get(key) for key in columns]) for n, record in zip(numbers, records, strict=True)]
                content.heading = name
                content.add_table([(0, columns), *rows], "line", plain_numbers=True)
                content.heading = ""
                return
        if isinstance(item, dict | list):
            for key, inner in item.items() if isinstance(item, dict) else (("", inner) for inner in item):
                walk(inner, f"{name} {key}".strip())
        else:
            content.add(" ".join(f"{name.replace('_', ' ')}: {item}".lstrip(": ").split()), "line", next(places, line))

    walk(value, "")


READERS: dict[str, Callable[[bytes, Content], None]] = {
    **dict.fromkeys((".md", ".markdown"), lambda data, content: read_markdown(_decoded(data), content)),
    **dict.fromkeys((".txt", ".rst"), _text),
    **dict.fromkeys((".html", ".htm"), lambda data, content: read_html(_decoded(data), content)),
    **dict.fromkeys((".csv", ".tsv"), _csv),
    ".pdf": _pdf,
    ".docx": _docx,
    ".xlsx": _xlsx,
    ".json": _json,
}
