"""Markdown and HTML, with their headings, tables and line numbers."""

from typing import Any

from crews.documents.reading.content import Content, squeezed

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    """p div section article aside main header footer blockquote pre ul ol li dl dt dd table tr figure figcaption
    details summary address form fieldset caption""".split()  # noqa: SIM905
)
# Menus, code for the browser, and the "link to this heading" marks.
_NOT_TEXT = """//script | //style | //template | //nav | //*[@role="navigation"] | //comment()
    | //a[starts-with(@href, "#") and (. = "¶" or . = "#")]"""
_LINKS_ONLY = 0.9  # the share of a list's text that makes it a table of contents


def read_markdown(text: str, content: Content) -> None:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def plain(node: SyntaxTreeNode) -> str:
        if node.type in ("softbreak", "hardbreak"):
            return "\n"
        inner = "".join(map(plain, node.children)) if node.children else node.content
        return f"{inner} ({node.attrs['href']})" if node.type == "link" and node.attrs["href"] != inner else inner

    for node in SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(text)).walk(include_self=False):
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
    page: Any = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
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
        rows = [(row.sourceline, [cell.text_content() for cell in row]) for row in element.iter("tr")]
        return content.add_table(rows, "line")
    if element.tag in ("ul", "ol") and _is_contents(element):
        return None
    run, terms = element.text or "", []
    for child in element:
        if next(child.iter(*_BLOCKS), None) is None:
            run += child.text_content()
        else:
            content.add(squeezed(run), "line", line, term)
            run, line = "", child.sourceline or line
            if child.tag == "dt" and child.xpath("following-sibling::dd[1]"):
                terms.append(squeezed(child.text_content()))
            else:
                _walk(child, content, ", ".join(terms) or term)
                terms = []
        run += child.tail or ""
    return content.add(squeezed(run), "line", line, term)


def _is_contents(element: Any) -> bool:
    links = element.xpath(".//a[not(contains(@href, '://'))]")
    linked = sum(len(squeezed(link.text_content())) for link in links)
    return len(links) > 2 and linked > _LINKS_ONLY * len(squeezed(element.text_content()))
