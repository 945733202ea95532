"""Descriptions, their overrides, and the crewAI wrapper."""

import shutil
from pathlib import Path

import pytest
from crewai.tools.tool_failure import ToolFailure

from crews.config.descriptions import Description, built_in, overrides
from crews.config.folders import config_files
from crews.config.yaml_file import MAX_BYTES
from crews.errors import UsageError
from crews.tools import ALL, _summator, summator, weather
from crews.tools._wrap import wrap


def write(text, *, workspace=True, encoding="utf-8"):
    path = config_files("tools.yaml")[workspace]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("tool", ALL, ids=lambda tool: tool.name)
def test_every_tool_says_when_and_when_not(tool):
    wording = built_in()[tool.name]
    assert "Use for " in wording.description
    assert wording.description.split(". ")[-1].startswith("Not for ")
    assert tool.description == wording.description
    assert {name: f.description for name, f in tool.args_schema.model_fields.items()} == wording.arguments
    assert not tool.result_as_answer


def test_results_and_failures_reach_crewai():
    assert summator.run(numbers=[0.1, "0.2"]).value == "0.3"
    assert summator.to_structured_tool().invoke({"numbers": [10**30, 1]}).value == str(10**30 + 1)
    failure = summator.run(numbers=[True])
    assert isinstance(failure, ToolFailure)
    assert failure.message.startswith("Could not add")


def test_weather_is_never_cached():
    assert not weather.cache_function({}, "")


def test_a_misnamed_argument_is_not_ignored():
    with pytest.raises(ValueError, match="date"):
        weather.run(place="", date="tomorrow")


def test_an_undescribed_argument_is_refused():
    def summator(numbers: list[int], base: int) -> str: ...

    with pytest.raises(UsageError, match="'base' of summator has no description"):
        wrap(summator)


def test_the_wrapper_applies_overrides():
    write("summator: Totals invoices.")
    tool = wrap(_summator.summator)
    assert tool.description == "Totals invoices."
    assert tool.args_schema.model_fields["numbers"].description == built_in()["summator"].arguments["numbers"]
    write("summator: {arguments: {amounts: Money.}}")
    with pytest.raises(UsageError, match="Its arguments: numbers"):
        wrap(_summator.summator)


def test_the_workspace_overrides_the_user_folder_field_by_field():
    write("mine: {description: Weak., arguments: {a: A., b: B.}, examples: [Hi]}", workspace=False)
    write("version: 1\nmine: {description: Strong., arguments: {b: Better.}}")
    assert overrides() == {
        "mine": Description(description="Strong.", arguments={"a": "A.", "b": "Better."}, examples=["Hi"])
    }


def test_an_edit_is_seen_at_once():
    write("mine: One.")
    assert overrides()["mine"].description == "One."
    path = write("mine: Another.")
    assert overrides()["mine"].description == "Another."
    path.unlink()
    assert overrides() == {}


def test_the_shipped_example_changes_nothing():
    shutil.copy(Path(__file__).parents[1] / "config" / "tools.yaml", write(""))
    assert overrides() == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(encoding):
    write("mine:\r\n  description: Météo.\r\n", encoding=encoding)
    assert overrides()["mine"].description == "Météo."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: A.\nmine:\n  descripton: X.", "line 3, at mine.descripton: there is no such field"),
        ("mine:\n  examples:\n    - Hi\n    - 12", "line 4, at mine.examples.1: expected text"),
        ("mine: A.\nmine: B.", "line 2: 'mine' appears twice"),
        ("mine: Use for: sums", "line 1: mapping values"),
        ("mine: !!python/name:len", "line 1: could not determine"),
        ("- mine", "the top level"),
        ("version: 2", "at version"),
        ("mine: Météo", "UTF-8"),
        ("mine: 2026-13-45", "quotes"),
        ("#" * (MAX_BYTES + 1), "larger than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_file_and_place(text, message):
    path = write(text, encoding="cp1252")
    with pytest.raises(UsageError) as caught:
        overrides()
    assert str(path) in str(caught.value)
    assert message in str(caught.value)
