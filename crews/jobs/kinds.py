"""What kind of job a request is. A small model cannot tell, so a classifier does, at no cost in model time."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from crews.calling.english.figures import in_digits
from crews.calling.english.intent import CHANGES
from crews.calling.english.words import clauses, stem
from crews.jobs.text import ADDRESS, CODE
from crews.models.embedder import Embedder, Vectors

KINDS = ("simple", "several", "chain", "calculate", "compare", "act", "pass", "derive", "condition", "choose")
WEIGHTS = Path(__file__).with_name("kinds.npz")  # from scripts/fit_job_kinds.py
_SHAPES = {ADDRESS: "ADDRESS", CODE: "CODE", re.compile(r"\d[\d.,]*\d|\d"): "NUMBER"}
_SHAPES[re.compile(r"(?<=[\w,] )[A-ZÀ-Þ][a-zß-ɏ]+")] = "NAME"
_CLASSES = {
    "IF": r"if|unless|provid(?:ed|ing)|assuming|otherwise|should|else",
    "TELL": r"text|message|e?mail|tell|ping|notify|warn|remind|send|know",
    "THAN": r"than|under|over|below|above|least|most|within|past|enough|tops|exceeds?",
    "SUM": r"total|sum|together|altogether|combined|average|half|halves|split\w*|each|percent|left|third|quarter|tenth",
    "WHICH": r"which\w*|whoever|or|vs|versus|between",
    "MORE": r"\w{3,}(?<!ord)(?<!numb)(?<!custom)(?<!weath)(?<!transf)(?<!oth)(?:er|est)|more|less",
    "ALSO": r"also|separately|unrelated|plus|then|another|meanwhile|besides|too",
    "THEM": r"him|her|them",
}


def terms(request: str) -> set[str]:
    """Its words, their classes, and pairs of them. Names and numbers count only as such."""
    text = in_digits(request)
    for pattern, shape in _SHAPES.items():
        text = pattern.sub(f" {shape} ", text)
    plain = re.findall(r"[^\W\d_]+|[?%.,]", text)
    words = ["^", *(word if word in _SHAPES.values() else stem(word.lower()) for word in plain), "$"]
    classes = [name for word in plain for name, cues in _CLASSES.items() if re.fullmatch(cues, word.lower())]
    classes += [word if word.isupper() else "DO" for word in words if word.isupper() or word in CHANGES]
    counts = Counter([*classes, *(word for word in words if word == "?")])
    found = {*words, *map(" ".join, pairwise(words))}
    found |= {f"{name}*{times}" for name, count in counts.items() for times in range(1, min(count, 3) + 1)}
    return found | {f"{one}+{other}" for one in counts for other in counts if one < other}


def meaning(embedder: Embedder, request: str) -> Vectors:
    """The last clause has its own say, as it is often the one that asks."""
    return embedder.embed([request, clauses(request)[-1]]).ravel()


@cache
def _weights() -> tuple[dict[str, Vectors], Vectors]:
    with np.load(WEIGHTS) as stored:
        by_term = dict(zip(map(str, stored["terms"]), stored["term_weights"].astype(np.float32), strict=True))
        return by_term, stored["meaning_weights"].astype(np.float32)


def kinds_of(embedder: Embedder, request: str) -> dict[str, float]:
    """The probability of each kind, the likeliest first."""
    by_term, by_meaning = _weights()
    scores = meaning(embedder, request) @ by_meaning + sum(by_term[term] for term in terms(request) if term in by_term)
    odds = np.exp(scores - scores.max())
    return {KINDS[index]: float(odds[index] / odds.sum()) for index in np.argsort(-odds)}
