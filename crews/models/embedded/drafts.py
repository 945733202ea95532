"""Guessing how a reply goes on, so that one pass through the model checks several tokens.

The model still chooses every token; a wrong guess only costs time. On a CPU a further token in a batch costs
about 0.4 of a pass, so a guess ends where its chance of being right falls below that.
"""

import re

from crews.models.chat import Chat
from crews.models.embedded.grammar import Grammar
from crews.models.embedded.vocabulary import Vocabulary
from crews.models.engine import Calls, Json

_WORTHWHILE = 0.4
_MOST_TOKENS = 24
_LOOK_BACK = 40  # how much of the reply is matched
_MOST_SOURCE = 20_000
# How often each kind of guess is right, roughly.
_CLOSEST_TOOL, _REST_OF_WORD, _ONE_OF_SEVERAL, _END_OF_VALUE, _NEXT_WORD = 0.8, 0.9, 0.5, 0.7, 0.8
_LONG_COPY = 14  # characters that must repeat the source before its next word is likely to follow
_WORD_START = re.compile(r"(?<![^\W_])\w|\W")
_REST = re.compile(r"(?:[-.:@/_']?[^\W_])+")  # addresses, dates and decimals are single words
_NEXT = re.compile(rf"[^\w\n]{{1,4}}{_REST.pattern}")
_IN_STRING = re.compile(r'[:,[] ?"[^"]*$')


class Drafts:
    """Arguments and answers mostly copy the conversation."""

    def __init__(self, vocabulary: Vocabulary, chat: Chat, shape: Json | Calls | None) -> None:
        self._vocabulary = vocabulary
        self._source = "\n".join(message.content for message in chat.messages[chat.fixed :])[-_MOST_SOURCE:]
        self._tool = shape.likeliest if isinstance(shape, Calls) else ""

    def guess(self, written: list[int], grammar: Grammar | None) -> list[int]:
        """The tokens that are likely enough to follow `written`."""
        trial, chance = grammar and grammar.copy(), 1.0
        ahead: list[int] = []
        while len(ahead) < _MOST_TOKENS:
            tokens = trial.forced() if trial else []
            if not tokens:
                tokens, likelihood = self._choice(self._vocabulary.text([*written[-_LOOK_BACK:], *ahead]), trial)
                chance *= likelihood
            if not tokens or chance < _WORTHWHILE:
                break
            ahead += tokens
            if trial:
                trial.advance(tokens)
                if trial.finished:
                    return ahead[: -len(tokens)]  # nothing follows them, so they need no pass
        return ahead[:_MOST_TOKENS]

    def _choice(self, text: str, grammar: Grammar | None) -> tuple[list[int], float]:
        for piece, likelihood in self._candidates(text, grammar is not None):
            tokens = self._vocabulary.continuation(piece)
            if tokens and (not grammar or grammar.allows(tokens)):
                return tokens, likelihood
        return [], 0.0

    def _candidates(self, text: str, is_json: bool) -> list[tuple[str, float]]:
        if self._tool and text.endswith('{"name": "') and '"arguments"' not in text:
            return [(self._tool, _CLOSEST_TOOL)]
        copied, ends = self._copied(text.rpartition('"')[2].lstrip(":[ ") if is_json else text)
        rests = [found[0] if (found := _REST.match(self._source, end)) else "" for end in ends]
        if any(rests):
            rest = max(rests, key=len) if is_json else rests[0]
            return [(rest, _REST_OF_WORD if len(set(rests)) == 1 else _ONE_OF_SEVERAL)]
        following = _NEXT.match(self._source, ends[0]) if ends and len(copied) >= _LONG_COPY else None
        if following and (" " in copied or not is_json):
            return [(following[0], _NEXT_WORD)]
        if not self._tool or not copied[-1:].isalnum():
            return []
        # The end of the call if it may end here, else of the value.
        quote = '"' if _IN_STRING.search(text) else ""
        return [(quote + ending, _END_OF_VALUE) for ending in ("}}", ",")]

    def _copied(self, text: str) -> tuple[str, list[int]]:
        """The longest end of the text that the source has too, from the start of a word, and where it ends there."""
        for start in _WORD_START.finditer(text, len(text) - _LOOK_BACK):
            tail = text[start.start() :]
            if tail in self._source and any(map(str.isalnum, tail)):
                boundary = r"(?<![^\W_])" if tail[0].isalnum() else ""
                if ends := [found.end() for found in re.finditer(boundary + re.escape(tail), self._source)]:
                    return tail, ends
        return "", []
