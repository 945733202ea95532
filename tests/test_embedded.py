"""The embedded engine's caches and lock, on a tiny random-weight GGUF."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crews.calling.schemas import call_schema
from crews.config.folders import home
from crews.errors import Stopped, TooLong
from crews.models.chat import Chat, Message
from crews.models.embedded import Embedded
from crews.models.embedded.drafts import Drafts
from crews.models.embedded.grammar import Grammar
from crews.models.engine import Calls, Sampling
from crews.models.stop import stoppable
from crews.models.usage import metered, timed

A, B = "You are agent A. " * 20, "This is agent B. " * 20
SHORT = Sampling(max_tokens=6)


@pytest.fixture
def load(mistral_file):
    return lambda cache_mb=64: Embedded("tiny", mistral_file, 512, 1, cache_mb)


def ask(engine, system, question):
    with metered() as usage:
        return engine.generate(Chat(system, (Message("user", question),)), sampling=SHORT).text, usage


def test_agents_taking_turns_pay_only_for_new_text(load):
    engine = load(cache_mb=0)
    costs = [ask(engine, system, question)[1] for system, question in [(A, "one"), (B, "two"), (A, "three")]]
    assert min(costs[0].evaluated, costs[1].evaluated) > 100
    assert costs[2].evaluated <= 3


def test_a_new_process_takes_the_prefix_from_disk_and_no_question_is_there(load):
    text, first = ask(load(), A, "my secret")
    ask(load(), A, "another question")
    (entry,) = (home() / "prompt-cache").glob("*.v1")  # so it is the same for both questions
    again, second = ask(load(), A, "my secret")
    assert (again, second.evaluated) == (text, 3)
    assert second.reused == first.evaluated - 3
    entry.write_bytes(entry.read_bytes()[:-9] + b"damaged!!")
    again, third = ask(load(), A, "my secret")
    assert (again, third.reused) == (text, 0)


def test_a_full_memory_evicts_and_stays_right(load):
    engine = load(cache_mb=0)
    systems = [f"Number {n} speaks. " * 25 for n in range(20)]
    first = [ask(engine, system, "go")[0] for system in systems]
    assert ask(load(cache_mb=0), systems[-1], "go")[0] == first[-1]
    assert ask(engine, systems[0], "go")[0] == first[0]


def test_concurrent_calls_get_their_own_replies(load):
    engine, questions = load(), [f"question {n}" for n in range(8)]
    alone = [ask(engine, A, question)[0] for question in questions]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda question: ask(engine, A, question)[0], questions)) == alone


def test_wrong_guesses_do_not_change_the_reply(load, monkeypatch):
    plain = ask(load(), A, "go")[0]
    monkeypatch.setattr(Drafts, "guess", lambda *_: [900, 901, 902])
    assert ask(load(), A, "go")[0] == plain


def test_stopping_leaves_the_engine_usable(load):
    engine, event = load(), threading.Event()
    text = ask(engine, A, "go")[0]
    with pytest.raises(Stopped), stoppable(event):
        engine.generate(Chat(A, (Message("user", "other"),)), on_text=lambda _: event.set())
    assert ask(engine, A, "go")[0] == text


def test_a_prompt_past_the_window_is_refused(load):
    with pytest.raises(TooLong, match="512"):
        ask(load(), A * 10, "go")


def test_short_branches_do_not_push_out_a_long_history(load):
    engine = load(cache_mb=0)
    ask(engine, B, "go")
    for number in range(20):
        engine.call_logprob(Chat(A, (Message("user", f"{number} go"),)))
    assert ask(engine, B, "again")[1].evaluated <= 3


def test_a_full_memory_drops_prefixes_that_are_on_disk_before_a_history(load):
    engine = load()
    ask(engine, "Hi.", B)
    for number in range(5):
        ask(engine, f"Number {number} speaks. " * 25, "go")
    assert ask(engine, "Hi.", B + "again")[1].evaluated <= 4


def test_a_forgotten_history_does_not_hold_its_room_for_ever(load):
    engine = load()
    ask(engine, "Hi.", "An old story. " * 50)
    for _ in range(40):
        costs = [ask(engine, system, "Tell me all of it. " * 4)[1] for system in (A, B)]
    assert max(cost.evaluated for cost in costs) <= 3


def guessed(engine, said, written, shape=None):
    """The guess after `written`, as text."""
    vocabulary = engine.vocabulary
    grammar = shape and Grammar(shape, engine.format, vocabulary)
    tokens = vocabulary.tokens([engine.format.opening[0]]) if shape else []
    tokens += vocabulary.continuation(written)
    if grammar:
        grammar.advance(tokens)
    return vocabulary.text(Drafts(vocabulary, Chat("", (Message("user", said),)), shape).guess(tokens, grammar))


def test_guesses_copy_the_conversation_and_keep_to_the_grammar(load):
    engine = load()
    order = {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}
    shape = Calls(call_schema({"order": order | {"additionalProperties": False}, "other": order}), 3)
    said = "Where is order A-10482, please?"
    assert guessed(engine, said, ' [{"name": "', shape).startswith('order", "arguments": {"id":')
    assert guessed(engine, said, ' [{"name": "order", "arguments": {"id": "A', shape) == '-10482"}}'
    assert guessed(engine, "The price is 143.27 USD.", " It costs 1") == "43.27"
    assert guessed(engine, said, " Nothing here") == ""


@given(st.text(max_size=60), st.text(max_size=20))
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_text_can_be_guessed_from(tiny, said, written):
    assert len(guessed(tiny, said, written + said[:8])) <= len(said) * 4


@pytest.fixture(scope="module")
def tiny(mistral_file):
    return Embedded("tiny", mistral_file, 512, 1, 0)


def test_passes_are_listed_with_their_sizes(load):
    with timed() as passes:
        spent = ask(load(cache_mb=0), A, "go")[1]
    assert passes[0].after == 0
    assert sum(each.tokens for each in passes) >= spent.evaluated + spent.generated - 1
