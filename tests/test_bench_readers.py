"""Whatever a file holds, its reader gives what was written or a clear error."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crews.bench import text
from crews.bench.bfcl import read_bfcl
from crews.bench.case_file import read_cases
from crews.bench.cases import Attempt, Made, Record
from crews.bench.files import write_text
from crews.bench.runs import labels, open_run, read_run
from crews.bench.scoring import judge
from crews.bench.summary import summarise
from crews.errors import UsageError
from tests.bench_cases import CASES, bfcl_folder, case, written

few = settings(max_examples=60, suppress_health_check=list(HealthCheck))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-9, 9) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
WORDS = st.text(min_size=1, max_size=20).map(lambda words: f"<{words}>")
SETUP = {"arm": "crews", "model": "m", "without": ["gate"]}


def damaged(data, content):
    """A copy with one value, at any depth, replaced."""
    copy = json.loads(json.dumps(content))

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from places(node[key])

    found = list(places(copy))
    node, key = found[data.draw(st.integers(0, len(found) - 1))]
    node[key] = data.draw(VALUES)
    return copy


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def new_run(*records):
    Path("run.jsonl").unlink(missing_ok=True)
    run = open_run(Path("run.jsonl"), SETUP)
    for record in records:
        run.add(record)
    return run.path


@few
@given(WORDS, WORDS)
def test_a_cases_words_are_read_as_written(ask, result):
    content = yaml.safe_load(CASES)
    content["cases"] = {"single": [{"ask": ask, "calls": [["price", {"ticker": "A|B"}, result]]}]}
    (read,) = read_cases(written(yaml.safe_dump(content)))
    assert (read.ask, read.calls[0].result, read.calls[0].arguments) == (ask, result, {"ticker": ["A", "B"]})


@few
@given(st.data())
def test_a_damaged_case_file_is_refused_or_can_be_scored(data):
    with suppress(UsageError):
        for read in read_cases(written(yaml.safe_dump(damaged(data, yaml.safe_load(CASES))))):
            assert judge(Record(read, Attempt(calls=(Made("price", {"ticker": "none of them"}),)))).faults


@few
@given(st.data())
def test_a_damaged_bfcl_file_is_refused_or_can_be_scored(data):
    files = sorted(bfcl_folder().rglob("*.json"))
    firsts = [json.loads(file.read_text().splitlines()[0]) for file in files]
    for file, row in zip(files, damaged(data, firsts), strict=True):
        written(lines([row]), file)
    with suppress(UsageError):
        (read,) = read_bfcl(Path("b"))
        assert text.failed([Record(read, Attempt())]) or not read.calls


@few
@given(WORDS, VALUES, st.integers(2, 200))
def test_a_run_reads_back_and_a_cut_loses_only_the_last_case(answer, arguments, cut):
    first = Record(case("single-01"), Attempt("answered", answer, (Made("price", arguments, answer),)))
    records = [first, replace(first, case=replace(first.case, id="other"))]
    path = new_run(*records)
    assert read_run(path).records == records
    path.write_bytes(path.read_bytes().rstrip()[:-cut])
    assert read_run(path).records == [first]


@few
@given(st.data())
def test_a_damaged_run_is_refused_or_can_be_shown(data):
    record = Record(case("single-02"), Attempt(calls=(Made("text", {"phone": "555", "body": "hello"}, "Sent."),)))
    stored = asdict(record)
    for tool in stored["case"]["tools"]:
        tool["parameters"] = {}  # a schema is stored as it came, and is not checked
    rows = damaged(data, [{"crews_bench": 1, "setup": SETUP}, stored])
    with suppress(UsageError):
        run = read_run(written(lines(rows), "run.jsonl"))
        assert "Task success" in text.table(labels([run]), [summarise(run.records)])


@pytest.mark.parametrize("reader", [read_run, read_bfcl, read_cases])
def test_endless_nesting_is_refused(reader):
    with pytest.raises(UsageError):
        reader(written("[" * 100_000, "deep.json"))


def test_java_cases_are_refused_before_their_types_reach_the_scorer():
    for file in bfcl_folder().rglob("*.json"):
        written(file.read_text().replace("simple_python", "simple_java"), file)
    with pytest.raises(UsageError, match="only the Python cases"):
        read_bfcl(Path("b"))


def test_a_failed_write_is_named_and_leaves_no_draft():
    run = read_run(new_run())
    run.path.unlink()
    run.path.mkdir()
    with pytest.raises(UsageError, match="Cannot write"):
        run.add(Record(case("single-01"), Attempt()))
    with pytest.raises(UsageError, match="Cannot write"):
        write_text(run.path, "")
    assert not list(Path().glob("*.tmp"))
