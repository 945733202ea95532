"""`crews chat` as a whole process: piped, on a pseudo-terminal, and killed."""

import json
import os
import subprocess
import sys
import threading
import time

import pytest
from typer.testing import CliRunner

from crews.chat import Conversation, conversations
from crews.cli import app
from crews.errors import UsageError
from crews.models.engine import Reply
from tests.lm_studio import LMStudio
from tests.scripted import Scripted, asks_gist, calls

pytestmark = pytest.mark.usefixtures("pulled", "services")


def command(server, *arguments):
    return [sys.executable, "-m", "crews", "chat", *arguments, "--base-url", server.url]


def chat(*arguments):
    return CliRunner().invoke(app, ["chat", *arguments], catch_exceptions=False).stdout


class Storyteller(Scripted):
    """Asked for a story, it says one sentence and then never ends."""

    def __init__(self, *replies):
        super().__init__(*replies)
        self.telling = threading.Event()

    def generate(self, chat, shape=None, sampling=None, on_text=None):
        if shape or asks_gist(chat) or "a story" not in chat.messages[-1].content.rpartition("\n\nResults")[2]:
            return super().generate(chat, shape, sampling, on_text)
        on_text("Once there was a fox. It")
        self.telling.set()
        for _ in range(1200):
            on_text(" ")  # raises once the client has gone
            time.sleep(0.05)
        return Reply("")


def weather_or_talk(chat, shape):
    is_weather = "Riga" in chat.messages[-1].content or "weather" in chat.messages[-1].content
    return (
        calls(("weather", {"place": "Riga"} if is_weather else {})) if shape else "Shakespeare \x1b[2Jwrote [bold]it."
    )


def test_piped_lines_are_turns_and_the_commands_show_them(meteo):
    lines = "\ufeffWhat's the weather like?\r\n\r\nRiga\r\n/exit\r\nnever asked\r\n".encode()
    with LMStudio(Scripted(weather_or_talk)) as server:
        done = subprocess.run(command(server, "-n", "trip", "--json"), input=lines, capture_output=True, timeout=120)
    asked, answered = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, asked["status"], answered["status"]) == (0, "needs_input", "answered")
    assert b"-> weather" in done.stderr

    assert chat("list").split()[3:] == ["2", "turns", "What's", "the", "weather", "like?"]
    assert '> Riga\n-> weather {"place": "Riga"}\n<- Riga, Latvia' in chat("show", "trip")
    assert json.loads(chat("show", "trip", "--json").splitlines()[1])["calls"] == answered["calls"]
    chat("clear", "trip")
    assert json.loads(chat("list", "--json"))["turns"] == 0
    chat("delete", "trip")
    assert conversations() == []


@pytest.mark.parametrize(
    "arguments", ["resume", "resume none", "show none", "clear none", "delete none", "--memory all", "--window 0"]
)
def test_mistakes_are_named_before_a_model_loads(arguments):
    with pytest.raises(UsageError):
        chat(*arguments.split())


def test_a_kill_loses_no_turn_or_call_and_another_process_goes_on(meteo):
    engine = Storyteller(weather_or_talk)
    with LMStudio(engine) as server:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command(server, "-n", "trip"), **pipes) as first:
            try:
                print("Write a poem\nGet the weather in Riga, and write a story", file=first.stdin, flush=True)
                assert engine.telling.wait(60)
                second = subprocess.Popen(command(server, "resume"), **pipes)
                print("Write a haiku about rivers", file=second.stdin, flush=True)
                assert any("Waiting for a turn" in line for line in second.stderr)
            finally:
                first.kill()
        assert second.communicate(timeout=60)[0] == "Shakespeare [2Jwrote [bold]it.\n"
    turns = Conversation("trip").turns()
    assert [(turn.status, len(turn.calls)) for turn in turns] == [("answered", 0), ("stopped", 1), ("answered", 0)]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_typing_editing_streaming_and_ctrl_c(meteo):
    import pexpect

    def enter(keys, expected):
        terminal.expect_exact("\x1b[?2004h")  # the line editor has taken over the terminal
        terminal.send(keys)
        terminal.expect_exact(expected)

    with LMStudio(Storyteller(weather_or_talk)) as server:
        program, *arguments = command(server, "-n", "typed")
        env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        with pexpect.spawn(program, arguments, env=env, encoding="utf-8", timeout=40) as terminal:
            enter("eather in Rigx\x7fa\x01W\r", '-> weather {"place": "Riga"}')
            enter("Write a story\r", "Once there was a fox.")
            terminal.sendintr()
            terminal.expect_exact("Stopped.")
            enter("never asked\x03", "Ctrl-D or /exit")
            enter("Write a\x1b\rpoem\r", "wrote [bold]it.")
            enter("/memory\r", "Memory: summary")
            enter("/typo\r", "There is no command /typo")
            enter("\x04", 'crews chat resume "typed"')
            terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    assert [(turn.question, turn.status) for turn in Conversation("typed").turns()] == [
        ("Weather in Riga", "answered"),
        ("Write a story", "stopped"),
        ("Write a\npoem", "answered"),
    ]
