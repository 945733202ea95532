"""Would an honest answer take live data or an action? Small models can't tell, so a classifier does."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np

from crews.calling import trace
from crews.calling.english.words import stem, words
from crews.models.embedder import Embedder, Vectors

DEEDS = """book send buy pay order reserve schedule cancel delete remove transfer email text post upload download save
set turn switch install call play start stop lock unlock sell forward print restart submit put open close move remind
invite update reset mute charge wake renew deploy sign subscribe refund dim share message notify
change upgrade apply modify edit rename reschedule
redirect void skip disable enable undo pause approve reject assign""".split()  # noqa: SIM905
# Verbs that mean a change when a tool or a gist has them. In a request they may not: "add 5 and 6".
_ALSO = """add create mark log record scale refill register enroll complete increase decrease adjust raise lower
activate deactivate launch trigger archive copy reply dispatch withdraw deposit donate grant revoke block ban merge
push roll heat preheat brew water feed place purchase request file freeze insert append clear toggle control
resume kill terminate publish leave reassign"""
CHANGES = frozenset(map(stem, [*DEEDS, *_ALSO.split()]))
_POLITE = re.compile(
    r"^(?:(?:also|and|then|now|please|hi|hey|(?:can|could|would|will) you|i (?:want|need|d like)(?: you)? to) )+"
)
_EXTREME = r"(?:(?:high|low|larg|small|bigg|great|long|short|old|new|young|earli|lat)est|least)"
_SORTING = re.compile(  # "put these in order" changes nothing in the world, as "put in an order" does
    r"(?:put|order)\b.*\b(?:(?:a|de)scending|alphabetical(?:ly)?|(?:numerical|(?:in|de)creasing|reverse) order"
    rf"|(?<!put )in order(?= by| of| from|$)|{_EXTREME} to (?:the )?{_EXTREME}|a to z|z to a)\b"
)
_COMMAND = re.compile(rf"^(?!{_SORTING.pattern})(?:{'|'.join(DEEDS)})\b(?! (?:\w+ )?(?:is|was|has)\b)")
_QUESTION = re.compile(
    r"^(?:in \w+ \w+ |at )?(?:what|who|where|when|why|how|which|is|are|am|do|does|did|has|have|was)\b"
)
_WRITING = re.compile(
    r"^(?:write|draft|compose|rewrite|summari[sz]e|translate|explain|describe|define|suggest|recommend|name|count|plan|"
    r"prepare|develop|propose|analy[sz]e|review|research|conduct|pretend|say|solve|classify|imagine|outline)\b"
)
_LOOKING = re.compile(r"^(?:find|search|look|check|get|show|fetch|track)\b")
_NOW = re.compile(
    r"\b(?:now|today|tonight|tomorrow|yesterday|currently|current|latest|moment|still|yet|nearby|near me|"
    r"(?:this|next|last) (?:morning|week|weekend|month|night|season)|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_CHANGING = re.compile(
    r"\b(?:weather|forecast|temperatures?|humidity|(?:warm|cold|hott)er|how \w+ is it in|(?:rain|snow)ing|"
    r"umbrella|wind|prices?|costs?|stock|shares|trading|rate|score|news|headlines|traffic|status|balance|available)\b"
)
# The embedder hears the topic. These hear the grammar: "send an email" against "write an email".
_CUES = [_COMMAND, _LOOKING, _WRITING, _NOW, _CHANGING] + [
    re.compile(pattern)
    for pattern in (
        r"^(?:why|how (?:do|does|can|should|to)|(?:at )?what (?:is an?|\w* ?does|causes))\b"
        r"|^(?:who (?:was|wrote)|when (?:did|was))\b",
        r"^(?:what|where|when|how|is|are|has|did|do|any|show|check|list)\b.*\b(?:my|our|we|did i|i have)\b",
        r"^(?:i|my|there|hello|good|goodbye|thanks|thank|who are you|what can you)\b",
        r"\b(?:list|plan|outline|ideas|report|essay|story|poem|post|summary|strategy) (?:of|for|on|about)\b"
        r"|\b(?:tips?|advice|joke|example|reasons?|stand for|mean|called)\b",
    )
]
_RIDGE = 0.6
_SURE, _KNOWLEDGE, _FIXED, _UNSURE = 0.1, -0.2, -0.35, -0.5
_MOST_CHARACTERS = 400


def _plain(text: str) -> str:
    return _POLITE.sub("", " ".join(words(text[:_MOST_CHARACTERS])))


def _features(embedder: Embedder | None, texts: list[str]) -> Vectors:
    cues = np.array([[1, *(bool(cue.search(text)) for cue in _CUES)] for text in map(_plain, texts)], np.float32)
    return np.hstack([cues, embedder.embed(texts)]) if embedder else cues


@lru_cache(maxsize=2)
def _weights(embedder: Embedder | None) -> Vectors:
    """Ridge regression on the labelled requests. Fitting takes a tenth of a second, so no weights are stored."""
    listing = Path(__file__).with_name("intents.txt").read_text(encoding="utf-8")
    tool, none = (part.strip().splitlines() for part in re.split(r"^\[\w+]$", listing, flags=re.M)[1:])
    rows = _features(embedder, tool + none)
    labels = np.array([1] * len(tool) + [-1] * len(none), np.float32)
    weights: Vectors = np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(rows.shape[1]), rows.T @ labels)
    return weights


def needs_tool(embedder: Embedder | None, text: str) -> bool:
    return need(embedder, text) > _SURE


def may_be_live(embedder: Embedder | None, text: str) -> bool:
    """Too unsure to refuse, but a figure in the answer would probably be made up."""
    plain = _plain(text)
    return (
        bool(_NOW.search(plain) or _CHANGING.search(plain))
        and not _WRITING.search(plain)
        and need(embedder, text) > _UNSURE
    )


def asks_knowledge(embedder: Embedder | None, text: str) -> bool:
    """A question that looks like one of general knowledge."""
    return is_question(text) and need(embedder, text) < _KNOWLEDGE


def asks_fixed_fact(embedder: Embedder | None, text: str) -> bool:
    """Clearly general knowledge, with nothing to work out and nothing of the moment or of the user's own."""
    is_particular = _NOW.search(_plain(text)) or re.search(r"\d|\b(?:my|our)\b", text, re.I)
    return is_question(text) and not is_particular and need(embedder, text) < _FIXED


def is_question(text: str) -> bool:
    """ "Can you book it?" is a command, not a question."""
    return bool(_QUESTION.search(_plain(text)))


def is_writing(text: str) -> bool:
    return bool(re.match(r"(?:write|draft|compose|rewrite) (?!to\b)", _plain(text)))


def is_sorting(text: str) -> bool:
    return bool(_SORTING.match(_plain(text)))


def only_asks(text: str) -> bool:
    """The text wants to know something, and nothing done."""
    return is_question(text) or bool(_LOOKING.search(_plain(text)) and not _plain(text).startswith("get"))


def deed(text: str) -> str:
    """The verb of a command to do something, or nothing."""
    found = _COMMAND.search(_plain(text))
    return found[0] if found else ""


@lru_cache(maxsize=256)
def _score(embedder: Embedder | None, text: str) -> float:
    return float(_features(embedder, [text])[0] @ _weights(embedder))


def need(embedder: Embedder | None, text: str) -> float:
    """About 1 for live data or an action, about -1 for knowledge, writing and talk."""
    if not trace.is_on("intent"):
        return -1.0
    return _score(embedder, text[:_MOST_CHARACTERS])
