"""What crewAI does not carry from one call of the LLM to the next. Only the newest entries are kept."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_REMEMBERED = 512
_lock = threading.Lock()
_Value = TypeVar("_Value")


class Recent(Generic[_Value]):
    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, _Value] = OrderedDict()

    def put(self, key: Hashable, value: _Value) -> None:
        with _lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > _REMEMBERED:
                self._values.popitem(last=False)

    def get(self, key: Hashable, default: _Value) -> _Value:
        return self._values.get(key, default)
