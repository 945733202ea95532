"""Does the proposed tool serve the request? A logistic model over a few signals decides."""

import hashlib
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from crews.atomic import replacing
from crews.calling import trace
from crews.config.folders import home, private_folder
from crews.errors import UsageError


@dataclass(frozen=True)
class Signals:
    similarity: float  # of the request and the tool's description
    coverage: float  # the share of the request's words that the tool and the call's values account for
    named: float  # how closely the request has each word of the tool's name
    terse: float = 0.0  # a short description resembles even the right request little; this counts with `need`
    need: float = 0.0  # how much the request looks like one for live data or an action
    agrees: float = 1.0  # low where a question meets a tool that acts, or a command one that does something else
    complete: float = 1.0  # 0 where a required value is missing
    lead: float = 0.0  # its similarity less the best other tool's, if that is higher
    # Set against the model's gist of the request. Where that is not asked for, the signals above stand in.
    meant: float = 0.0  # the better similarity to the tool's description: the gist's or the request's
    head: float = 0.0  # how closely the tool speaks of the gist's last word: the "size" in "get file size"
    doing: float = 1.0  # 0 where the gist is to explain or write
    lift: float | None = None  # the model's log-odds of calling, less those for a neutral request
    odds: float | None = None  # the same log-odds, as they are


class Weights(BaseModel):
    version: Literal[1] = 1
    bias: float
    weights: dict[str, float]

    def probability(self, signals: Signals) -> float:
        values = asdict(signals)
        if any(values.get(name) is None for name in self.weights):
            # Weights that were fitted together mean nothing apart.
            return (UNCALIBRATED if signals.lift is not None else MODEL_FREE).probability(signals)
        return _sigmoid(self.bias + sum(weight * values[name] for name, weight in self.weights.items()))


MODEL_FREE = Weights(
    bias=-16.3,
    weights={
        "similarity": 1.8,
        "coverage": 2.1,
        "named": 0.8,
        "terse": 5.4,
        "need": 0.7,
        "agrees": 6.0,
        "complete": 1.7,
        "lead": 6.9,
        "meant": 4.4,
        "head": 0.8,
        "doing": 2.1,
    },
)
# Any model is surer of a call that fits than of one for small talk. How much surer varies, so it counts little.
UNCALIBRATED = Weights(bias=MODEL_FREE.bias - 0.4, weights=MODEL_FREE.weights | {"lift": 0.25})


def _sigmoid(value: float) -> float:
    return float(0.5 + 0.5 * np.tanh(value / 2))


def fit(rows: list[tuple[Signals, bool]]) -> Weights:
    """Ridge logistic regression on the signals that most rows have, with the rarer class weighted up."""
    names = [name for name in asdict(rows[0][0]) if _share_known(rows, name) > 0.5] if rows else []
    if "odds" in names:  # a fit needs no neutral request to know what the odds mean, which saves a pass
        names = [name for name in names if name != "lift"]
    rows = [row for row in rows if all(_share_known([row], name) for name in names)]
    table, labels = [asdict(signals) for signals, _ in rows], np.array([label for _, label in rows], float)
    if min(labels.sum(), (1 - labels).sum()) < 5:
        raise UsageError("Calibration needs at least five cases with a fitting tool and five with none. Run more.")
    # Each signal can only speak for a call. One that comes out against is noise, and is left out.
    while min((weights := _regress(table, names, labels)).weights.values()) <= 0 and len(names) > 1:
        names.remove(min(names, key=weights.weights.__getitem__))
    return weights


def _share_known(rows: list[tuple[Signals, bool]], name: str) -> float:
    return sum(getattr(signals, name) is not None for signals, _ in rows) / len(rows)


def _regress(table: list[dict[str, float]], names: list[str], labels: NDArray[np.float64]) -> Weights:
    values = np.array([[row[name] for name in names] for row in table])
    mean, spread = values.mean(axis=0), values.std(axis=0) + 1e-9
    inputs = np.column_stack([np.ones(len(table)), (values - mean) / spread])
    balance = np.where(labels, 0.5 / labels.mean(), 0.5 / (1 - labels.mean())) ** 0.25
    ridge = np.diag([0.0] + [2.0] * len(names))
    beta = np.zeros(len(names) + 1)
    for _ in range(25):  # Newton's method
        p = 0.5 + 0.5 * np.tanh(inputs @ beta / 2)
        curvature = (inputs.T * balance * p * (1 - p)) @ inputs + ridge
        beta += np.linalg.solve(curvature, inputs.T @ (balance * (labels - p)) - ridge @ beta)
    weights = beta[1:] / spread
    return Weights(bias=round(beta[0] - weights @ mean, 3), weights=dict(zip(names, weights.round(3), strict=True)))


def save(model: str, weights: Weights) -> Path:
    path = private_folder("calibration") / _file_name(model)
    with replacing(path) as file:
        file.write(weights.model_dump_json(indent=2).encode())
    return path


def weights_for(model: str) -> Weights:
    """The user's calibration of this very model, else ours, else weights that belong to no model."""
    folders = (home() / "calibration", Path(__file__).with_name("calibration")) if trace.is_on("calibration") else ()
    path = next((path for folder in folders if (path := folder / _file_name(model)).is_file()), None)
    return _read(path, path.stat().st_mtime_ns) if path else UNCALIBRATED


def _file_name(model: str) -> str:
    is_plain = model.replace("-", "").replace(".", "").isalnum()
    return f"{model if is_plain else hashlib.sha256(model.encode()).hexdigest()[:16]}.json"


@lru_cache(maxsize=8)
def _read(path: Path, _modified: int) -> Weights:
    try:
        return Weights.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, ValidationError) as error:
        raise UsageError(f"{path} is not a calibration. Delete it, or run `crews bench calibrate`.") from error
