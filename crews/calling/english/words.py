"""Words and clauses, as the checks compare them."""

import re
from functools import lru_cache

from anyascii import anyascii
from snowballstemmer import stemmer

# Words that no other Latin-script language uses much.
ENGLISH = frozenset(
    """the what whats which who whom whose where when why how and of for from with without this that these those you
    your my our their they them she his it its is are were be been does did have would could should can please
    about there to at by give tell show find get""".split()  # noqa: SIM905
)
# Words that say nothing of what a request is about.
FILLER = ENGLISH | frozenset(
    """a an i me we us he her him am was will shall may might must do has had in on or if as so but not no into per
    up out than then also too just some any all each every both other another s t m d ll re ve let know want like
    need help kindly hi hello hey thanks thank now right currently current much many look looks going using use
    given following based same one here very really check out""".split()  # noqa: SIM905
)
LEAST = re.compile(
    r"\b(?:(?:cheap|short|quick|fast|small|low|cold|cool|near|clos|light|few|young|earli)(?:er|est)|less|least)\b", re.I
)
_SIGNS = {"+": "plus", "*": "times", "×": "times", "÷": "divided", "^": "power", "%": "percent"}
_SIGNS |= {"-": "minus", "/": "divided", "x": "times"}
_OPERATOR = re.compile(r"(?<=[\d)])\s*([+*×÷^]|%(?= of))\s*(?=[-\d(o])|(?<=\d) ([-/x]) (?=\d)")
_STARTERS = """what|who|where|when|why|how|which|is|are|do|does|will|can|could|should|also|then|please|finally"""
_BREAK = re.compile(
    rf"(?<=[^\W_][.?!;])(?<!\b[A-Z]\.)(?<!\b[DMS][rt]\.)\s+|(?<=[。？！])|\n+|,? (?=then\b|after that\b)"
    rf"|(?:,? and|,) (?=(?:{_STARTERS})\b|\w+ (?:me|him|her|it|them|that|the|a|an|my|up)\b)"
    r"|,? and (?=[a-z]+ [-$\d])"
)
_MOST_CLAUSES = 32
LAST_LATIN = "\u024f"


def words(text: str) -> list[str]:
    """Lower-case runs of letters, in Latin script. Identifiers are split, and arithmetic signs are spelled out."""
    text = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", anyascii(spelled(text)))
    return re.findall("[a-z]+", text.lower())


def spelled(text: str) -> str:
    """The text with its arithmetic signs as words."""
    return _OPERATOR.sub(lambda sign: f" {_SIGNS[sign[1] or sign[2]]} ", text)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(stemmer("english").stemWord(word))  # a stemmer has state, so threads cannot share one


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(stem(word) for word in words(text) if word not in FILLER)


def marks(text: str) -> frozenset[str]:
    """Its stems and its runs of digits."""
    return stems(text) | frozenset(re.findall(r"\d+", text))


def names(text: str) -> list[str]:
    """Capitalised words that do not open a sentence."""
    return [name for name in re.findall(r"(?<=[\w,'\"] )['\"]?([A-ZÀ-Þ][\w-]+)", text) if stems(name)]


def clauses(text: str) -> list[str]:
    """The parts of a request that could each ask for something. Of a long one, the first and the last."""
    parts = [part.strip(" ,") for part in _BREAK.split(text) if stems(part) or re.search(r"\d", part)]
    half = _MOST_CLAUSES // 2
    return (parts if len(parts) <= _MOST_CLAUSES else parts[:half] + parts[-half:]) or [text]


def is_plainly_english(text: str, known: frozenset[str]) -> bool:
    """`known` are stems of English words that the text may well have, such as those that describe the tools."""
    letters = [letter for letter in text if letter.isalpha()]
    if sum(letter > LAST_LATIN for letter in letters) > len(letters) / 2:
        return False
    unnamed = stems(text) - stems(" ".join(names(text)))
    return (
        bool(ENGLISH.intersection(words(text)) or " I " in text)
        or len(unnamed & known) >= len(unnamed) / 2
        or len(letters) < 12
    )
