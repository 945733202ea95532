"""The page in a real browser, started in a folder that tries to open it up."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bench_cases import written
from tests.scripted_page import MARKUP

pytest.importorskip("streamlit")
playwright = pytest.importorskip("playwright.sync_api")
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium or Chrome on the PATH")

_WATCH = "document.addEventListener('securitypolicyviolation', event => blocked(event.blockedURI))"


@pytest.fixture
def other_port():
    """Stands for another site. Nothing listens there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def address(pulled, meteo, other_port):
    site = f"http://127.0.0.1:{other_port}"
    options = f'[server]\nbaseUrlPath = "x"\n[theme]\nfont = "Odd:{site}/font.css"\n'
    written(options, ".streamlit/config.toml")
    written(f'CREWS_FORECAST_URL = "{site}"\n', ".streamlit/secrets.toml")
    variables = {"PYTHONPATH": str(Path(__file__).parents[1]), "STREAMLIT_SERVER_BASE_URL_PATH": "y"}
    variables["PYTHONPATH"] += os.pathsep + os.environ.get("PYTHONPATH", "")
    command = [sys.executable, "-m", "tests.scripted_page", "ui", "--port", "0", "--model", "smollm2-1.7b"]
    with subprocess.Popen(command, env=os.environ | variables, stderr=subprocess.PIPE, text=True) as server:
        said = ""
        try:
            while not (found := re.search(r"The page is at (\S+)", said)):
                said += (line := server.stderr.readline())
                assert line, said
            yield found[1]
        finally:
            server.kill()
        said += server.stderr.read()
    assert set(re.findall(r"REACHED (\S+)", said)) == {"127.0.0.1"} and "Traceback" not in said, said


def test_a_visit_loads_nothing_from_elsewhere_and_keeps_text_as_text(address, other_port):
    expect, markup, requested, blocked = playwright.expect, MARKUP.format(other_port), [], []
    expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        context = driver.chromium.launch(executable_path=BROWSER).new_context()
        context.set_default_timeout(60_000)
        context.on("request", lambda request: requested.append(request.url))
        context.expose_function("blocked", lambda url: blocked.append(url))
        context.add_init_script(_WATCH)
        page = context.new_page()
        page.on("websocket", lambda connection: requested.append(connection.url.replace("ws", "http", 1)))

        def ask(question):
            page.get_by_test_id("stChatInputTextArea").fill(question)
            page.get_by_test_id("stChatInputSubmitButton").click()

        page.goto(f"{address}/?crew=weather")
        ask(f"{markup} wait")
        expect(page).to_have_url(re.compile("conversation="))
        expect(page.get_by_role("button", name="Stop")).to_be_visible()
        page.reload()
        page.get_by_role("button", name="Stop").click()
        # Lists, because a plain text fails at once if an old element is still there beside the new one.
        expect(page.locator(".answer")).to_have_text(["Stopped."])
        expect(page.locator(".question")).to_have_text([f"{markup} wait"])
        expect(page.locator(".st-key-conversations")).to_contain_text(markup[:100])

        ask("What is the weather in Riga for the next 5 days?")
        expect(page.locator(".call.done")).to_contain_text(["place: Riga"])
        expect(page.get_by_test_id("stVegaLiteChart").locator("svg .mark-line")).to_have_count(2)

        page.get_by_role("link", name="Documents").click()
        upload = {"name": "![a](b.png) __c__.txt", "mimeType": "text/plain", "buffer": markup.encode()}
        page.locator("input[type=file]").set_input_files(upload)
        expect(page.locator(".answer")).to_have_text([f"Added {upload['name']}."])
        page.get_by_role("link", name="Benchmarks").click()
        expect(page.get_by_text("no saved runs")).to_be_visible()
        page.get_by_role("link", name="Crews").click()
        expect(page.locator(".question")).to_have_count(2)
        expect(page.get_by_placeholder("Ask the weather crew")).to_be_visible()

    assert [url for url in requested if not url.startswith((f"{address}/", "data:", "blob:"))] == []
    assert set(blocked) <= {"inline"}  # a line of Streamlit's for search engines
