"""Measuring on the user's own documents. The model writes the questions and grades the answers."""

import random
import re
from dataclasses import dataclass
from typing import Any

import json_repair

from crews.calling.english.words import marks
from crews.calling.result import without_orders
from crews.documents.library import Documents
from crews.documents.passages import Passage
from crews.errors import UsageError
from crews.models.chat import Chat, Message, Schema
from crews.models.engine import Engine, Json, Sampling
from crews.progress import progress

TOP = 3
_TRIES = 3  # passages for each question wanted
_WRITE = "Write one question that the text answers, and its short answer, copied from the text. Name the subject."
_WRITTEN = {
    "Garden\nAna Ruiz pruned the roses on 4 May.": '{"question": "Who pruned the roses?", "answer": "Ana Ruiz"}',
    "Printing\nJobs wait in the queue for at most 20 minutes. Use flush() to empty it.": (
        '{"question": "How long does a print job wait in the queue?", "answer": "at most 20 minutes"}'
    ),
}
_GRADE = "Does the given answer state the expected one?"
_GRADED = {
    "Question: Who won?\nExpected: Ana Ruiz\nGiven: The race was won by Ana Ruiz.": '{"same": true}',
    "Question: When is it due?\nExpected: 4 May\nGiven: It is due on 9 June.": '{"same": false}',
    "Question: What is it made of?\nExpected: oak\nGiven: It is two metres long.": '{"same": false}',
    "Question: How long is it?\nExpected: two metres\nGiven: It measures 2 m.": '{"same": true}',
}
_LEANS_ON_THE_TEXT = re.compile(r"\b(?:the|this) (?:text|passage|example|section)\b|\babove\b", re.I)


@dataclass(frozen=True)
class Case:
    question: str
    expected: str
    source: str
    retrieved: bool  # its passage was among the first three
    answer: str
    answered: bool  # not "not in your documents"
    right: bool  # model-graded


def evaluate(documents: Documents, questions: int = 10, seed: int = 0) -> list[Case]:
    """Fewer cases come back where the passages give too few usable questions."""
    if not 0 < questions <= 1000:
        raise UsageError("Ask for between 1 and 1,000 questions.")
    with documents.current() as index, index.snapshot():
        numbers = index.numbers()
        drawn = [index.passage(n) for n in random.Random(seed).sample(numbers, min(len(numbers), questions * _TRIES))]
    cases: list[Case] = []
    with progress("Writing, answering and grading questions", questions) as advance:
        for passage in drawn:
            if len(cases) < questions and (case := _case(documents, passage)):
                cases.append(case)
                advance(1)
    if not cases:
        raise UsageError("The model wrote no usable question. Add more documents, or try another --seed.")
    return cases


def _case(documents: Documents, passage: Passage) -> Case | None:
    engine, text = documents.engine(), {"type": "string", "maxLength": 200}
    written = _filled(engine, _WRITE, _WRITTEN, without_orders(passage.titled), {"question": text, "answer": text})
    question, expected = (str(written.get(name) or "").strip()[:200] for name in ("question", "answer"))
    is_fair = marks(expected) - marks(question) and marks(expected) <= marks(passage.titled)
    if not (is_fair and question.endswith("?")) or _LEANS_ON_THE_TEXT.search(question):
        return None
    retrieved = any(hit.text == passage.text for hit in documents.search(question, TOP))
    answer = documents.ask(question)
    shown = f"Question: {question}\nExpected: {expected}\nGiven: {answer.text[:600]}"
    right = answer.found and _filled(engine, _GRADE, _GRADED, shown, {"same": {"type": "boolean"}}).get("same") is True
    return Case(question, expected, passage.cite().label, retrieved, answer.text, answer.found, right)


def _filled(engine: Engine, task: str, examples: dict[str, str], text: str, fields: Schema) -> dict[str, Any]:
    turns = [m for asked, reply in examples.items() for m in (Message("user", asked), Message("assistant", reply))]
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    chat = Chat(task, (*turns, Message("user", text)), fixed=len(turns))
    reply = engine.generate(chat, Json(schema), Sampling(max_tokens=90))
    value = json_repair.loads(reply.text)
    return value if isinstance(value, dict) and not reply.cut else {}
