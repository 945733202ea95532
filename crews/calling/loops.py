"""Small models can write one word or figure over and over, for minutes."""

import re
from functools import cached_property

from crews.calling.english.figures import in_digits
from crews.models.chat import Chat

_LONGEST_UNIT, _SHORTEST_RUN = 80, 120  # characters; a ruled line or a googol is shorter than such a run
_FEWEST_REPEATS = 12
_WANTED = re.compile(r"\b(\d{1,4}) (?:times|copies|zeroe?s|ones)\b")


class Loops:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    def ends(self, text: str) -> bool:
        """The text ends in something repeated far more often than the conversation has it, or asks for it."""
        for size in range(1, min(_LONGEST_UNIT, len(text) // _FEWEST_REPEATS) + 1):
            unit = text[-size:]
            if text.endswith(unit * max(_FEWEST_REPEATS, _SHORTEST_RUN // size)):
                return text.endswith(unit * (2 * self._given(unit) + 1))
        return False

    def _given(self, unit: str) -> int:
        # The text may end anywhere in the unit, as in "30, 1", and the user may separate the items differently.
        bare = _bare(unit)
        counts = [self._bare_said.count(bare[at:] + bare[:at]) for at in range(len(bare))] or [self._said.count(unit)]
        return max([*counts, *map(int, _WANTED.findall(self._said))])

    @cached_property
    def _said(self) -> str:
        said = " ".join(message.content for message in self._chat.messages)
        return f"{said} {spelled}" if (spelled := in_digits(said)) != said else said

    @cached_property
    def _bare_said(self) -> str:
        return _bare(self._said)


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
