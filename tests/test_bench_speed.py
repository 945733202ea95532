"""`crews bench speed`, with scripted and random models. No test depends on a time."""

import json
from pathlib import Path

import pytest

from crews.bench.case_file import SUITE, read_cases
from crews.bench.speed import running
from crews.bench.speed.card_arm import card
from crews.bench.speed.prefixes import Audited
from crews.bench.speed.questions import OWN, crowded, groups, offline
from crews.bench.speed.replay import replay
from crews.bench.speed.report import rows, table
from crews.bench.speed.rig import Rig
from crews.bench.speed.warm import ours
from crews.bridge.llm import LocalLLM
from crews.config.settings import load_settings
from crews.errors import UsageError
from crews.models.chat import Chat, Message
from crews.models.usage import Pass
from tests.mock_server import MockServer
from tests.scripted import Scripted, calls


@pytest.fixture
def rig(mistral_file):
    return Rig(load_settings(model=str(mistral_file), context_size=512, threads=1, prompt_cache_mb=0))


def row(case, seconds, right=True, passes=((40, 4, 1, 0.5),)):
    return {"case": case, "seconds": seconds, "right": right, "passes": passes, "limit": 0.5}


def test_thirty_distinct_questions_that_the_suite_does_not_have():
    found = groups()
    asked = {case.ask for group in found.values() for case in group.cases}
    assert len(asked) == sum(len(group.cases) for group in found.values()) == 30
    assert not asked & {
        case.ask for case in (*read_cases(SUITE), *(c for group in found.values() for c in group.warm_ups))
    }
    case = found[OWN].cases[0]
    assert (len(case.tools), len({tool.name for tool in crowded(case).tools})) == (3, 30)


def test_a_ready_crew_is_judged_on_the_built_in_weather(pulled):
    case = groups()["weather"].cases[0]
    with offline():
        right = ours(LocalLLM(engine=Scripted(calls(("weather", {"place": "Tromso"})))), "weather")(case)
        wrong = ours(LocalLLM(engine=Scripted(calls(("weather", {"place": "Oslo"})))), "weather")(case)
    assert (right["right"], "13.7 °C" in right["answer"], wrong["right"]) == (True, True, False)


@pytest.mark.parametrize("as_answer", [False, True])
def test_card_makes_one_call_and_one_answer(as_answer):
    replies = [f"<tool_call>{calls(('track_parcel', {'code': 'KT-90417'}))}</tool_call>", "It is in Lyon."]

    def reply(exchange):
        choice = {"index": 0, "message": {"role": "assistant", "content": replies.pop(0)}, "finish_reason": "stop"}
        counts = {"prompt_tokens": 50, "completion_tokens": 3, "prompt_tokens_details": {"cached_tokens": 40}}
        exchange.reply({"choices": [choice], "usage": counts | {"total_tokens": 53}})

    with MockServer({"/v1/chat/completions": reply}) as server:
        timing = card(f"{server.url}/v1", "any", "Tools: {{ tools }}", as_answer)(groups()[OWN].cases[0])
    assert (timing["right"], replies) == (True, [])
    assert [fields[:2] for fields in timing["passes"]] == [(40, 10), (50, 1), (51, 1)] * (1 if as_answer else 2)
    assert timing["answer"].startswith('{"status"') == as_answer
    assert timing.get("terse", timing)["answer"] == "It is in Lyon."


def test_only_questions_that_both_got_right_are_compared():
    ours, theirs = [row("a", 1), row("b", 9, False), row("c", 0.6)], [row("a", 3), row("b", 1), row("c", 90, False)]
    parts = {"ready": {"weather": {"crews": ours, "card": theirs}}}
    first = rows(parts)[0]
    assert (first.result, first.met) == ("3.00x: 1.00 s against 3.00 s on 1 (right: 2/3 and 2/3)", False)
    assert "NOT MET" in table(parts)
    parts["ready"]["weather"]["card"] = [row("a", 3, False)]
    assert rows(parts)[0].result == "no question that both got right"


def test_a_question_that_met_a_cold_prefix_is_reported_apart():
    arms = {"crews": [row("a", 1), row("b", 9, passes=[(5, 64, 0, 8)])], "card": [row("a", 5), row("b", 5)]}
    results = {each.measure.strip(): each.result[:5] for each in rows({"ready": {"weather": arms}})}
    assert (results["Ready crews, warm"], results["with the 1 that met a cold prefix"]) == ("5.00x", "1.00x")


def test_the_audit_notices_a_prefix_that_is_computed_again(rig):
    engine = Audited(rig.engine)
    for question in ("one", "two", "three"):
        engine.next_turn()
        engine.call_logprob(Chat("You are agent A. " * 20, (Message("user", question),)))
        if question == "two":
            rig.engine.forget()
    first, kept, lost = engine.turns
    assert (first["again"], kept["again"], kept["evaluated"]) == (0, 0, 2)
    assert lost["again"] == lost["longest"] - 2


def test_a_replay_makes_the_same_passes(rig):
    wanted = [Pass(20, 9, 3), Pass(100, 1), Pass(100, 1), Pass(0, 5)]
    made = []
    decode = rig.engine._sequences._decode
    rig.engine._sequences._decode = lambda chunk: (made.append(len(chunk)), decode(chunk))
    assert all(rig.engine.replay(wanted))
    assert made == [100, 1, 1, 9, 5]

    rig.full_mistral = rig.file.path
    with pytest.raises(UsageError, match="ready and own"):
        replay(rig)
    arms = {"crews": [row("a", 1)], "card": [row("a", 2, passes=[(30, 7, 1, 0), (37, 1, 1, 0)])]}
    rig.parts = {"ready": {"weather": arms}, "own": {OWN: arms}}
    assert [arm["tokens"] for arm in replay(rig)[OWN].values()] == [4, 8]


def test_a_run_resumes_part_by_part(rig, monkeypatch):
    ran, out = [], Path("run.json")
    monkeypatch.setattr(running, "PARTS", {name: lambda _, name=name: ran.append(name) or {} for name in "abc"})
    running.measure(rig, ["b"], out)
    out.write_bytes(b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n"))
    running.measure(Rig(rig.settings), [], out)
    assert (ran, set(json.loads(out.read_text())["parts"])) == (["b", "a", "c"], set("abc"))
    with pytest.raises(UsageError, match="another limit"):
        running.measure(Rig(rig.settings, limit=1), [], out)
    with pytest.raises(UsageError, match="no part 'd'"):
        running.measure(rig, ["d"], out)
    out.write_text("my notes")
    with pytest.raises(UsageError, match="not a file that"):
        running.measure(rig, [], out)
    assert out.read_text() == "my notes"
