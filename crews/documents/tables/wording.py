"""The words of a question about a table, and the columns that they name."""

import re
from collections.abc import Iterator

from anyascii import anyascii

from crews.calling.english.words import FILLER, stem
from crews.documents.tables.cells import Column, Unclear

_TOKEN = re.compile(r"\d{4}-\d\d-\d\d|(?:(?<!\w)-)?\d+(?:,\d{3})*(?:\.\d+)?(?![^\W_])|[^\W_]+|[<>]=?|!=")
_NOT = r"(?:not|non|except|excluding|outside|without|other than|apart from)(?: (?:in|for|from|on|of|by|the|an?))* "
_IDLE = FILLER - {"not", "no", "or", "without", "than", "same", "other", "another"}
_LONGEST_VALUE = 8  # words


def tokens(text: str) -> list[str]:
    text = anyascii(re.sub(r"[$€£¥](?=\.?\d)", "", text).replace("≠", "!="))
    for written, meant in (r"'s\b", ""), (r"n't\b", " not"), (r"(?<![\w.])\.(?=\d)", "0."):
        text = re.sub(written, meant, text)
    return _TOKEN.findall(text)


def key(text: str) -> tuple[str, ...]:
    """For comparing values: case, accents and plurals do not count."""
    return tuple(word.lower().removesuffix("s") if len(word) > 3 else word.lower() for word in tokens(text))


class Wording:
    """A question's words. Each is struck out once it is understood, so that none is silently ignored."""

    def __init__(self, question: str, columns: list[Column]) -> None:
        self.words, self.columns = tokens(question), columns
        self.free = [True] * len(self.words)
        self.named: dict[int, Column] = {}  # the columns that it names, by position

    def take(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        text = " ".join(word.lower() if free else "|" for word, free in zip(self.words, self.free, strict=True))
        for match in re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", text):
            start, length = text[: match.start()].count(" "), match[0].count(" ") + 1
            self.free[start : start + length] = [False] * length
            yield start, match

    def has(self, pattern: str) -> bool:
        return bool(list(self.take(pattern)))

    def left(self) -> list[int]:
        return [i for i, word in enumerate(self.words) if self.free[i] and word.lower() not in _IDLE]

    def runs(self) -> Iterator[tuple[int, int]]:
        """The stretches of words that are still free, longest first."""
        for length in range(_LONGEST_VALUE, 0, -1):
            for start in range(len(self.words) - length + 1):
                if all(self.free[start : start + length]):
                    yield start, start + length

    def strike(self, start: int, end: int) -> None:
        self.free[start:end] = [False] * (end - start)

    def find_columns(self) -> None:
        by_name = {_stemmed(tokens(re.sub(r"\(.*\)", "", c.name)) or tokens(c.name)): c for c in self.columns}
        for start, end in self.runs():
            words = self.words[start:end]
            if (column := by_name.get(_stemmed(words))) and not {word.lower() for word in words} <= FILLER:
                self.named[start] = column
                self.strike(start, end)

    def find_columns_by_part(self, table: frozenset[str]) -> None:
        """As "price" is of "unit price". In the table's name, "orders" means its rows, but "order 7" an order id."""
        for index in self.left():
            if stem(self.words[index].lower()) in table and not "".join(self.words[index + 1 : index + 2]).isdigit():
                continue
            having = [c for c in self.columns if stem(self.words[index].lower()) in _stemmed(tokens(c.name))]
            if len(having) == 1:
                self.free[index] = False
                if having[0] not in self.named.values():
                    self.named[index] = having[0]

    def column_for(self, place: int, among: list[Column], what: str) -> Column:
        """The one that is named nearest, or else the only one."""
        end = place + what.count(" ")
        near = sorted((max(place - at, at - end), at) for at, column in self.named.items() if column in among)
        if near and (near[0][0] <= 3 or len(among) > 1):
            return self.named.pop(near[0][1])
        if len(among) == 1:
            return among[0]
        raise Unclear(f'which column is "{what}" about: {" or ".join(column.name for column in among)}?')

    def is_negated(self, place: int) -> bool:
        before = [word.lower() if free else "|" for word, free in zip(self.words[:place], self.free, strict=False)]
        if match := re.search(rf"\b{_NOT}$", " ".join([*before, ""])):
            self.strike(place - match[0].count(" "), place)
        return bool(match)


def _stemmed(words: list[str]) -> tuple[str, ...]:
    return tuple(stem(word.lower()) for word in words)
