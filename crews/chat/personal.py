"""Replies about the user's own affairs, where a small model takes the user's part or makes something up."""

import re
from collections.abc import Sequence

from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.figures import figures, in_digits
from crews.calling.english.statements import clearly_states, only_states, sentences, stated
from crews.calling.english.words import stems
from crews.chat.facts import is_personal, said_back, subject_words
from crews.chat.records import NOTED
from crews.models.chat import Message

NOT_TOLD = "I don't know. I find nothing about that in what you have told me."
_ABOUT_OWN = re.compile(
    r"(?:what|who|when|where|(?:how|what|which) \w+)(?:['’]?s| is| are| was| were| does| did) (?:my|our)"
    r"(?!.*\b(?:question|message|request|answer|result|total|sum)s?\b)(?: [^\s\d]+){1,4}",
    re.I,
)
_ECHO_WORDS = 3  # that a reply in the user's voice may add and still be an echo


def is_held(question: str) -> bool:
    """The reply has to be whole before it can be judged, so it is not shown in pieces."""
    return only_states(question) or bool(_ABOUT_OWN.fullmatch(question))


def checked_reply(question: str, reply: str, shown: Sequence[Message], recalled: Sequence[Message]) -> str:
    """What to say in place of a held reply that no tool had a part in."""
    asked, answered = stems(question), stems(reply)
    if only_states(question):
        # "Largest planets" passes for a statement too, and its answer must not be taken for an echo.
        added = _ECHO_WORDS if is_personal(question) and is_personal(reply) else 0
        is_echo = len(asked & answered) > len(asked) / 2 and len(answered - asked) <= added
        is_refused = NO_TOOL in reply and clearly_states(question)
        return NOTED + said_back(stated(question)) if is_echo or is_refused else reply
    # Told only of a dog, the model gives its name for the cat too. So a source has to be about the same thing.
    said = (line for message in shown if message.role != "assistant" for line in _lines(message.content))
    about = [line for line in said if subject_words(question) & stems(line) and not line.endswith("?")]
    source = " ".join([*about, *(message.content for message in recalled)])
    claimed, given = ({figure.value for figure in figures(in_digits(text))} for text in (reply, source))
    is_told = claimed <= given and bool(claimed or subject_words(reply) - asked & stems(source))
    return reply if is_told else NOT_TOLD


def _lines(text: str) -> list[str]:
    return [*stated(text), *sentences(text)]
