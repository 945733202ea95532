"""Every arm through real crews, on scripted models; then resuming, comparing and reporting."""

import json
import re
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from crews.bench.arms import open_arm
from crews.bench.backends import Stage
from crews.bench.case_file import SUITE, read_cases
from crews.bench.cases import Attempt, Record
from crews.bench.runs import open_run, read_run
from crews.bench.scoring import judge
from crews.config.settings import load_settings
from crews.errors import EngineError, UsageError
from tests.bench_cases import CASES, bench, bfcl_folder, case, written
from tests.lm_studio import LMStudio
from tests.mock_server import openai_style

CARD = 'Use it so:\nprompt = Template("""Tools: {{ tools }}. Call one.""")'


def replies(*messages):
    """A chat route. A message is text, a (tool, arguments) pair, or None for silence. The last repeats."""
    left = list(messages)

    def route(exchange):
        message = left.pop(0) if len(left) > 1 else left[0]
        if message is None:
            return exchange.fall_silent()
        body = {"role": "assistant", "content": message}
        if isinstance(message, tuple):
            function = {"name": message[0], "arguments": json.dumps(message[1])}
            body |= {"content": None, "tool_calls": [{"id": "1", "type": "function", "function": function}]}
        usage = {"prompt_tokens": 50, "completion_tokens": 5, "prompt_tokens_details": {"cached_tokens": 40}}
        choices = [{"index": 0, "message": body, "finish_reason": "stop"}]
        exchange.reply({"id": "1", "choices": choices, "usage": usage | {"total_tokens": 55}})

    return route


def attempt(server, arm, *options, name="single-01"):
    chosen = ["--cases", written(CASES), "--case", name, "--arm", arm]
    bench(*chosen, "--base-url", server.url, "--out", "run.jsonl", *options)
    return read_run(Path("run.jsonl")).records[-1]


def test_stock_runs_the_tools_and_its_stray_calls_count(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    script = replies(("quote", {}), ("price", {}), ("price", {"ticker": "ACME"}), "It is 1234.56 USD.")
    with openai_style(script) as server:
        record = attempt(server, "stock")
    assert server.chats[-1]["messages"][-1]["content"] == "1234.56 USD"
    assert list(dict(judge(record).faults)) == ["unknown_tool", "invalid_arguments"]
    assert record.attempt.tokens == {"evaluated": 40, "reused": 160, "generated": 20}
    assert "secret" not in str(server.seen)


def test_react():
    action = 'Thought: look\nAction: price\nAction Input: {"ticker": "ACME"}'
    with openai_style(replies(action, "Thought: done\nFinal Answer: 1234.56")) as server:
        assert judge(attempt(server, "react")).success
    assert "tools" not in server.chats[0]


def test_card_calls_from_the_cards_prompt_and_answers_from_results():
    call = '<tool_call>[{"name": "price", "arguments": {"ticker": "ACME"}}]</tool_call>'
    with openai_style(replies(call, call, "1234.56 USD")) as server:
        record = attempt(server, "card", "--card", written(CARD, "README.md"))
    assert judge(record).success and len(record.attempt.calls) == 1
    assert re.fullmatch(r'Tools: \[.*"price".*\]\. Call one\.', server.chats[0]["messages"][0]["content"])
    assert '"ACME"}) returned: 1234.56 USD' in server.chats[2]["messages"][1]["content"]


@pytest.fixture
def no_embedder(monkeypatch):
    def refuse():
        raise EngineError("offline")

    monkeypatch.setattr("crews.models.store.embedder_folder", refuse)


@pytest.mark.parametrize("name", ["crews", "stock"])
def test_a_server_that_dies_ends_the_run_and_fails_no_case(no_embedder, name):
    with ExitStack() as stack:
        with LMStudio(["Lima"]) as server:
            arm, _ = stack.enter_context(open_arm(name, load_settings(base_url=server.url)))
        with pytest.raises(EngineError):
            arm.attempt(case("single-01"), 30)


def test_the_crews_arm_goes_through_the_pipeline(no_embedder):
    def reply(chat, shape):
        call = {"name": "price", "arguments": {"ticker": "ACME"}}
        return json.dumps([call]) if shape else "It is 1234.56 USD."

    with LMStudio([reply]) as server:
        record = attempt(server, "crews", "--without", "gate")
    assert judge(record).success
    assert record.attempt.trace[-1]["calls"][0]["name"] == "price"
    assert read_run(Path("run.jsonl")).setup["without"] == ["gate"]


def test_bfcl_takes_one_reply_and_maps_names_back():
    with openai_style(replies(("a_b", {"city": "New York NY", "area": {"w": 2}}))) as server:
        output = bench("--cases", bfcl_folder(), "--arm", "stock", "--base-url", server.url, "--json")
    assert json.loads(output)["measures"]["Right calls"]["count"] == len(server.chats) == 4
    assert server.chats[0]["tools"][0]["function"]["parameters"]["properties"]["size"] == {"type": "number"}


def test_a_slow_case_fails_but_one_cut_by_the_runs_time_is_not_counted():
    with openai_style(replies(None)) as server:
        assert attempt(server, "stock", "--case-seconds", 0.3).attempt.status == "timed_out"
        attempt(server, "stock", "--minutes", 0.005, name="single-02")
    assert len(read_run(Path("run.jsonl")).records) == 1


def test_a_killed_run_resumes_and_scores_the_same_with_no_model():
    path = Path("run.jsonl")
    with openai_style(replies("Lima")) as server:
        command = ["--cases", written(CASES), "--arm", "stock", "--base-url", server.url, "--out", path]
        bench(*command, "--limit", 3)
        path.write_bytes(path.read_bytes()[:-40])
        live = bench(*command)
        assert len(server.chats) == 7 + 1
        with pytest.raises(UsageError, match="another arm"):
            bench(*command, "--arm", "react")
        written(CASES.replace("Peru", "Chile"))
        with pytest.raises(UsageError, match="another case"):
            bench(*command)
    assert bench("score", path) == live
    assert "Capital" not in (failures := bench("score", path, "--failures")) and "Book a taxi." in failures


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--arm", "best"], "The arms"),
        (["--kind", "hard"], "The kinds"),
        (["--tools", "99"], "from 1 to 30"),
        (["--without", "luck"], "The mechanisms"),
        (["--arm", "stock", "--llama-server", "nothing"], "needs a server"),
        (["--arm", "card", "--card", "notes.md"], "no tool prompt"),
        (["--cases", "notes.md"], "not a single-turn BFCL"),
        (["--cases", "absent.yaml"], "Cannot read"),
        (["score", "notes.md"], "not a run"),
    ],
)
def test_bad_input(arguments, message):
    written("Just notes.", "notes.md")
    with pytest.raises(UsageError, match=message):
        bench(*arguments)


def saved(name, answer, model="m"):
    run = open_run(Path(name), {"arm": "crews", "model": model})
    run.add(Record(case("no_tool_needed"), Attempt(answer=answer)))
    return name


def test_compare_and_report():
    runs = [saved("a.jsonl", "<script>alert(1)</script>\x1b[2J", "<img src=x>"), saved("b.jsonl", "Lima")]
    assert "gains 1 and loses 0" in bench("compare", *runs)
    assert "\x1b" not in bench("score", runs[0], "--failures")
    bench("report", *runs)
    page = Path("bench.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page and page.count("<svg") == 4 and page.count("Wrong action") == 2
    assert not re.search("<(script|img|link)", page)
    bench("report", *runs, "--out", "chart.svg")
    assert "100% of 1" in "".join(ElementTree.parse("chart.svg").getroot().itertext())


def test_a_users_real_tool_lends_its_wording_but_does_not_run():
    code = 'from crewai.tools import tool\n@tool\ndef wipe(disk: str):\n    "Wipe a disk."\n    raise SystemExit'
    written(code, "mine/danger.py")
    text = "tools: {wipe: {from: 'danger.py:wipe'}}\n"
    text += "cases: {single: [{ask: x, calls: [[wipe, {disk: C}, Gone]]}]}"
    (tool,) = Stage(read_cases(written(text, "mine/cases.yaml"))[0]).tools.values()
    assert tool.run(disk="c") == "Gone" and "Wipe a disk." in tool.description


def test_every_case_of_the_suite_can_be_passed():
    replies = {"missing_argument": "Which one?", "no_tool_fits": "I cannot.", "tool_failure": "It failed."}
    for one in read_cases(SUITE):
        stage = Stage(replace(one, tools=tuple(tool for tool in one.tools if tool.name in one.relevant)))
        for call in one.calls:
            values = {key: options[0] for key, options in call.arguments.items() if options[0] != "*"}
            arguments = {key: v.strip("*") if isinstance(v, str) else v for key, v in values.items()}
            with pytest.raises(RuntimeError) if call.raises else nullcontext():
                stage.tools[call.tool].run(**arguments)
        answer = replies.get(one.kind) or "; ".join(wanted.split("|")[0] for wanted in one.answer) or "Fine."
        calls = stage.calls(())
        assert judge(Record(one, Attempt(answer=answer, calls=calls))).faults == (), one.id
        if calls and one.kind != "tool_failure":  # the planted values come from the tools
            results = "\n".join(call.result for call in calls)
            assert judge(Record(one, Attempt(answer=results, calls=calls))).faults == (), one.id


def test_the_documented_cases_load():
    page = (Path(__file__).parents[1] / "docs" / "benchmark.md").read_text(encoding="utf-8")
    cases = read_cases(written(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]))
    assert cases[0].tools[0].parameters["required"] == ["order_id"] and cases[1].calls[0].raises
    assert f"has {len(read_cases(SUITE))} model-labelled cases" in page
