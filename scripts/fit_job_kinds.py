"""Fit the classifier that tells the assistant what kind of job a request is, from job_requests.txt."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from crews.jobs.kinds import KINDS, WEIGHTS, meaning, terms
from crews.models.embedder import Vectors
from crews.models.loading import open_embedder

LEAST_USES = 3  # of a term, for it to get a weight
MEANING = 2.5  # the embedding's scale beside the terms
DECAY, RATE, MOMENTUM, ROUNDS = 5e-4, 0.7, 0.94, 300


def fitted(rows: Vectors, labels: Vectors) -> Vectors:
    """Logistic regression by gradient descent. Rare kinds count for more, but not as much as common ones."""
    emphasis = labels @ (labels.mean(axis=0) ** -0.3)[:, None]
    emphasis /= emphasis.sum()
    weights = np.zeros((rows.shape[1], labels.shape[1]), np.float32)
    velocity = weights.copy()
    for _ in range(ROUNDS):
        odds = np.exp((scores := rows @ weights) - scores.max(axis=1, keepdims=True))
        slope = rows.T @ (emphasis * (odds / odds.sum(axis=1, keepdims=True) - labels)) + DECAY * weights
        velocity = MOMENTUM * velocity - RATE * slope
        weights += velocity
    return weights


def main() -> None:
    listing = Path(__file__).with_name("job_requests.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"^\[(\w+)]$", listing, flags=re.M)
    blocks = zip(parts[::2], parts[1::2], strict=True)
    kind_of = {request: kind for kind, block in blocks for request in block.strip().splitlines()}
    if not (embedder := open_embedder()):
        raise SystemExit("The embedder is missing. Run `crews models pull` first.")
    found = [terms(request) for request in kind_of]
    kept = sorted(term for term, uses in Counter(term for each in found for term in each).items() if uses >= LEAST_USES)
    column = {term: index for index, term in enumerate(kept)}
    has_term = np.zeros((len(found), len(kept)), np.float32)
    for row, each in zip(has_term, found, strict=True):
        row[[column[term] for term in each if term in column]] = 1
    rows = np.hstack([has_term, MEANING * np.array([meaning(embedder, request) for request in kind_of])])
    labels = np.eye(len(KINDS), dtype=np.float32)[[KINDS.index(kind) for kind in kind_of.values()]]
    by_term, by_meaning = np.split(fitted(rows, labels).astype(np.float16), [len(kept)])
    np.savez_compressed(WEIGHTS, terms=kept, term_weights=by_term, meaning_weights=MEANING * by_meaning)
    print(f"Fitted {len(kept)} terms on {len(kind_of)} requests.")


if __name__ == "__main__":
    main()
