"""Choosing tokens, with as few passes through the model as possible."""

from collections.abc import Iterator

import numpy as np

from crews.models.engine import Sampling
from crews.models.grammar import Grammar
from crews.models.sequences import Logits, Sequences
from crews.models.vocabulary import Vocabulary

_MATCH = 3  # tokens that must repeat earlier text before we guess that the copy goes on
_GUESS = 3


def decode(
    sequences: Sequences,
    vocabulary: Vocabulary,
    prompt: list[int],
    grammar: Grammar | None,
    sampling: Sampling,
    room: int,
) -> Iterator[int]:
    tokens, end = list(prompt), len(prompt) + room
    random = np.random.default_rng(None if sampling.seed is None else abs(sampling.seed))
    markers = [token for token in vocabulary.control if token not in vocabulary.ends]
    while len(tokens) < end and not (grammar and grammar.finished):
        # Forced tokens wait, and go through the model in one batch with the next pass.
        if grammar and (forced := grammar.forced()[: end - len(tokens)]):
            grammar.advance(forced)
            tokens += forced
            yield from forced
            continue
        ahead = _guess(tokens)[: end - len(tokens) - 1] if sequences.rewinds and len(tokens) > len(prompt) else []
        logits = sequences.logits(tokens, grammar.allowed_prefix(ahead) if grammar else ahead)
        allowed = grammar.mask(logits) if grammar else logits.copy()
        if not grammar:
            allowed[markers] = -np.inf
        token = _pick(allowed, sampling, random)
        if token in vocabulary.ends:
            return
        if grammar:
            grammar.advance([token])
        tokens.append(token)
        yield token


def log_softmax(logits: Logits) -> Logits:
    shifted: Logits = logits - logits.max()
    shifted -= np.log(np.exp(shifted).sum())
    return shifted


def _guess(tokens: list[int]) -> list[int]:
    """What followed the last tokens when they last appeared. Arguments and answers mostly copy the prompt."""
    tail = tokens[-_MATCH:]
    for start in range(len(tokens) - _MATCH - 1, -1, -1):
        if tokens[start] == tail[0] and tokens[start : start + _MATCH] == tail:
            return tokens[start + _MATCH : start + _MATCH + _GUESS]
    return []


def _pick(logits: Logits, sampling: Sampling, random: np.random.Generator) -> int:
    if sampling.temperature < 1e-4:
        return int(logits.argmax())
    order = np.argsort(-logits)
    weights = np.exp(log_softmax(logits[order] / np.float32(sampling.temperature)).astype(np.float64))
    weights = weights[: np.searchsorted(np.cumsum(weights), sampling.top_p) + 1]
    return int(random.choice(order[: len(weights)], p=weights / weights.sum()))
