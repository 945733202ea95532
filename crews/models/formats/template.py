"""Any other model, through the chat template in its own metadata."""

import json
from collections.abc import Iterable
from datetime import date
from typing import NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from crews.errors import EngineError
from crews.models.chat import Chat, Message
from crews.models.formats.base import Format, Marker, Prompt
from crews.models.formats.plain import plain_turns


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


class OwnTemplate(Format):
    """The template gives one string, so here every control token in users' text has to be defused."""

    def __init__(self, markers: Iterable[str], source: str, bos: str, eos: str) -> None:
        super().__init__(markers)
        # The template came with a downloaded file, hence the sandbox.
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        jinja.filters["tojson"] = lambda value, **options: json.dumps(value, **{"ensure_ascii": False} | options)
        jinja.globals |= {"raise_exception": _refuse, "strftime_now": lambda form: date.today().strftime(form)}
        jinja.globals |= {"bos_token": bos, "eos_token": eos}
        self._bos = bos
        try:
            self._template = jinja.from_string(source)
        except Exception as error:  # it is a program, and can fail in any way
            raise _unusable(error) from error
        # Some templates refuse a system turn, and some drop it without a word.
        try:
            self._system_role = "probe" in self._fill(Chat("probe", (Message("user", "Hello"),)), True)
        except EngineError:
            self._system_role = False

    def _render(self, chat: Chat) -> Prompt:
        return [Marker(self._bos + self._fill(chat, self._system_role).removeprefix(self._bos))]

    def _fill(self, chat: Chat, system_role: bool) -> str:
        turns = plain_turns(chat, system_role)
        try:
            return self._template.render(messages=turns, add_generation_prompt=True, enable_thinking=False)
        except Exception as error:
            raise _unusable(error) from error


def _unusable(error: Exception) -> EngineError:
    return EngineError(f"The model's chat template cannot be used ({error}). Choose another model.")
