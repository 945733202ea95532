"""Facts about the user: telling what one is about, and saying it back."""

import re
from collections.abc import Iterable

from crews.calling.english.words import stems

_TURNED = {
    "i am": "you are", "i was": "you were", "i'm": "you're", "i": "you", "me": "you", "my": "your", "mine": "yours",
    "we": "you", "our": "your", "ours": "yours",
}  # fmt: skip
_FIRST_PERSON = re.compile(rf"\b(?:{'|'.join(_TURNED)})\b(?!-)", re.I)
_EMPTY_WORDS = stems("called name named earlier before ago previously again remind remember time say said told ask")


def is_personal(text: str) -> bool:
    return bool(_FIRST_PERSON.search(re.sub(r"\b(?:tell|give|show) me\b", "", text, flags=re.I)))


def subject_words(text: str) -> frozenset[str]:
    """The stems that tell what a text is about."""
    return stems(text) - _EMPTY_WORDS or stems(text)


def said_back(facts: Iterable[str]) -> str:
    """The facts in the listener's words. Without this a small model answers "My dog is called Biscuit"."""
    told = " ".join(facts).replace("’", "'")
    turned = _FIRST_PERSON.sub(lambda found: _TURNED.get(found[0].lower(), found[0]), told)
    return re.sub(r"(?<=[.!] )y(?=ou)", "Y", turned)
