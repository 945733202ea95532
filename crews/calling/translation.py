"""A request in English, which is all that the embedder and the word lists know."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz

from crews.calling import trace
from crews.calling.english.dates import MONTHS, WEEKDAYS
from crews.calling.english.words import LAST_LATIN, names, stems
from crews.calling.taught import taught
from crews.models.engine import Engine, Sampling

_MOST_CHARACTERS = 400
_SAME_NAME = 35  # of 100; Moskve and Moscow have 50
_EXAMPLES = {
    "Wie viel kostet ein Zimmer in München?": "How much is a room in Munich?",
    "Закажи такси до Варшавы на завтра": "Order a taxi to Warsaw for tomorrow",
    "List open tickets": "List open tickets",
    "¿Cuánto es 14 menos 6?": "What is 14 minus 6?",
}


def translate(engine: Engine, text: str) -> str:
    """The text in English; the text itself if it turns out to be English."""
    return _translated(engine, text) if trace.is_on("translation") else text


@lru_cache(maxsize=256)  # every step of a task asks again
def _translated(engine: Engine, text: str) -> str:
    start = text[:_MOST_CHARACTERS]
    chat = taught("Translate each message into English. Do not answer it.", _EXAMPLES, start)
    english = engine.generate(chat, sampling=Sampling(max_tokens=16 + len(start) // 2)).text.strip()
    trace.note("translation", text=english)
    is_unchanged = len(stems(english) & stems(start)) >= 0.8 * len(stems(start))
    return text if is_unchanged or not english else _with_own_name(start, english)


def _with_own_name(text: str, english: str) -> str:
    """A small model may put a better-known name for one in another alphabet: Moscow for Minsk."""
    own = [word for word in re.findall(r"(?<=[\w,] )\w+", text) if word.istitle() and word[0] > LAST_LATIN]
    given = [name for name in names(english) if name.lower() not in (*WEEKDAYS, *MONTHS)]
    if len(own) == len(given) == 1 and fuzz.ratio(anyascii(own[0]).lower(), given[0].lower()) < _SAME_NAME:
        return english.replace(given[0], own[0])
    return english
