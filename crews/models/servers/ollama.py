"""Ollama, through its own routes: those under /v1 cannot set the window, and cut a long prompt unseen."""

from collections.abc import Generator
from contextlib import suppress
from typing import Any

from crews.errors import EngineError
from crews.models.formats import Metadata, choose_format
from crews.models.formats.base import Format, defuser
from crews.models.formats.chatml import SmolLM2
from crews.models.formats.mistral import Mistral
from crews.models.servers.connection import Connection
from crews.models.servers.remote import CANDIDATES, Ask, Piece, Remote, first_odds
from crews.models.servers.survey import Model

_SPECIAL_KINDS = (3, 4)  # GGUF's control and user-defined tokens


class Ollama(Remote):
    def __init__(self, connection: Connection, model: Model, context_size: int) -> None:
        shown = connection.fetch("/api/show", {"model": model.id, "verbose": True})
        facts, template = shown.get("model_info") or {}, shown.get("template", "")
        longest = facts.get(f"{facts.get('general.architecture')}.context_length", context_size)
        # Asking for less than the window in force would only load the model again.
        super().__init__(connection, model.id, min(longest, max(context_size, model.window or 0)))
        tokens = facts.get("tokenizer.ggml.tokens") or []
        kinds = zip(tokens, facts.get("tokenizer.ggml.token_type") or [], strict=False)
        markers = {token for token, kind in kinds if kind in _SPECIAL_KINDS}
        self._defuse_own = defuser(markers)
        self.format = _own_format(facts, template, markers, len(tokens))
        self.system_role = ".System" in template or '"system"' in template

    def _defuse(self, text: str) -> str:
        return super()._defuse(self._defuse_own(text))

    def _stream(self, ask: Ask) -> Generator[Piece]:
        options = ask.options() | {"num_ctx": self.context_size, "repeat_penalty": 1.0}
        options["num_predict"] = ask.sampling.max_tokens or self.context_size
        body: dict[str, Any] = {"model": self.name, "options": options, "truncate": False, "shift": False}
        if self.format:
            prompt = "".join([*self.format.render(ask.chat), *ask.begun])
            body |= {"raw": True, "prompt": prompt.removeprefix("<s>")}  # Ollama adds that one
        else:
            body |= {"messages": self._turns(ask.chat), "think": False}
        if ask.schema is not None:
            body["format"] = ask.schema or "json"
        if ask.odds:
            body |= {"logprobs": True, "top_logprobs": CANDIDATES}
        for event in self.connection.events("/api/generate" if self.format else "/api/chat", body):
            yield Piece(
                event["response"] if self.format else event["message"]["content"],
                first_odds(event.get("logprobs")),
                event.get("done_reason", "stop") if event["done"] else "",
                prompt_tokens=event.get("prompt_eval_count", 0),
                generated=event.get("eval_count", 0),
            )


def _own_format(facts: dict[str, Any], template: str, markers: set[str], size: int) -> Format | None:
    """Ollama shows its own template in place of the model's, so only a tokeniser can tell the format."""
    if facts.get("tokenizer.ggml.pre") == "smollm" and "<|im_start|>" in template:
        return SmolLM2(markers)
    with suppress(EngineError):
        # In a raw prompt every marker counts wherever it stands, as an added token does.
        form = choose_format(Metadata(template.removeprefix("{{ .Prompt }}"), (), markers, vocabulary_size=size))
        if isinstance(form, Mistral):
            return form
    return None
