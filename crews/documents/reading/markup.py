"""Markdown and HTML, with their headings, tables and line numbers."""

import re
from collections.abc import Iterator
from typing import Any

from crews.documents.reading.content import Content, check_size, squeezed

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    """p div section article aside main header footer blockquote pre ul ol li dl dt dd table tr figure figcaption
    details summary address form fieldset caption""".split()  # noqa: SIM905
)
# Menus, code for the browser, and the "link to this heading" marks.
_NOT_TEXT = """//script | //style | //template | //nav | //*[@role="navigation"] | //comment()
    | //a[starts-with(@href, "#") and (. = "¶" or . = "#")]"""
_LINKS_ONLY = 0.9  # the share of a list's text that makes it a table of contents
_DEEPEST = 64  # Markdown's levels; a list takes two
_MOST_COLUMNS = 20_000
_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)\W{0,3}\d[\d., ]*\W{0,3}")  # not a year


def read_markdown(text: str, content: Content) -> None:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def plain(node: SyntaxTreeNode) -> str:
        if node.type in ("softbreak", "hardbreak"):
            return "\n"
        inner = "".join(map(plain, node.children)) if node.children else node.content
        return f"{inner} ({node.attrs['href']})" if node.type == "link" and node.attrs["href"] != inner else inner

    tokens = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table").parse(text)
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        raise RecursionError  # the parser has dropped the rest
    for node in SyntaxTreeNode(tokens).walk(include_self=False):
        line = node.map[0] + 1 if node.map else 0
        if node.type == "heading":
            content.add_heading(plain(node), "line", line)
        elif node.type == "table":
            rows = [row for row in node.walk() if row.type == "tr"]
            content.add_table([(r.map[0] + 1, [*map(plain, r.children)]) for r in rows if r.map], "line")
        elif node.type in ("paragraph", "fence", "code_block", "html_block"):
            content.add(plain(node), "line", line + (node.type == "fence"))


def read_html(text: str, content: Content) -> None:
    from lxml import html

    if not text.strip():
        return
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    # Browsers show what follows these end tags.
    page: Any = html.document_fromstring(re.sub("(?i)</(?:body|html)>", "", text).encode(), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise RecursionError  # the parser has dropped the rest
    for element in page.xpath(_NOT_TEXT):
        if element.getparent() is not None:
            element.drop_tree()
    for element in page.iter("br", "td", "th"):
        element.tail = f" {element.tail or ''}"
    _walk([*page.xpath('//main | //*[@role="main"]'), *page.xpath("//body"), page][0], content, "")


def _walk(element: Any, content: Content, term: str) -> None:
    line = element.sourceline or 1
    if element.tag in _HEADINGS:
        return content.add_heading(element.text_content(), "line", line)
    if element.tag == "table" and element.xpath(".//th") and not element.xpath(".//table"):
        for caption in element.iter("caption"):
            content.add(squeezed(caption.text_content()), "line", line, term)
        return content.add_table(_rows(element), "line")
    if element.tag in ("ul", "ol") and _is_contents(element):
        return None
    run, terms = element.text or "", []
    for child in element:
        if next(child.iter(*_BLOCKS), None) is None:
            run += child.text_content()
        else:
            content.add(squeezed(run), "line", line, term)
            run, line = "", child.sourceline or line
            if child.tag == "dt":
                terms.append(squeezed(child.text_content()))
            elif terms:
                _define(child, content, ", ".join(terms))
                terms = []
            else:
                _walk(child, content, term)
        run += child.tail or ""
    return content.add(squeezed(f"{', '.join(terms)} {run}"), "line", line, term)


def _define(definition: Any, content: Content, term: str) -> None:
    """The term heads its definition. If it is too long for that, or there is no text to head, it is text."""
    start = max(len(content.blocks) - 1, 0)
    _walk(definition, content, term)
    if not any(term in block.heading for block in content.blocks[start:]):
        content.add(term, "line", definition.sourceline or 1)


def _rows(table: Any) -> Iterator[tuple[int, list[str]]]:
    """A merged cell holds its place in each row and column. A label is repeated there, but a figure counts once."""
    merged: dict[int, tuple[int, str]] = {}  # by column: the last row that it reaches, and its text
    for index, row in enumerate(table.iter("tr")):
        merged = {column: (last, text) for column, (last, text) in merged.items() if last >= index}
        cells, column = {column: text for column, (_, text) in merged.items()}, 0
        for cell in row:
            while column in cells:
                column += 1
            check_size(column, _MOST_COLUMNS, "columns in a table")
            text, last = squeezed(cell.text_content()), index + _span(cell, "rowspan") - 1
            for covered in range(column, column + _span(cell, "colspan")):
                cells[covered], merged[covered] = text, (last, "" if _FIGURE.fullmatch(text) else text)
                text = ""
        yield row.sourceline or 1, [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]


def _span(cell: Any, name: str) -> int:
    return int(found[0]) if (found := re.match(r"[1-9]\d{0,2}", cell.get(name, ""))) else 1


def _is_contents(element: Any) -> bool:
    links = element.xpath(".//a[not(contains(@href, '://'))]")
    linked = sum(len(squeezed(link.text_content())) for link in links)
    return len(links) > 2 and linked > _LINKS_ONLY * len(squeezed(element.text_content()))
