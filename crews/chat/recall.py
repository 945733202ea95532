"""Bringing back the facts and older turns that a question is about."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.intent import needs_tool
from crews.calling.english.statements import only_states, stated
from crews.calling.english.words import names, stems
from crews.chat.facts import is_personal, said_back, subject_words
from crews.chat.records import Exchange, Note
from crews.chat.store import Stored
from crews.models.chat import Message
from crews.models.embedder import Embedder

_ALIKE, _SOMEWHAT_ALIKE = 0.5, 0.3  # cosine similarity
_BEHIND_THE_BEST = 0.15
_MOST_FACTS, _MOST_NOTED, _MOST_WEIGHED = 3, 32, 64
_LONGEST_TURN = 600  # characters of each of its messages
_LOOKS_BACK = re.compile(
    r"\b(?:earlier|before|ago|previously|again|remind me|remember|last time|(?:did|had) (?:i|you|we)|"
    r"(?:i|you|we) (?:asked|said|told|gave|got|wrote|suggested|mentioned|recommended)|what was|were)\b",
    re.I,
)
_PLACE = re.compile(r"\b(?:in|to|at|from)((?: [A-Z]\w+)+)")
_OWNED = re.compile(r"\b(?:my|our) ", re.I)


def notes_on(turn: Exchange, embedder: Embedder | None) -> list[Note]:
    facts = stated(turn.question)
    notes = [Note(turn.number, fact, True) for fact in facts[:_MOST_NOTED]]
    # The answer to a remembered fact is not noted: it would outlive a correction of that fact.
    is_news = bool(turn.steps) or not (turn.recalled or only_states(turn.question) or NO_TOOL in turn.answer)
    if turn.status == "answered" and is_news:
        notes.append(Note(turn.number, f"{turn.question[:_LONGEST_TURN]} {turn.answer[:_LONGEST_TURN]}", False))
    return [replace(note, vector=embedder.embed([note.text])[0].tobytes()) for note in notes] if embedder else notes


def recall(stored: Stored, question: str, shown: Sequence[Exchange], embedder: Embedder | None) -> tuple[Message, ...]:
    """The messages to put just before the question. Inside it, they would be taken for part of the request."""
    if not shown or only_states(question):
        return ()
    if shown[-1].status == "needs_input" and not is_personal(question):  # a reply stays beside what it replies to
        return ()
    notes = stored.notes()
    messages: list[Message] = []
    # An old result is no answer to a new request, so a turn comes back only for a question about the past.
    if _LOOKS_BACK.search(question):
        for note in _closest(question, [note for note in notes if not note.is_fact], embedder)[:1]:
            older = stored.turns(note.turn, 1) if note.turn < shown[-1].number else []
            messages += (_shortened(message) for turn in older for message in turn.messages)
    facts = _facts(question, [note for note in notes if note.is_fact], embedder)
    # Facts come back even from turns in sight, as a small model overlooks what is not near the question.
    if any(fact.turn < shown[-1].number or is_personal(question) for fact in facts):
        told = list(reversed(dict.fromkeys(fact.text for fact in reversed(facts))))
        messages += [Message("user", " ".join(told)), Message("assistant", said_back(told))]
    return tuple(messages)


def _facts(question: str, facts: list[Note], embedder: Embedder | None) -> list[Note]:
    """In the order told, so that a correction comes last."""
    found = _closest(question, facts, embedder)[:_MOST_FACTS]
    # "Where does my sister live?" finds "My sister is Anna", and her name finds "Anna moved to Porto".
    named = stems(" ".join(name for fact in found[:1] for name in names(fact.text))) - stems(question)
    linked = [fact for fact in facts if named and fact not in found and named & stems(fact.text)]
    chosen = {*found, *linked[-2:]}
    return [fact for fact in facts if fact in chosen]


def _closest(question: str, notes: list[Note], embedder: Embedder | None) -> list[Note]:
    """The notes that bear on the question: the best first, and of equals the latest."""
    asked = subject_words(question)
    vector = embedder.embed([question])[0] if embedder and notes else None

    def similarity(note: Note) -> float:
        if vector is not None and len(note.vector) == vector.nbytes:
            return float(np.frombuffer(note.vector, np.float32) @ vector)
        return len(asked & stems(note.text)) / (len(asked) or 1)

    def is_close(score: float, text: str) -> bool:
        shared, is_own = asked & stems(text), is_personal(question)
        if shared and not is_own and shared <= stems(" ".join(_PLACE.findall(text))):
            # Porto's weather is not about who lives there.
            return score >= _ALIKE and not needs_tool(embedder, question)
        # A question about oneself is probably about something that was told, though "my cat" is not about "my dog".
        is_likely = is_own and not (_OWNED.search(question) and _OWNED.match(text))
        return score >= (_SOMEWHAT_ALIKE if shared or is_likely else _ALIKE)

    ranked = sorted(((similarity(note), note) for note in reversed(notes)), key=lambda pair: -pair[0])[:_MOST_WEIGHED]
    close = [(score, note) for score, note in ranked if is_close(score, note.text)]
    return [note for score, note in close if score >= close[0][0] - _BEHIND_THE_BEST]


def _shortened(message: Message) -> Message:
    is_short = len(message.content) <= _LONGEST_TURN or message.role == "tool"  # a cut would unmark a private result
    return message if is_short else replace(message, content=f"{message.content[:_LONGEST_TURN]} [cut]")
