"""Does a passage bear out a sentence that the model wrote?"""

import re

from crews.calling.answering.grounding import Grounding
from crews.calling.english.words import names, stems
from crews.calling.request import Request
from crews.calling.turn import Turn
from crews.models.chat import Call, Message
from crews.models.engine import Engine

_NEGATION = re.compile(r"\b(?:no|not|never|none|nothing|cannot|without|neither)\b|n['’]t\b", re.I)
_OWN_WORDS = 0.2  # the share that may be the model's
_CODE = re.compile(r"(?<!\w)--?\w[\w=-]*|\w*_\w*|\w+(?=\(\))|[\w.-]+@[\w.-]+\w")


def is_supported(engine: Engine, sentence: str, passage: str, lent: str = "") -> bool:
    """Figures, names and identifiers must be the passage's, and most of the other words.

    `lent` has further words that the sentence may use. It is no evidence for a figure.
    """
    known, used = stems(f"{passage} {lent}"), stems(sentence)
    if len(used - known) > _OWN_WORDS * len(used) or not stems(" ".join(names(sentence))) <= known:
        return False
    if any(code not in f"{passage} {lent}" for code in _CODE.findall(sentence)):
        return False
    if bool(_NEGATION.search(sentence)) not in _polarities(sentence, passage):
        return False
    call = Call("read", {}, "1")
    messages = (Message("user", "Read."), Message("assistant", calls=(call,)), Message("tool", passage, call_id="1"))
    return Grounding(Turn(engine, None, Request(messages))).holds(sentence)


def _polarities(sentence: str, text: str) -> set[bool]:
    """Whether the clauses of the text that are most like the sentence say "not"."""
    clauses = re.split(r"[.!?;:](?:\s|$)|\n|,? (?:but|and|however)\b", text)
    shared = [len(stems(_NEGATION.sub("", clause)) & stems(sentence)) for clause in clauses]
    return {bool(_NEGATION.search(c)) for c, count in zip(clauses, shared, strict=True) if count >= max(shared) - 1}
