"""What a request wants done, in the model's own few words: "it's too dark in here" is "turn on light"."""

from dataclasses import dataclass
from functools import lru_cache

from crews.calling import trace
from crews.calling.english.intent import CHANGES, deed, is_question, is_writing
from crews.calling.english.words import stem, words
from crews.calling.taught import taught
from crews.models.engine import Engine, Sampling

INSTRUCTION = "Say in a few words what each request wants done. Do not answer it."
_EXAMPLES = {
    "Has my parcel shipped yet?": "get parcel status",
    "it's freezing in the office, bump it up to 23": "set room temperature",
    "Why do cats purr?": "explain cat purring",
    "How fast is a 2 kg ball going after falling 10 m?": "calculate final velocity",
    "Let Dana know I'll be late": "send message",
    "Write a haiku about trains": "write poem",
    "I don't need Friday's table any more": "cancel restaurant booking",
    "Who directed Alien?": "get film director",
    "Any cheap rooms in Porto next week?": "search hotels",
}
_TELLING = frozenset(map(stem, words("explain define describe write identify translate summarize suggest compare")))
_MOST_CHARACTERS, _MOST_TOKENS = 300, 7


@dataclass(frozen=True)
class Gist:
    verb: str
    subject: tuple[str, ...]

    @property
    def acts(self) -> bool:
        return stem(self.verb) in CHANGES

    @property
    def tells(self) -> bool:
        """Words alone would do."""
        return stem(self.verb) in _TELLING

    def __str__(self) -> str:
        return " ".join([self.verb, *self.subject])


def gist(engine: Engine, text: str) -> Gist | None:
    """The model sees no tools here. With them in sight, it bends any request to fit one."""
    if not trace.is_on("gist"):
        return None
    return Gist("write", tuple(words(text)[1:3])) if is_writing(text) else _gist(engine, text[:_MOST_CHARACTERS])


def commands(engine: Engine, text: str) -> bool:
    """The text wants something changed, even if it only hints: "I owe Hamid 30"."""
    return bool(deed(text) or (not is_question(text) and (said := gist(engine, text)) and said.acts))


@lru_cache(maxsize=256)  # every step of a task asks again
def _gist(engine: Engine, text: str) -> Gist | None:
    reply = engine.generate(taught(INSTRUCTION, _EXAMPLES, text), sampling=Sampling(_MOST_TOKENS)).text
    trace.note("gist", text=reply.strip())
    said = words(reply.strip().partition("\n")[0])
    return Gist(said[0], tuple(said[1:])) if said else None
