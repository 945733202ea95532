"""One reader for each kind of file. Each library is imported when its kind first turns up."""

import io
import re
import threading
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from crews.documents.reading.content import MOST_CHARACTERS, Content, Unreadable, check_size, squeezed
from crews.documents.reading.data import read_csv, read_json
from crews.documents.reading.markup import read_html, read_markdown

MOST_BYTES = 100_000_000
_pdfium = threading.Lock()  # it is not safe in threads


def read(path: Path) -> Content:
    """Raises Unreadable rather than give nothing."""
    if path.suffix.lower() not in READERS:
        raise Unreadable(f"it is not one of {', '.join(READERS)}")
    content = Content()
    try:
        if not path.is_file():
            raise Unreadable("it is not a regular file")
        if not (size := path.stat().st_size):
            raise Unreadable("it is empty")
        check_size(size, MOST_BYTES, "bytes")
        READERS[path.suffix.lower()](path.read_bytes(), content)
    except Unreadable:
        raise
    except RecursionError:
        raise Unreadable("it is nested too deeply. Save it as plain text") from None
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror or error})") from None
    except Exception as error:  # each library has its own errors for a damaged file, and lets others through
        raise Unreadable(f"it is damaged, or not what its name says ({str(error)[:150]})") from None
    if not content.blocks:
        raise Unreadable("it has no text")
    return content


def _decoded(data: bytes, most: int = MOST_BYTES) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup
    if text is None or text.count("\0") > 1 + len(text) // 1000:
        raise Unreadable("it is not text. Save it as UTF-8")
    check_size(len(text), most, "characters")
    return io.StringIO(text.lstrip("\ufeff").replace("\0", ""), newline=None).read()


def _text(data: bytes, content: Content) -> None:
    line = 1
    for piece in re.split(r"(\n\s*\n)", _decoded(data, MOST_CHARACTERS)):
        content.add(piece, "line", line)
        line += piece.count("\n")


def _markdown(data: bytes, content: Content) -> None:
    read_markdown(_decoded(data, MOST_CHARACTERS), content)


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
        check_size(sum(entry.file_size for entry in archive.infolist()), 3 * MOST_BYTES, "bytes when unpacked")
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
            content.heading = squeezed(sheet.title)
            content.add_table(enumerate(rows(sheet, formulas), 1), f"{content.heading}, row", plain_numbers=True)


READERS: dict[str, Callable[[bytes, Content], None]] = {
    **dict.fromkeys((".md", ".markdown"), _markdown),
    **dict.fromkeys((".txt", ".rst"), _text),
    **dict.fromkeys((".html", ".htm"), lambda data, content: read_html(_decoded(data), content)),
    **dict.fromkeys((".csv", ".tsv"), lambda data, content: read_csv(_decoded(data), content)),
    ".pdf": _pdf,
    ".docx": _docx,
    ".xlsx": _xlsx,
    ".json": lambda data, content: read_json(_decoded(data), content),
}
