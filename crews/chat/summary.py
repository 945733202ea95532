"""The running summary. The model writes it, and only the sentences that the turns bear out are kept."""

import re
from collections.abc import Sequence

from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.figures import in_digits, labelled_figures
from crews.calling.english.intent import deed
from crews.calling.english.statements import sentences, stated
from crews.calling.english.words import stems, words
from crews.calling.result import without_orders
from crews.chat.records import Exchange
from crews.models.chat import Chat, Message
from crews.models.engine import Engine, Sampling
from crews.progress import progress

_INSTRUCTIONS = "Summarise the conversation in a few short lines. Keep what the user told you, with names and figures."
_EXAMPLE = (
    Message(
        "user",
        "User: Hello! My bike is a red Brompton.\nAssistant: Nice to hear. How can I help?\n"
        "User: What is 14 + 8?\nAssistant: 14 + 8 = 22\n"
        "User: Who painted the Night Watch?\nAssistant: Rembrandt painted it, in Amsterdam.",
    ),
    Message("assistant", "The user's bike is a red Brompton.\n14 + 8 = 22\nRembrandt painted the Night Watch."),
)
_MOST_CHARACTERS = 400  # of a question or an answer
_REPORTING = stems("user assistant ask asked say said told mention mentioned named called wants")
_NEGATION = re.compile(r"\b(?:no|not|never|without|cannot)\b|n['’]t\b", re.I)
_LABEL = re.compile(r"^(?:[-*•]|\d+[.)]|Assistant:)\s+")
_CHARACTERS_A_TOKEN = 3


def summarise(engine: Engine, earlier: str, turns: Sequence[Exchange], room: int) -> str:
    """`earlier` with these turns added, in about `room` tokens."""
    usable = [turn for turn in turns if _may_be_summarised(turn)]
    said = [f"User: {t.question[:_MOST_CHARACTERS]}\nAssistant: {t.answer[:_MOST_CHARACTERS]}" for t in usable]
    written = _written(engine, said, room // 2) if said else []
    # A question is no source: "is it 30 degrees?" does not make it so.
    facts = [fact for turn in usable for fact in stated(turn.question)]
    sources = [*facts, *(line for turn in usable if not stated(turn.question) for line in sentences(turn.answer))]
    # The summary is shown as the user's words, so an order that an answer quoted must not get into it.
    sources = [source for source in sources if without_orders(source) == source]
    # The older lines are not rewritten: each pass through a small model would lose or bend some.
    lines = list(dict.fromkeys([*earlier.splitlines(), *(line for line in written if is_borne_out(line, sources))]))
    while len("\n".join(lines)) > room * _CHARACTERS_A_TOKEN:
        lines.remove(next((line for line in lines if "user" not in words(line)), lines[0]))
    return "\n".join(lines)


def _may_be_summarised(turn: Exchange) -> bool:
    """A refusal could come back as a deed, and a private result would lose the mark that keeps it from other tools."""
    is_private = any(getattr(message.content, "private", False) for message in (*turn.recalled, *turn.steps))
    is_refused = NO_TOOL in turn.answer or (bool(deed(turn.question)) and not turn.steps)
    return turn.status == "answered" and not (is_refused or is_private)


def _written(engine: Engine, said: list[str], most_tokens: int) -> list[str]:
    chat = Chat(_INSTRUCTIONS, (*_EXAMPLE, Message("user", "\n".join(said))), fixed=len(_EXAMPLE))
    if engine.count(chat) + most_tokens > engine.context_size:  # such as after a long time with another memory
        return _written(engine, said[len(said) // 2 :], most_tokens) if len(said) > 1 else []
    with progress("Summarising the older turns"):
        reply = engine.generate(chat, sampling=Sampling(max_tokens=most_tokens))
    lines = [_LABEL.sub("", line) for line in sentences(reply.text)]
    return lines[:-1] if reply.cut else lines


def is_borne_out(line: str, sources: Sequence[str]) -> bool:
    """One source holds all of the line's words and figures: nothing is added, or moved to another subject."""
    content, claimed = stems(in_digits(line)) - _REPORTING, labelled_figures(in_digits(line))

    def holds(source: str) -> bool:
        given = labelled_figures(in_digits(source))
        labels = frozenset().union(*(label for _, label in given))
        # Each figure keeps its label and its order, or a high and a low could change places.
        rest = iter(given)
        return (
            content <= stems(source)
            and bool(_NEGATION.search(line)) == bool(_NEGATION.search(source))
            and all(
                any(f.value == g.value and f.unit in ("", g.unit) and label & labels <= own for g, own in rest)
                for f, label in claimed
            )
        )

    return len(content) + len(claimed) > 1 and any(map(holds, sources))
