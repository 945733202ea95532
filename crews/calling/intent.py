"""Two small questions to the model about a request: what it says in English, and whether it needs a tool."""

import json
from contextlib import suppress
from functools import lru_cache

import numpy as np

from crews.calling import trace
from crews.calling.words import stems
from crews.models.chat import Chat, Message
from crews.models.engine import Engine, Json, Sampling

_MOST_CHARACTERS = 400
_TRANSLATIONS = {
    "Wie viel kostet ein Zimmer in München?": "How much is a room in Munich?",
    "Закажи такси до Варшавы на завтра": "Order a taxi to Warsaw for tomorrow",
    "List open tickets": "List open tickets",
    "¿Cuánto es 14 menos 6?": "What is 14 minus 6?",
}
_SORTING = """Label each request with one word.
knowledge: general knowledge, explanations, advice, maths, small talk.
writing: write, translate, summarise or analyse a text.
live: needs today's data or the user's private data.
action: do something in the world or in an app."""
_LABELS = ("knowledge", "writing", "live", "action")
_SORTED = {
    "Who painted Guernica?": "knowledge",
    "Reserve a table for two": "action",
    "What is gold trading at?": "live",
    "Draft an email to my landlord": "writing",
    "Text Anna that I am late": "action",
    "How do I cancel a subscription?": "knowledge",
    "Has my parcel shipped?": "live",
    "Research bees and prepare a report": "writing",
    "What is the population of Chile?": "knowledge",
    "Is there traffic on the bridge?": "live",
}
_SURE = 0.5


def _worked(system: str, examples: dict[str, str], text: str) -> Chat:
    turns = [
        Message(role, said)
        for pair in examples.items()
        for role, said in zip(("user", "assistant"), pair, strict=True)
    ]  # type: ignore[arg-type]
    return Chat(system, (*turns, Message("user", text[:_MOST_CHARACTERS])), fixed=len(turns))


def translate(engine: Engine, text: str) -> str:
    """The text in English; the text itself if it turns out to be English."""
    return _translated(engine, text) if trace.is_on("translation") else text


@lru_cache(maxsize=256)  # every step of a task asks again
def _translated(engine: Engine, text: str) -> str:
    chat = _worked("Translate each message into English. Do not answer it.", _TRANSLATIONS, text)
    english = engine.generate(
        chat, sampling=Sampling(max_tokens=16 + len(chat.messages[-1].content) // 2)
    ).text.strip()
    trace.note("translation", text=english)
    return (
        text
        if len(stems(english) & stems(text)) >= 0.8 * len(stems(text[:_MOST_CHARACTERS])) or not english
        else english
    )


def needs_tool(engine: Engine, text: str) -> bool:
    """Whether an honest answer would take live data or an action."""
    if not trace.is_on("intent"):
        return False
    chat = _worked(_SORTING, _SORTED, text)
    if logprobs := engine.word_logprobs(chat, _LABELS):
        odds = np.exp(np.array(logprobs) - max(logprobs))
        share = float(odds[2:].sum() / odds.sum())
    else:
        label = engine.generate(
            chat, Json({"type": "string", "enum": list(_LABELS)}), Sampling(max_tokens=8)
        ).text
        with suppress(ValueError):
            label = str(json.loads(label))
        share = float(label.strip().lower().startswith(_LABELS[2:]))
    trace.note("intent", text=text[:_MOST_CHARACTERS], needs_tool=round(share, 3))
    return share > _SURE
