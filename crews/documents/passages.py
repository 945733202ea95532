"""Passages: a few whole sentences under one heading, each sentence with its place in the file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import PurePath

from crews.documents.reading.content import Block, squeezed

SIZE = 600  # characters
_PIECE = re.compile(rf"\S.{{0,{SIZE - 1}}}(?= |$)|\S{{{SIZE}}}")  # textwrap is quadratic in a long word
_BREAK = re.compile(
    r"""(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:[DM]r|St|No|vs|cf)\.)(?<!\b(?:e\.g|i\.e|Mrs)\.)(?<!\.\.)["”)]?\s+(?![a-z\s])"""
    r"|[。！？]"
    # A line break ends a note or an item, but not a line of wrapped prose.
    r"|^.{0,45}\n(?![a-z]+ [^:\n]*$)|\n(?=[ \t]*(?:[-*•] |\d+[.)] |[^\s:]+(?: [^\s:]+){0,2}: ))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Citation:
    source: str
    place: str
    quote: str
    heading: str = ""  # it may be what says whom the quote is about

    @property
    def label(self) -> str:
        """On one line, whatever the file is called."""
        where = ", ".join(filter(None, [" ".join(self.source.splitlines()), self.place]))
        return f"{where} ({self.heading})" if self.heading else where


@dataclass(frozen=True)
class Passage:
    source: str
    heading: str
    sentences: tuple[str, ...]
    places: tuple[str, ...]
    is_rows: bool = False
    score: float = 0.0  # in a search: its similarity to the query

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def title(self) -> str:
        """A note often says what it is about only in its file's name."""
        return self.heading or re.sub(r"[-_]", " ", PurePath(self.source).stem)

    @property
    def titled(self) -> str:
        return f"{self.title}\n{self.text}"

    def holds(self, citation: Citation) -> bool:
        """Whether it has the quote, and one of the places: "line 3", "lines 3-5" or "rows 3, 8"."""
        for unit, _, number in (place.rpartition(" ") for place in self.places):
            listed = re.match(rf"{re.escape(unit)}s? ([-\d, ]+)", citation.place)
            for first, last in re.findall(r"(\d+)(?:-(\d+))?", listed[1] if listed else ""):
                if number == first or int(first) <= int(number) <= int(last or first):
                    return citation.quote in self.text
        return False

    def cite(self, first: int = 0, last: int | None = None) -> Citation:
        """The sentences from `first` to `last`, inclusive."""
        last = len(self.sentences) - 1 if last is None else last
        place, quote = span(self.places[first], self.places[last]), " ".join(self.sentences[first : last + 1])
        return Citation(self.source, place, quote, self.heading)


def span(first: str, last: str) -> str:
    """From "line 3" and "line 5", "lines 3-5"."""
    (unit, _, start), (other, _, end) = first.rpartition(" "), last.rpartition(" ")
    return first if first == last else f"{unit}s {start}-{end}" if unit == other else f"{first} to {last}"


def passages(source: str, blocks: Iterable[Block]) -> Iterator[Passage]:
    for (heading, is_rows), section in groupby(blocks, lambda block: (block.heading, block.is_row)):
        for group in _grouped(section):
            texts, places = zip(*group, strict=True)
            yield Passage(source, heading, texts, places, is_rows)


def _grouped(blocks: Iterable[Block]) -> Iterator[list[tuple[str, str]]]:
    """A paragraph that fits in one passage is not split over two."""
    group: list[tuple[str, str]] = []
    size = 0
    for block in blocks:
        found = list(sentences(block))
        whole = sum(len(text) + 1 for text, _ in found)
        for index, (text, place) in enumerate(found):
            if group and size + (whole if index == 0 and whole <= SIZE else len(text)) > SIZE:
                yield group
                group, size = [], 0
            group.append((text, place))
            size += len(text) + 1
    if group:
        yield group


def sentences(block: Block) -> Iterator[tuple[str, str]]:
    ends = [] if block.is_row else [match.end() for match in _BREAK.finditer(block.text)]
    line = block.number
    for start, end in pairwise([0, *ends, len(block.text)]):
        raw = block.text[start:end]
        above = raw[: len(raw) - len(raw.lstrip())].count("\n")
        place = f"{block.unit} {line + above if block.unit == 'line' else block.number}" if block.unit else ""
        for piece in _PIECE.findall(squeezed(raw)):
            yield piece, place
        line += raw.count("\n")
