"""The model puts the evidence into a sentence. If the evidence does not bear that out, it is quoted instead."""

import re
from collections.abc import Callable

from crews.calling import trace
from crews.calling.english.words import marks
from crews.documents.answer import Answer
from crews.documents.answering.evidence import Evidence
from crews.documents.answering.support import is_supported
from crews.models.chat import Chat, Message
from crews.models.engine import Engine, Sampling

_SYSTEM = "Answer the question in one short sentence, using only the text. Copy names and figures exactly."
_EXAMPLES = (
    ("Garden\nThe roses were pruned by Ana Ruiz on 4 May.", "Who pruned the roses?", "Ana Ruiz pruned the roses."),
    (
        "Printing\nUse set_tray() to pick a tray, and flush() to empty the queue. Jobs wait until paper is loaded.",
        "Which function clears the queue?",
        "flush() empties the queue.",
    ),
)
_SAMPLING = Sampling(max_tokens=60)
_LEAST_MERIT = 1.0  # the model would make a doubtful passage sound like the answer
# A small model says yes whatever the text says.
_YES_OR_NO = re.compile(r"\W*(?:is|are|was|were|do|does|did|can|could|has|have|had|will|would|should|must|may)\b", re.I)


def write(open_engine: Callable[[], Engine] | None, question: str, evidence: Evidence) -> Answer:
    quoted = Answer(evidence.plainly, (evidence.citation,), "quote")
    if open_engine is None or (evidence.is_checked and evidence.merit < _LEAST_MERIT) or _YES_OR_NO.match(question):
        return quoted
    turns = [m for *asked, reply in _EXAMPLES for m in (_asking(*asked), Message("assistant", reply))]
    chat = Chat(_SYSTEM, (*turns, _asking(evidence.shown, question)), fixed=len(turns))
    engine = open_engine()
    reply = engine.generate(chat, sampling=_SAMPLING)
    text = reply.text.strip()
    trace.note("written", text=text)
    wanted = marks(evidence.words) - marks(question)
    agrees = len(wanted & marks(text)) >= len(wanted) / 2
    says_something = bool(marks(text) - marks(question))
    # "X sets the colour" is no answer from a passage that has no colour in it.
    echoes = marks(text) & marks(question) - marks(evidence.shown)
    if reply.cut or echoes or not (agrees and says_something and is_supported(engine, text, evidence.shown)):
        return quoted
    return Answer(text, (evidence.citation,), "passage")


def _asking(text: str, question: str) -> Message:
    return Message("user", f"Text: {text}\nQuestion: {question}")
