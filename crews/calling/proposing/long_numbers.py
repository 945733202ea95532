"""Short stand-ins for long numbers. A small model loses its place in thirty digits, and each one costs a token."""

import json
import re
from dataclasses import replace

from crews.models.chat import Call, Chat

_LONG = re.compile(r"(?<![\w.])[1-9]\d{15,999}(?!\w|\.\d)")
_FIRST = 7041593  # unlike anything that people type


class StandIns:
    def __init__(self, chat: Chat) -> None:
        found = dict.fromkeys(number for message in chat.messages for number in _LONG.findall(message.content))
        self._short = {number: str(_FIRST + 1117 * index) for index, number in enumerate(found)}
        messages = (
            replace(m, content=_swap(m.content, self._short), calls=self.shortened(m.calls)) for m in chat.messages
        )
        self.chat = replace(chat, messages=tuple(messages)) if found else chat

    def shortened(self, calls: tuple[Call, ...]) -> tuple[Call, ...]:
        swapped = (json.loads(_swap(json.dumps(call.arguments), self._short)) for call in calls)
        return tuple(replace(call, arguments=new) for call, new in zip(calls, swapped, strict=True))

    def restored(self, reply: str) -> str:
        return _swap(reply, {short: number for number, short in self._short.items()})


def _swap(text: str, numbers: dict[str, str]) -> str:
    return re.sub(r"\d+", lambda digits: numbers.get(digits[0], digits[0]), text) if numbers else text
