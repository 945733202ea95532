"""One user turn: what was asked, and what has been done about it."""

import re
import secrets
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from crews.calling import trace
from crews.calling.english.figures import in_digits
from crews.calling.english.intent import asks_fixed_fact, deed, is_question
from crews.calling.english.words import clauses, is_plainly_english, stems, words
from crews.calling.evidence.arguments import Checked, check
from crews.calling.evidence.said import Said
from crews.calling.evidence.stated import with_stated
from crews.calling.relevance import Relevance, vocabulary
from crews.calling.request import Request
from crews.calling.result import is_empty, is_failure, without_orders
from crews.calling.schemas import compact_tool
from crews.calling.translation import translate
from crews.errors import TooLong, UsageError
from crews.models.chat import Call, Message, Tool
from crews.models.embedder import Embedder
from crews.models.engine import Engine

MOST_TOOLS = 1000
_NEARLY = 0.15
_LOOKUP = "Lk"
_LONG_PERSONA = 600  # characters; longer instructions tend to hold facts
_MOST_CHARACTERS_A_TOKEN = 12
_BARE_NAME = re.compile(r"(?:[A-ZÀ-Þ][\w'-]*(?![\w'-])[,.?]? ?){1,4}")
_LEANS = re.compile(
    r"^(?:and|but|or|now|then|also|no|in|for|on|at|(?:what|how) about)\b"
    r"|\b(?:that|those|these|them|they|there|same|instead|again|too|he|she|him|her|his|where \w+ \w+)\b"
    r"|(?<!is )(?<!will )(?<!does )\bit\b",
    re.I,
)


@dataclass(frozen=True)
class Done:
    call: Call
    result: str

    @property
    def failed(self) -> bool:
        return is_failure(self.result)

    @property
    def is_lookup(self) -> bool:
        """It ran only to find a value for another call."""
        return self.call.id.startswith(_LOOKUP)


def call_id(waiting: str = "") -> str:
    """Nine letters and digits, as Mistral requires. A look-up's names the tool that waits, so no state is kept."""
    return (_tag(waiting) + secrets.token_hex(5) if waiting else secrets.token_hex(5))[:9]


def _tag(name: str) -> str:
    return f"{_LOOKUP}{zlib.crc32(name.encode(errors='replace')) % 0x1000:03x}"


class Turn:
    def __init__(self, engine: Engine, embedder: Embedder | None, request: Request) -> None:
        self.engine, self.embedder, self.request = engine, embedder, request
        self.relevance = Relevance(embedder)
        users = [index for index, message in enumerate(request.messages) if message.role == "user"]
        if not users or not request.messages[users[-1]].content.strip():
            raise UsageError("The request is empty. Ask a question, or describe the task.")
        messages = tuple(
            replace(m, content=without_orders(m.content)) if m.role == "tool" else m for m in request.messages
        )
        self.history = messages[: users[-1]]
        self.ask = request.messages[users[-1]].content.strip()
        if len(self.ask) > engine.context_size * _MOST_CHARACTERS_A_TOKEN:
            raise TooLong(
                f"The request has {len(self.ask):,} characters, far more than a window of {engine.context_size} "
                "tokens holds. Shorten it, or raise context_size."
            )
        if len(request.tools) > MOST_TOOLS:
            raise UsageError(f"There are {len(request.tools)} tools, and the limit is {MOST_TOOLS}. Offer fewer.")
        self.tools = {tool.name: compact_tool(tool) for tool in request.tools}
        self.since = messages[users[-1] + 1 :]
        self.done = _done(self.since)
        self.earlier = _done(self.history)
        self.nearness = 0.0  # how likely a tool was to fit

    @cached_property
    def english(self) -> str:
        """The request in English, which is all that the embedder and the word lists know."""
        known = frozenset().union(*map(vocabulary, self.tools.values()), stems(self.request.context[:5000]))
        return self.ask if is_plainly_english(in_digits(self.ask[:2000]), known) else translate(self.engine, self.ask)

    @property
    def waiting(self) -> Tool | None:
        """The tool for which the last calls looked something up."""
        last = self.done[-1].call.id if self.done else ""
        return next((tool for name, tool in self.tools.items() if last.startswith(_tag(name))), None)

    @property
    def nearly_called(self) -> bool:
        """An answer from memory would be a guess at a tool's result. A fixed fact is none, whatever it resembles."""
        return self.nearness >= _NEARLY and not asks_fixed_fact(self.embedder, self.english)

    @property
    def is_foreign(self) -> bool:
        return self.english != self.ask

    @cached_property
    def before(self) -> str:
        """What the user said last time, which a follow-up or a reply to our question leans on."""
        return " ".join([message.content[-1000:] for message in self.history if message.role == "user"][-2:])

    @cached_property
    def told(self) -> str:
        """What the user has stated, in any turn. An earlier question tells nothing, and nothing told does a deed."""
        said = (part for m in self.history if m.role == "user" for part in clauses(m.content[-2000:]))
        return "" if deed(self.english) else " ".join(part for part in said if not is_question(part))

    @cached_property
    def leans(self) -> bool:
        """The request makes sense only with what came before: a follow-up, or a reply to our question."""
        was_asked = bool(self.history) and bool(re.search(r"should I (?:use|go on)\?", self.history[-1].content, re.I))
        is_reply = was_asked and not is_question(self.english)
        is_fragment = len(self.english.split()) <= 2 and bool(stems(self.english) or re.search(r"\d", self.english))
        return bool(self.history) and (is_reply or is_fragment or bool(_LEANS.search(self.english)))

    @cached_property
    def has_material(self) -> bool:
        """The conversation itself may hold the answer."""
        is_told = bool(stems(self.ask) & stems(self.told)) or len(clauses(self.ask)) > 2
        is_told = is_told or len(self.ask.partition(": ")[2].split()) > 3
        has_results = self.earlier and self.leans and not deed(self.english)
        return bool(self.request.context or has_results or is_told or len(self.request.system) > _LONG_PERSONA)

    @cached_property
    def topic(self) -> str:
        """The request with what it leans on. A bare "Paris" to an agent with one tool leans on that tool."""
        is_bare = len(self.tools) == 1 and stems(self.ask) and _BARE_NAME.fullmatch(self.ask[:80])
        lead = f"{' '.join(words(next(iter(self.tools))))} for" if is_bare else self.before * self.leans
        return f"{lead} {self.english}".strip()

    @cached_property
    def known(self) -> str:
        """All but the request that may supply a value or a figure."""
        most = self.engine.context_size * _MOST_CHARACTERS_A_TOKEN
        results = [done.result for done in (*self.earlier, *self.done) if not done.failed and not is_empty(done.result)]
        said = [message.content for message in self.history if message.role != "tool"]
        return "\n".join(text[:most] for text in (self.request.system, self.request.context, *said, *results))

    @cached_property
    def _said(self) -> Said:
        # A translation may garble digits, and those are in the original anyway.
        translated = (
            re.sub(r"\d+", " ", self.english) if self.is_foreign and re.search(r"\d", self.ask) else self.english
        )
        asked = "\n".join(dict.fromkeys([self.before, self.ask, translated]))
        return Said(asked, self.known, self.relevance)

    def checked(self, call: Call) -> Checked:
        if not trace.is_on("evidence"):
            return Checked(call, ())
        tool = self.tools[call.name]
        return with_stated(check(self._said, call, tool), call, tool, self.english)


def _done(messages: tuple[Message, ...]) -> list[Done]:
    calls: dict[str, Call] = {}
    done = []
    for message in messages:
        calls |= {call.id: call for call in message.calls}
        if message.role == "tool" and message.call_id in calls:
            done.append(Done(calls[message.call_id], message.content))
    return done
