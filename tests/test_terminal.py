"""The commands on an unfriendly terminal: a legacy encoding, a pipe that closes, too much input, no home."""

import io
import json
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.bridge import events
from crews.cli import main
from crews.cli.outcome import Answer
from crews.cli.terminal import readable
from crews.cli.tracing import tracing
from crews.errors import UsageError
from crews.progress import progress, watching
from tests.crew_parts import by_shape
from tests.lm_studio import LMStudio
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("in_process")


class Closed(io.BytesIO):
    def write(self, _):
        raise BrokenPipeError(32, "Broken pipe")


def crews(*arguments, encoding="utf-8", typed=b"", out=None, err=None):
    """The exit code, standard output and standard error."""
    files = {"stdin": io.BytesIO(typed), "stdout": out or io.BytesIO(), "stderr": err or io.BytesIO()}
    streams = {name: io.TextIOWrapper(file, encoding, newline="\n") for name, file in files.items()}
    with patch.multiple(sys, argv=["crews", *arguments], **streams), pytest.raises(SystemExit) as end:
        main()
    return end.value.code, *(files[name].getvalue().decode(encoding) for name in ("stdout", "stderr"))


@pytest.fixture
def model(pulled, meteo, monkeypatch):
    reply = by_shape(weather=calls(("weather", {"place": "Минск"})), text="It is cold.")
    with LMStudio(Scripted(reply)) as server:
        monkeypatch.setenv("CREWS_BASE_URL", server.url)
        monkeypatch.setenv("CREWS_TOOLS_OFF", "wikipedia, stock_history")
        yield


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_legacy_console_gets_the_nearest_spelling(encoding, model):
    Path("Минск.md").write_text("The low in Минск was −7.5 °C.", encoding="utf-8")
    asked = "What is the weather in Минск?"
    for arguments in (
        ["ask", asked, "--trace"],
        ["chat", "--name", "Минск"],
        ["chat", "list"],
        ["chat", "show", "Минск"],
        ["chat", "delete", "Минск"],
        ["init", "Минск"],
    ):
        code, *said = crews(*arguments, encoding=encoding, typed=asked.encode())
        assert (code, "Minsk" in "".join(said)) == (0, True), said
    assert "Minsk" in crews("run", "Минск.yaml", encoding=encoding)[2]
    assert crews("docs", "add", "Минск.md", encoding=encoding)[0] == 0
    assert "in Minsk was -7.5 " in crews("docs", "search", "low", encoding=encoding)[1]
    assert json.loads(crews("docs", "list", "--json", encoding=encoding)[1])[0]["source"].endswith("Минск.md")


@pytest.mark.parametrize(("closed", "code"), [("out", 1), ("err", 0)])
def test_a_closed_pipe_never_runs_a_tool_twice(closed, code, model, meteo):
    with patch("crews.cli.terminal._drop_unwritten"):  # these streams have no file behind them
        assert crews("ask", "What is the weather in Минск?", **{closed: Closed()})[0] == code
    assert [request.endpoint for request in meteo.requests].count("forecast") == 1


@pytest.mark.parametrize(
    ("words", "typed", "said"),
    [
        (["-"], b"word " * 200_000, "over 500 kB"),
        (["word"] * 200_000, b"", "over 500 kB"),
        (["-"], "Weather in Köln".encode("cp1252"), "UTF-8"),
        (["Weather in K\udcf6ln"], b"", "UTF-8"),
        (["-"], b"\xef\xbb\xbf\r\n", "empty"),
    ],
    ids=["long input", "long arguments", "cp1252 input", "cp1252 argument", "blank"],
)
def test_an_unusable_question_is_refused_before_a_model_is_looked_for(words, typed, said):
    code, out, _ = crews("ask", "--json", "--model", "none.gguf", *words, typed=typed)
    assert code in (1, 2)
    assert said in json.loads(out)["answer"]


@pytest.mark.parametrize("arguments", [["ask", "6 + 9"], ["chat"], ["run", "config/example.yaml"], ["doctor"]])
def test_a_home_that_cannot_be_written_is_named_with_a_remedy(arguments, monkeypatch):
    crews("init")
    for name in ("CREWS_HOME", "CREWAI_STORAGE_DIR"):
        monkeypatch.setenv(name, str(Path("config/example.yaml/home").absolute()))
    code, *said = crews(*arguments)
    assert (code, "set CREWS_HOME" in "".join(said)) == (1, True), said


def test_a_watcher_hears_of_a_step_from_start_to_end():
    heard = []
    with watching(lambda *news: heard.append(news)), progress("Copying", 5) as advance:
        advance(2)
        advance(3)
    assert heard == [("Copying", 0, 5), ("Copying", 2, 5), ("Copying", 5, 5), ("", 0, None)]


def test_the_trace_shows_a_plan(capsys):
    with tracing(True):
        events.emit("plan", steps=["Get the temperature in Lima"])
    assert capsys.readouterr().err == '== plan\n   steps: ["Get the temperature in Lima"]\n'


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_utf8_is_read_whatever_the_locale(text):
    assert readable(text) == readable(text.encode().decode("ascii", "surrogateescape")) == text
    with pytest.raises(UsageError):
        readable(text.encode() + b"\xff")


@given(st.lists(st.text("ab \x1b\x9b"), max_size=4), st.text("ab\x1b"))
def test_streamed_pieces_and_the_rest_make_the_answer_once_with_no_control_codes(pieces, rest):
    whole, answer = "".join(pieces) + rest, Answer()
    with patch("sys.stdout", io.StringIO()) as out:
        for piece in pieces:
            answer.show(piece)
        answer.finish({"answer": whole, "status": "answered"})
    assert out.getvalue().replace(" ", "") == "".join(filter(str.isalpha, whole)) + "\n"
