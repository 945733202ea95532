"""What crewAI does not carry from one call of the LLM to the next. Only the newest entries are kept."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

_REMEMBERED = 512
_lock = threading.Lock()


class Recent[Value]:
    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, Value] = OrderedDict()

    def put(self, key: Hashable, value: Value) -> None:
        with _lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > _REMEMBERED:
                self._values.popitem(last=False)

    def get(self, key: Hashable, default: Value) -> Value:
        return self._values.get(key, default)
