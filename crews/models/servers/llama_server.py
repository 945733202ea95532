"""llama-server, which takes token ids: the model sees the very prompt that the embedded engine builds."""

import re
from collections.abc import Generator
from typing import Any

from crews.models.chat import Chat
from crews.models.formats import Metadata, choose_format
from crews.models.formats.base import Format, Prompt
from crews.models.formats.tokens import Tokens
from crews.models.servers.connection import Connection
from crews.models.servers.failures import understood
from crews.models.servers.remote import Ask, Piece, Remote, first_odds

_MARKER = re.compile(r"<(?=[^<>\s]*\w{3})[^<>\s]{3,60}>|\[/?\w{3,40}\]")
_CANDIDATES = 200
_MOST_TOKENS = 2**20  # in a vocabulary


class LlamaServer(Remote):
    format: Format

    def __init__(self, connection: Connection, name: str, context_size: int) -> None:
        super().__init__(connection, name, context_size)
        self._tokens = Tokens(lambda text, control: (token["id"] for token in self._tokenize(text, control)))
        self.format = choose_format(self._metadata())

    def tokens(self, prompt: Prompt) -> list[int]:
        with understood(self.connection.address):
            return self._tokens(prompt)

    def count(self, chat: Chat) -> int:
        return len(self.tokens(self.format.render(chat)))

    def _stream(self, ask: Ask) -> Generator[Piece]:
        prompt = self.tokens([*self.format.render(ask.chat), *ask.begun])
        if len(prompt) >= self.context_size:
            raise self._too_long(len(prompt))
        body = {
            "prompt": prompt,
            "n_predict": min(self.context_size - len(prompt), ask.sampling.max_tokens or self.context_size),
            **ask.options(),
            "repeat_penalty": 1.0,
            "stream": True,
            "cache_prompt": True,
            "return_progress": True,  # so that reading a long prompt is not taken for a stall
        }
        if ask.schema is not None:
            body["json_schema"] = ask.schema
        if ask.odds:
            body["n_probs"] = _CANDIDATES
        for event in self.connection.events("/completion", body):
            if not event["stop"]:
                odds = first_odds(event.get("completion_probabilities"), key="id")
                reused = event.get("prompt_progress", {}).get("cache", 0)
                yield Piece(event["content"], odds, "", len(prompt), reused)
                continue
            finish = "length" if event["stop_type"] == "limit" else "stop"
            reused = len(prompt) - event["timings"]["prompt_n"]
            yield Piece(event["content"], {}, finish, len(prompt), reused, event["tokens_predicted"])

    def _first_token(self, word: str, listed: dict[str, float]) -> str:
        return "".join(map(str, self.tokens([word])[:1]))

    def _tokenize(self, text: str, control: bool) -> list[dict[str, Any]]:
        body = {"content": text, "parse_special": control, "with_pieces": True}
        return list(self.connection.fetch("/tokenize", body)["tokens"])

    def _metadata(self) -> Metadata:
        fetch = self.connection.fetch
        props, size = fetch("/props"), fetch("/v1/models")["data"][0]["meta"]["n_vocab"]
        # No route lists the special tokens. They are what looks like a marker and is read as one token.
        vocabulary = fetch("/detokenize", {"tokens": list(range(min(size, _MOST_TOKENS)))})["content"]
        markers = {*_MARKER.findall(vocabulary), props["bos_token"], props["eos_token"]}

        def whole(control: bool) -> set[str]:
            return markers & {str(token["piece"]) for token in self._tokenize("\n".join(markers), control)}

        added = whole(control=False)
        bos = props["bos_token"] if fetch("/tokenize", {"content": "", "add_special": True})["tokens"] else ""
        return Metadata(props["chat_template"], whole(control=True) - added, added, bos, props["eos_token"], size)
