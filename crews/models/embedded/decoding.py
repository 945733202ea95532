"""Choosing tokens, with as few passes through the model as possible."""

from collections.abc import Callable, Iterator

import numpy as np

from crews.models.embedded.grammar import Grammar
from crews.models.embedded.sequences import Logits, Sequences
from crews.models.embedded.vocabulary import Vocabulary
from crews.models.engine import Sampling


def decode(
    sequences: Sequences,
    vocabulary: Vocabulary,
    prompt: list[int],
    grammar: Grammar | None,
    sampling: Sampling,
    room: int,
    guess: Callable[[list[int], Grammar | None], list[int]],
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
        ahead = guess(tokens[len(prompt) :], grammar) if sequences.rewinds and not sequences.knows(tokens) else []
        logits = sequences.logits(tokens, ahead[: end - len(tokens) - 1])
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


def _pick(logits: Logits, sampling: Sampling, random: np.random.Generator) -> int:
    if sampling.temperature < 1e-4:
        return int(logits.argmax())
    order = np.argsort(-logits)
    weights = np.exp(log_softmax(logits[order] / np.float32(sampling.temperature)).astype(np.float64))
    weights = weights[: np.searchsorted(np.cumsum(weights), sampling.top_p) + 1]
    return int(random.choice(order[: len(weights)], p=weights / weights.sum()))
