"""Tuning descriptions and fitting the gate, on arms whose behaviour is known."""

from contextlib import nullcontext
from dataclasses import fields, replace
from pathlib import Path

import pytest

from crews.bench.cases import Attempt, Made, Record
from crews.bench.runs import open_run
from crews.calling.deciding import gate
from crews.config.descriptions import overrides
from crews.errors import UsageError
from tests.bench_cases import bench, case, written

CASES = """
tools:
  px: {description: Get a share quote., arguments: {ticker: string}}
cases:
  single:
    - {ask: Seen ACME, calls: [[px, {ticker: ACME}]]}
    - {ask: Unseen ACME, calls: [[px, {ticker: ACME}]]}
"""


@pytest.fixture
def tune(monkeypatch):
    """Tune with a model that calls when `rule(request, tool name, description)` holds."""

    def start(rule, *options):
        class Arm:
            def attempt(self, case, _seconds):
                (tool,) = case.tools
                words = overrides().get(tool.name)
                calls = rule(case.ask, tool.name, words.description if words else "")
                return Attempt(answer="Fine.", calls=(Made(tool.name, {"ticker": "ACME"}),) if calls else ())

        monkeypatch.setattr("crews.bench.arms.open_arm", lambda *_: nullcontext((Arm(), {})))
        return bench("tune", "--cases", written(CASES), *options)

    return start


def helped_by_use_when(_ask, _name, description):
    return "Use for" in description


def test_only_the_variant_that_helps_is_added_and_comments_stay(tune):
    path = written("# mine\nother: My words.\n", "config/tools.yaml")
    assert "tuned gains 1 and loses 0" in tune(helped_by_use_when)
    assert path.read_text().startswith("# mine\nother: My words.\n")
    assert overrides()["px"].description == 'Get a share quote. Use for requests such as "Seen ACME".'
    assert not overrides()["px"].examples


def test_a_users_entry_changes_only_when_told(tune):
    path = written(text := "px: {description: Mine., arguments: {ticker: A symbol}}", "config/tools.yaml")
    with pytest.raises(UsageError, match="may reword"):
        tune(helped_by_use_when)
    assert path.read_text() == text
    tune(helped_by_use_when, "--overwrite")
    assert overrides()["px"].description.startswith("Mine. Use for") and overrides()["px"].arguments
    assert next(path.parent.glob("*.bak")).read_text() == text


def test_wording_that_fails_on_unseen_cases_is_not_written(tune):
    assert "did worse" in tune(lambda ask, _, description: ask.startswith("Seen") == bool(description))
    assert not Path("config").exists()


def test_a_better_name_is_only_advised(tune):
    assert "px named get_share_quote: +1. Rename it" in tune(lambda _, name, __: "quote" in name)
    assert not Path("config").exists()


def recorded(name, model):
    """The first signal alone tells, and in the direction that no default expects."""
    run, base = open_run(Path(name), {"arm": "crews", "model": model}), case("single-01")
    first, *others = (field.name for field in fields(gate.Signals))
    for number in range(60):
        fits, split = number % 2 == 0, "dev" if number < 40 else "test"
        signals = dict.fromkeys(others, 0.5) | {first: 0.1 if fits else 0.9}
        event = {"event": "proposal", "calls": [{"name": "price" if fits else "text"}], "signals": signals}
        run.add(Record(replace(base, id=str(number), ask=str(number), split=split), Attempt(trace=(event,))))
    return name


def test_calibration_is_fitted_on_development_cases_and_saved():
    before = gate.weights_for("m")
    assert "40 proposals" in bench("calibrate", recorded("a.jsonl", "m"), "--dry-run")
    assert gate.weights_for("m") == before
    assert "Saved in" in bench("calibrate", "a.jsonl")
    assert gate.weights_for("m") != before == gate.weights_for("another")
    assert "no better" in bench("calibrate", "a.jsonl")
    with pytest.raises(UsageError, match="one model"):
        bench("calibrate", "a.jsonl", recorded("b.jsonl", "another"))
