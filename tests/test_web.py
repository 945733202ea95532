"""The page's views on a scripted model, and who may use it."""

import html
import re
import socket
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies
from markdown_it import MarkdownIt
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect
from typer.testing import CliRunner

from crews import LocalLLM, chat
from crews.bench.cases import Attempt, Made, Record
from crews.bench.runs import open_run
from crews.cli import app
from crews.config.folders import home
from crews.documents import Documents
from crews.errors import UsageError
from crews.models import loading, store
from crews.progress import progress
from crews.tools import pictures
from tests.bench_cases import case, written
from tests.scripted import Scripted
from tests.scripted_page import MARKUP, reply
from tests.tool_services import png

AppTest = pytest.importorskip("streamlit.testing.v1").AppTest

from crews.web import charts, text, uploads  # noqa: E402
from crews.web.access import Guard  # noqa: E402
from crews.web.runs import RUNS, Run  # noqa: E402

pytest_plugins = ["tests.document_parts"]
TRIP = """
agents:
  reporter: {role: a reporter, goal: Report the weather., backstory: Brief., tools: [weather]}
tasks:
  report: {description: "Get the weather for my trip {day}.", expected_output: The weather.}
"""


@pytest.fixture(autouse=True)
def engine(pulled, monkeypatch):
    monkeypatch.setenv("CREWS_MODEL", "smollm2-1.7b")
    monkeypatch.setattr("crews.bridge.llm.open_engine", lambda _: scripted)
    monkeypatch.setattr("crews.bridge.defaults._stand_in", {})
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # Streamlit puts its script there
    scripted = Scripted(reply)
    RUNS.__init__()
    yield scripted
    Path("go").touch()
    settled()


def tab(view="crews", **address):
    page = AppTest.from_string(f"from crews.web.views import {view}\n{view}.show()", default_timeout=30)
    page.query_params.update(address)
    return page.run()


def settled(page=None):
    """The page once every run so far has ended."""
    done = threading.Event()
    RUNS.start("", "", lambda _: (done.set(), ("answered", ""))[1])
    assert done.wait(60)
    return None if page is None else page.run()


def ask(page, question):
    return page.chat_input[0].set_value(question).run()


def press(page, label):
    return next(button for button in page.button if label in button.label).click().run()


def markup(page):
    assert not page.exception
    return "\n".join(element.proto.body for element in page.main.get("html"))


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup(page))).split())


def test_a_sample_shows_its_agent_call_answer_and_cost():
    page = settled(press(tab(), "summator"))
    assert re.search(r"Bookkeeper .*summator numbers: \[12345, 54321].* 66666.* scripted [\d.]+ s tokens", words(page))
    assert [(each.crew, each.turns) for each in chat.conversations()] == [("summator", 1)]


def test_a_question_back_is_answered_and_a_forecast_is_charted(meteo):
    page = settled(ask(tab(crew="weather"), "What is the weather?"))
    assert "needs_input" in markup(page) and "Reply" in page.chat_input[0].placeholder
    settled(ask(page, "Riga, for the next 5 days"))
    assert "place: Riga" in words(page) and "temperature forecast" in words(page)
    assert len(page.get("vega_lite_chart")) == 1


def test_a_run_outlives_its_tab_and_others_wait_their_turn():
    first = ask(tab(crew="summator"), "wait, and add 1 and 2")
    second = ask(tab(crew="summator"), "Add 30 and 40")
    assert "Waiting" in words(second)
    reloaded = tab(crew="summator", conversation=first.session_state["conversation"])
    assert "wait, and add 1 and 2" in words(reloaded)
    settled(press(reloaded, "Stop"))
    assert words(settled(first)).count("wait, and add") == 1 and "Stopped" in words(first)
    assert "30 + 40 = 70" in words(settled(second)) and "wait" not in words(second)


def test_a_waiting_run_is_stopped_at_once():
    page = ask(ask(tab(crew="summator"), "wait, and add 1 and 2"), "Add 30 and 40")
    [button for button in page.button if button.label == "Stop"][1].click().run()
    assert "Stopped before it began" in words(page)
    Path("go").touch()
    assert [turn.status for turn in chat.Conversation(settled(page).session_state["conversation"]).turns()] == [
        "answered"
    ]


def test_a_conversation_from_the_terminal_is_resumed_cleared_and_deleted(engine):
    chat.Conversation("sums", crew="summator", llm=LocalLLM(engine=engine)).ask("Add 12 and 30")
    page = press(tab(), "Add 12 and 30")
    assert "numbers: [12, 30]" in words(page) and page.selectbox("crew").value == "summator"
    settled(ask(page, "Add 5 and 6"))
    assert [each.turns for each in chat.conversations()] == [2]
    assert "Add 5" not in words(press(page, "Clear its turns"))
    assert [each.turns for each in chat.conversations()] == [0]
    press(page, "Delete it")
    assert chat.conversations() == [] and not page.exception


def test_a_crew_file_takes_its_inputs_and_a_reply(meteo):
    written(TRIP, "config/trip.yaml")
    page = press(tab(crew="config/trip.yaml"), "Run")
    assert "needs a value for day" in words(page)
    page.text_input[0].set_value("today")
    assert "needs_input" in markup(settled(press(page, "Run")))
    assert "place: Lima" in words(settled(ask(page, "Lima")))


def test_a_model_is_downloaded_only_when_asked(monkeypatch):
    pulled = []

    def pull(model, context_size):
        with progress("Downloading", 10) as advance:
            advance(5)
            pulled.append((model, RUNS.at("download qwen3-4b")[0].activity))
        raise UsageError("The hub refused.")

    monkeypatch.setattr(store, "pull", pull)
    page = tab(model="qwen3-4b")
    assert "qwen3-4b is not on this machine" in words(page) and page.chat_input[0].disabled and not pulled
    assert "The hub refused." in words(settled(press(page, "Download")))
    assert pulled == [("qwen3-4b", ("Downloading", 5, 10))]


def test_a_link_cannot_choose_what_is_not_on_offer():
    written(TRIP, "elsewhere.yaml")
    page = tab(model="someone/weights", crew="elsewhere.yaml")
    assert (page.selectbox("model").value, page.selectbox("crew").value) == ("smollm2-1.7b", "assistant")


@pytest.mark.parametrize(("name", "kept"), [("smollm2-1.7b", True), ("another", False)])
def test_only_the_chosen_model_stays_in_memory(monkeypatch, name, kept):
    monkeypatch.setattr(loading, "loaded", {"key": SimpleNamespace(name=name, close=lambda: None)})
    settled(press(tab(), "summator"))
    assert bool(loading.loaded) == kept


def test_the_latest_plan_is_shown_and_a_crash_ends_the_run():
    def work(run):
        run.on_event("plan", {"steps": ["First"]})
        run.on_event("plan", {"steps": ["First", "Second"]})
        raise KeyError("slip")

    RUNS.start("here", "Go", work)
    page = settled(AppTest.from_string("from crews.web.timeline import *\nTimeline('here').show()", default_timeout=30))
    assert re.findall("<li>(.*?)</li>", markup(page)) == ["First", "Second"] and "KeyError: 'slip'" in words(page)


def test_only_pictures_in_their_folder_are_shown(tmp_path):
    ours = pictures.save("chart", "Riga", "png", png())
    (other := tmp_path / ours.name).write_bytes(png())
    assert charts._pictures(f"The chart is saved as {ours}") == [ours]
    assert charts._pictures(f"The chart is saved as {other}") == []


def test_documents_are_added_cited_and_removed(embedder):
    page = tab("documents")
    assert page.chat_input[0].disabled
    lease = b"\xef\xbb\xbfThe flat is in Riga. The deposit is 900 euros.\r\n"
    files = [("lease.txt", lease, "text/plain"), ("scan.pdf", b"no PDF", "application/pdf")]
    settled(page.file_uploader[0].set_value(files).run())
    assert re.search("Skipped scan.pdf: it .* Added lease.txt", words(page))
    assert [path.name for path in (home() / "uploads").iterdir()] == ["lease.txt"]
    page.toggle[0].set_value(True).run()
    settled(ask(page, "What is the deposit?"))
    assert "The flat is in Riga. <mark>The deposit is 900 euros.</mark>" in markup(page)
    press(page, "Remove")
    assert Documents().entries() == [] and not any((home() / "uploads").iterdir())


def test_an_upload_stays_in_its_folder_and_replaces_nothing(documents):
    for name, content in [("../../a.txt", b"One."), ("C:\\x\\a.txt", b"Two."), ("a.txt", b"One."), ("é" * 300, b"")]:
        uploads.add(documents, name, content)
    kept = {path.name: path.read_bytes() for path in (home() / "uploads").iterdir()}
    assert kept == {"a.txt": b"One.", "a (2).txt": b"Two."}
    documents.add(own := written("Mine.", "mine.txt").resolve())
    uploads.remove(documents, str(own))
    assert own.exists()


def test_benchmark_runs_are_compared_with_their_failures():
    assert "no saved runs" in tab("benchmarks").info[0].value
    right = Attempt(answer="1234.56 USD", calls=(Made("price", {"ticker": "ACME"}, "1234.56 USD"),))
    for arm, attempt in {"crews": right, "stock": Attempt(answer=MARKUP)}.items():
        open_run(home() / "bench" / f"{arm}.jsonl", {"arm": arm, "model": "m"}).add(Record(case("single-01"), attempt))
    page = tab("benchmarks")
    page.multiselect[0].set_value(sorted((home() / "bench").iterdir())).run()
    assert "Task success 100% 1/1 0% 0/1" in words(page) and "stock failed 1 of 1" in words(page)
    assert MARKUP in words(page) and "<img" not in markup(page)


def test_a_broken_file_is_explained_in_the_whole_page():
    written("agents: [", "config/broken.yaml")
    page = AppTest.from_file(str(text.LOOK.with_name("page.py")), default_timeout=30)
    page.query_params["crew"] = "config/broken.yaml"
    assert "broken.yaml" in words(page.run()) and 'role="alert"' in markup(page)


@given(strategies.text("`a *![]()<>\\\n:", min_size=1).filter(str.strip))
def test_a_label_is_one_code_span(words):
    (span,) = MarkdownIt().parse(text.label(words, 10**6))[1].children
    assert (span.type, span.content) == ("code_inline", " ".join(words.split()))


def test_a_failed_call_is_marked():
    run = Run("", "")
    run.on_event("call", {"tool": "t", "arguments": {}})
    run.on_event("result", {"tool": "t", "arguments": {}, "result": "Error: no signal"})
    assert [call.failed for call in run.calls] == [True]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "site.example:8501"},
        {"origin": "http://site.example"},
        {"origin": "http://localhost:3000"},
        {"origin": "null"},
    ],
)
def test_other_sites_are_refused(headers):
    client = TestClient(Guard(PlainTextResponse("page")), "http://localhost:8501")
    own = client.get("/", headers={"origin": "http://localhost:8501"})
    assert own.text == "page" and "frame-ancestors 'none'" in own.headers["content-security-policy"]
    assert client.get("/", headers=headers).status_code == 403
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("ws://localhost:8501/", headers=dict(headers)):
        pass


def test_a_busy_port_and_a_missing_extra_name_their_remedies(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match="Give another --port"):
        CliRunner().invoke(app, ["ui", "--port", str(taken.getsockname()[1])], catch_exceptions=False)
    monkeypatch.setitem(sys.modules, "streamlit", None)
    with pytest.raises(UsageError, match=r"pip install .*\[ui]"):
        CliRunner().invoke(app, ["ui"], catch_exceptions=False)
