"""A loaded model's tokeniser."""

import ctypes
import warnings
from functools import cached_property
from typing import Any

from crews.models.formats import Metadata
from crews.models.formats.tokens import Tokens
from crews.models.library import holding_the_lock, llama


class Vocabulary:
    def __init__(self, model: Any) -> None:
        lib = llama()
        self._vocab = lib.llama_model_get_vocab(model)
        self.size: int = lib.llama_vocab_n_tokens(self._vocab)
        kind_of = holding_the_lock(lib.llama_vocab_get_attr)
        kinds = [kind_of(self._vocab, token) for token in range(self.size)]
        self.control = [token for token, kind in enumerate(kinds) if kind & lib.LLAMA_TOKEN_ATTR_CONTROL]
        added = [token for token, kind in enumerate(kinds) if kind & lib.LLAMA_TOKEN_ATTR_USER_DEFINED]
        eos = lib.llama_vocab_eos(self._vocab)
        self.ends = {eos, *(t for t in (*self.control, *added) if lib.llama_vocab_is_eog(self._vocab, t))}
        starts_with_bos = lib.llama_vocab_get_add_bos(self._vocab)
        self.metadata = Metadata(
            template=(lib.llama_model_chat_template(model, None) or b"").decode(errors="replace"),
            control={self._text(token) for token in self.control},
            added={self._text(token) for token in added},
            bos=self._text(lib.llama_vocab_bos(self._vocab)) if starts_with_bos else "",
            eos=self._text(eos),
            vocabulary_size=self.size,
        )
        self.tokens = Tokens(self._tokenize)

    def piece(self, token: int) -> bytes:
        buffer = ctypes.create_string_buffer(512)
        length = llama().llama_token_to_piece(self._vocab, token, buffer, len(buffer), 0, True)
        return buffer.raw[:length]

    def text(self, tokens: list[int]) -> str:
        return b"".join(map(self.piece, tokens)).decode(errors="replace")

    def continuation(self, text: str) -> list[int]:
        """The tokens of text that goes on from other text. At a start, SentencePiece would add a space."""
        return self._tokenize(f"\x02{text}", False)[len(self.tokens(["\x02"])) :]

    @cached_property
    def for_grammars(self) -> Any:
        from llguidance.llamacpp import lltokenizer_from_vocab

        with warnings.catch_warnings():  # it calls a deprecated function once for every token
            warnings.simplefilter("ignore", DeprecationWarning)
            return lltokenizer_from_vocab(self._vocab, eos_token=sorted(self.ends))

    def _text(self, token: int) -> str:
        return self.piece(token).decode(errors="replace") if token >= 0 else ""

    def _tokenize(self, text: str, control: bool) -> list[int]:
        data = text.encode(errors="replace")
        # SentencePiece may spell a space as three byte tokens.
        buffer = (ctypes.c_int32 * (3 * len(data) + 8))()
        count = llama().llama_tokenize(self._vocab, data, len(data), buffer, len(buffer), False, control)
        return list(buffer[:count])
