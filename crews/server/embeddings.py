"""Embeddings of texts of any length, from an embedder that reads only their start."""

import base64
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
import regex
from pydantic import AliasChoices, Field, field_validator
from tokenizers import CompiledTokenizer

from crews.models import stop
from crews.models.embedder import Embedder, Vectors
from crews.server.bodies import Body
from crews.server.failures import unsupported

# What the embedder reads of one text, less its two markers.
_PART_TOKENS, _PART_CHARACTERS = 254, 4096
# BERT splits at spaces, and takes each of these alone: punctuation, ASCII's signs and Chinese characters.
_ALONE = r"\p{P}$+<=>^`|~\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_WORD = regex.compile(rf"[^\s{_ALONE}]{{1,{_PART_CHARACTERS}}}|\S")
MOST_TEXTS, MOST_CHARACTERS = 2048, 100_000


class EmbeddingsBody(Body):
    input: list[Annotated[str, Field(max_length=MOST_CHARACTERS)]] = Field(min_length=1, max_length=MOST_TEXTS)
    encoding_format: Literal["float", "base64"] = "float"
    dimensions: int | None = Field(None, validation_alias=AliasChoices("dimensions", "output_dimension"))
    output_dtype: Literal["float"] = "float"

    @field_validator("input", mode="before")
    @classmethod
    def _texts(cls, given: Any) -> Any:
        texts = given if isinstance(given, list) else [given]
        if any(isinstance(text, int | list) for text in texts):
            raise ValueError(
                "Send text, since token numbers belong to another model's vocabulary. "
                "In LangChain, use OpenAIEmbeddings(check_embedding_ctx_length=False)"
            )
        if any(isinstance(text, str) and not text.strip() for text in texts):
            raise ValueError("An empty text has no embedding. Leave it out")
        return texts


@dataclass(frozen=True)
class Embeddings:
    name: str
    embedder: Embedder
    tokenizer: CompiledTokenizer  # the embedder's, with no truncation or padding

    def reply(self, body: EmbeddingsBody) -> dict[str, Any]:
        data, tokens = [], 0
        for index, text in enumerate(body.input):
            vector, count = self._embed(text)
            if body.dimensions not in (None, len(vector)):
                raise unsupported("dimensions", f"The vectors of {self.name} have {len(vector)}.")
            is_packed = body.encoding_format == "base64"
            written = base64.b64encode(vector.astype("<f4").tobytes()).decode() if is_packed else vector.tolist()
            data.append({"object": "embedding", "index": index, "embedding": written})
            tokens += count
        return {
            "id": f"embd-{secrets.token_hex(12)}",  # Mistral's client requires one
            "object": "list",
            "model": self.name,
            "data": data,
            "usage": {"prompt_tokens": tokens, "total_tokens": tokens},
        }

    def _embed(self, text: str) -> tuple[Vectors, int]:
        """The mean of the parts' vectors, weighted by their tokens; and the tokens."""
        vectors, counts = [], []
        for part, count in self._parts(text):
            stop.check()
            vectors.append(self.embedder.embed([part])[0] * max(count, 1))
            counts.append(count)
        total: Vectors = np.sum(vectors, axis=0)
        return total / np.linalg.norm(total), sum(counts)

    def _parts(self, text: str) -> Iterator[tuple[str, int]]:
        """Cut between words, so that a part has the same tokens alone as it had in the text."""
        words = list(_WORD.finditer(text))
        encodings = self.tokenizer.encode_batch([word[0] for word in words], add_special_tokens=False)
        start = end = count = 0
        for word, tokens in zip(words, map(len, encodings), strict=True):
            if count and (count + tokens > _PART_TOKENS or word.end() - start > _PART_CHARACTERS):
                yield text[start:end], count
                count = 0
            start, end, count = start if count else word.start(), word.end(), count + tokens
        yield text[start:end], count
