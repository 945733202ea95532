"""The official clients against `crews serve`: over a puppet, and over the real model."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from mistralai.client import Mistral
from openai import BadRequestError, OpenAI
from pydantic import BaseModel

from crews.config.settings import load_settings
from crews.models.loading import open_engine
from crews.server.running import open_embeddings
from tests.lm_studio import LMStudio
from tests.served import TOOLS, Puppet, serving, user

QUESTION = "What is the weather in Oslo?"
RESULT = '{"city": "Oslo", "temperature": "13.7 °C"}'


def with_openai(url, stream):
    completions, messages = OpenAI(base_url=url, api_key="unused").chat.completions, user(QUESTION)

    def ask():
        if not stream:
            return completions.create(model="gpt-4o", messages=messages, tools=TOOLS).choices[0].message
        with completions.stream(model="gpt-4o", messages=messages, tools=TOOLS) as events:
            return events.get_final_completion().choices[0].message

    message = ask()
    (call,) = message.tool_calls
    messages += [message, {"role": "tool", "tool_call_id": call.id, "content": RESULT}]
    return json.loads(call.function.arguments), ask().content


def with_mistral(url, stream):
    chat, messages = Mistral(server_url=url.removesuffix("/v1")).chat, user(QUESTION)

    def ask(**more):
        if not stream:
            message = chat.complete(model="mistral-large-latest", messages=messages, **more).choices[0].message
            return message.content, message.tool_calls
        chunks = [event.data for event in chat.stream(model="mistral-large-latest", messages=messages, **more)]
        assert chunks[-1].usage.total_tokens
        deltas = [chunk.choices[0].delta for chunk in chunks]
        return "".join(d.content or "" for d in deltas), [c for d in deltas for c in d.tool_calls or ()]

    _, (call,) = ask(tools=TOOLS, tool_choice="any")
    messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
    messages.append({"role": "tool", "name": call.function.name, "tool_call_id": call.id, "content": RESULT})
    return json.loads(call.function.arguments), ask()[0]  # Mistral's guide leaves the tools out here


def with_langchain(url, stream):
    @tool
    def get_weather(city: str) -> str:
        """Get the current weather in a city."""
        return RESULT

    model = ChatOpenAI(base_url=url, api_key="unused", model="any").bind_tools([get_weather])
    messages = [HumanMessage(QUESTION)]

    def ask():
        first, *rest = model.stream(messages) if stream else [model.invoke(messages)]
        return sum(rest, first)

    message = ask()
    (call,) = message.tool_calls
    messages += [message, get_weather.invoke(call)]
    return call["args"], ask().content


round_trips = pytest.mark.parametrize("round_trip", [with_openai, with_mistral, with_langchain])
both_ways = pytest.mark.parametrize("stream", [False, True])


def url_of(client):
    return str(client.base_url).rstrip("/")


class Person(BaseModel):
    name: str
    age: int


@round_trips
@both_ways
def test_a_client_finishes_a_round_trip(round_trip, stream):
    with serving(Puppet("It is 13.7 °C in Oslo. That is mild.")) as client:
        arguments, answer = round_trip(url_of(client), stream)
    assert (arguments, answer) == ({"city": "Oslo"}, "It is 13.7 °C in Oslo. That is mild.")


def test_clients_read_the_model_and_errors():
    with serving(Puppet()) as client:
        openai = OpenAI(base_url=url_of(client), api_key="unused")
        assert [(model.id, model.owned_by) for model in openai.models.list()] == [("puppet", "local-crews")]
        assert openai.models.retrieve("owner/other").id == "puppet"
        (card,) = Mistral(server_url=url_of(client).removesuffix("/v1")).models.list().data
        assert (card.id, card.max_context_length) == ("puppet", 4096)
        with pytest.raises(BadRequestError) as refusal:
            openai.chat.completions.create(model="any", messages=user("Hello"), n=2)
    assert (refusal.value.code, refusal.value.param) == ("unsupported_parameter", "n")


@pytest.fixture
def engine(pulled):
    return open_engine(load_settings(model="smollm2-1.7b"))


@pytest.fixture
def url(engine):
    with serving(engine, open_embeddings()) as client:
        yield url_of(client)


@pytest.mark.model
@round_trips
@both_ways
def test_a_client_finishes_a_round_trip_on_the_model(url, round_trip, stream):
    arguments, answer = round_trip(url, stream)
    assert arguments == {"city": "Oslo"}
    assert "13.7" in answer


@pytest.mark.model
def test_twenty_requests_at_once_each_get_their_own_answer(url):
    cities = """Oslo Lima Accra Hanoi Riga Quito Cairo Paris Tokyo Dublin Madrid Vienna Sydney Nairobi Boston
        Berlin Lisbon Prague Seoul Athens""".split()  # noqa: SIM905
    completions = OpenAI(base_url=url, api_key="unused", max_retries=0).chat.completions

    def ask(city):
        reply = completions.create(model="any", messages=user(f"What is the weather in {city}?"), tools=TOOLS)
        return [json.loads(call.function.arguments) for call in reply.choices[0].message.tool_calls]

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(ask, cities)) == [[{"city": city}] for city in cities]


@pytest.mark.model
def test_the_model_fills_in_a_schema(url):
    reply = OpenAI(base_url=url, api_key="unused").chat.completions.parse(
        model="any", messages=user("Extract the person: Maria is 34 years old."), response_format=Person
    )
    assert reply.choices[0].message.parsed == Person(name="Maria", age=34)


@pytest.mark.model
def test_lm_studio_gains_function_calls(engine):
    with LMStudio(engine) as studio:
        with serving(open_engine(load_settings(base_url=studio.url)), open_embeddings()) as client:
            arguments, answer = with_openai(url_of(client), stream=True)
        assert not studio.refusals
    assert arguments == {"city": "Oslo"}
    assert "13.7" in answer


@pytest.mark.model
def test_the_model_chooses_the_fields_of_a_json_object(url):
    reply = OpenAI(base_url=url, api_key="unused").chat.completions.create(
        model="any",
        messages=user("Maria is 34. Give her name and age as JSON."),
        response_format={"type": "json_object"},
    )
    assert json.loads(reply.choices[0].message.content) == {"name": "Maria", "age": 34}
