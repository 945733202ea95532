"""Calls that have to wait: for a value that another tool finds, or for a condition."""

import json
import re

import pytest
from crewai.tools import tool

import crews
from crews.calling.result import Result
from tests.crew_parts import crew, made, scripted_llm
from tests.scripted import calls

pytestmark = pytest.mark.usefixtures("pulled")


@tool
def find_hotels(city: str) -> str:
    """Hotels in a city, with nightly prices."""
    return json.dumps([{"id": "H77", "name": "Grand", "eur": 190}, {"id": "H52", "name": "Azul", "eur": 74}])


@tool
def book_hotel(hotel_id: str) -> str:
    """Book a hotel room."""
    return '{"confirmation": "ZK4471"}'


@tool
def find_contact(name: str) -> str:
    """A person's phone number, from the address book."""
    return "No match found." if name == "Zed" else '{"phone": "555-0131", "age": 44.9}'


@tool
def send_text(phone: str, text: str) -> str:
    """Send a text message."""
    return "Sent."


@tool
def account_balance(account: str) -> str:
    """The balance of an account."""
    return "88.4 EUR"


@tool
def move_money(source: str, target: str, amount: float) -> str:
    """Move money between accounts."""
    return "Moved."


def stubborn(**arguments):
    """Calls the first of these tools that is on offer, always alike, unless a choice of values is forced on it."""

    def reply(chat, shape):
        if not shape:
            return "Fine."
        offered = {
            option["properties"]["name"]["enum"][0]: option["properties"]["arguments"]["properties"]
            for option in shape.schema.get("anyOf", [shape.schema])
        }
        name = next(name for name in arguments if name in offered)
        forced = {key: field["enum"][0] for key, field in offered[name].items() if "enum" in field}
        return calls((name, arguments[name] | forced))

    return scripted_llm(reply)


@pytest.mark.parametrize(("which", "booked"), [("a", "H77"), ("the cheapest", "H52")])
def test_a_name_is_no_id_so_the_id_is_looked_up(which, booked):
    llm = stubborn(book_hotel={"hotel_id": "Porto"}, find_hotels={"city": "Porto"})
    result = crews.run(crew(llm, f"Book {which} hotel in Porto.", find_hotels, book_hotel))
    assert made(result) == [("find_hotels", {"city": "Porto"}), ("book_hotel", {"hotel_id": booked})]
    assert result.answer == f"Book hotel ({booked}): confirmation: ZK4471"


@pytest.mark.parametrize(("name", "phones"), [("Annika", ["555-0131"]), ("Zed", [])])
def test_only_a_value_of_the_right_kind_is_taken_from_a_look_up(name, phones):
    llm = stubborn(send_text={"phone": name, "text": "dinner is ready"}, find_contact={"name": name})
    result = crews.run(crew(llm, f"Text {name} that dinner is ready.", find_contact, send_text))
    assert [arguments["phone"] for called, arguments in made(result) if called == "send_text"] == phones
    assert ("Sent." in result.answer) == bool(phones)


MOVE = {"source": "savings", "target": "holiday", "amount": 300}


@pytest.mark.parametrize(
    ("condition", "status", "moves"),
    [
        ("If my holiday account's balance is under 200", "answered", True),
        ("If my holiday account's balance is over 200", "answered", False),
        ("Unless my holiday account's balance is under 200", "answered", False),
        ("If my holiday account's balance looks healthy", "needs_input", False),
    ],
)
def test_a_conditional_action_waits_for_its_condition(condition, status, moves):
    llm = stubborn(move_money=MOVE, account_balance={"account": "holiday"})
    request = f"{condition}, move 300 from savings to holiday."
    result = crews.run(crew(llm, request, account_balance, move_money))
    assert [name for name, _ in made(result)] == ["account_balance", *["move_money"] * moves]
    assert result.status == status


@pytest.mark.parametrize("request_", ["Move some money", "Move 10% of my savings"])
@pytest.mark.parametrize("amount", [10, 88.4])
def test_a_balance_never_passes_for_an_amount_that_was_not_given(request_, amount):
    llm = stubborn(move_money=MOVE | {"amount": amount}, account_balance={"account": "savings"})
    result = crews.run(crew(llm, f"{request_} from savings to holiday.", account_balance, move_money))
    assert (result.status, "move_money" in dict(made(result))) == ("needs_input", False)


def test_an_action_on_another_thing_is_not_taken():
    @tool
    def set_light(room: str, on: bool) -> str:
        """Turn a room's light on or off."""
        return "ok"

    llm = stubborn(set_light={"room": "living room", "on": False})
    llm.engine.gist = "close blinds"
    result = crews.run(crew(llm, "Close the blinds in the living room.", set_light))
    assert (made(result), bool(re.match("I have no tool", result.answer))) == ([], True)


def test_private_text_stays_out_of_a_search_that_was_not_asked_for():
    @tool
    def read_notes(topic: str) -> str:
        """Read the user's notes on a topic."""
        return Result("The landlord is Quimby.", private=True)

    @tool
    def web_search(query: str) -> str:
        """Search the web for facts about people."""
        return "A mayor."

    llm = stubborn(read_notes={"topic": "landlord"}, web_search={"query": "Quimby"})
    asked = "Read my notes on the landlord, then {} facts about that person."
    tools = (read_notes, web_search)
    assert "web_search" not in dict(made(crews.run(crew(llm, asked.format("find recent"), *tools))))
    assert "web_search" in dict(made(crews.run(crew(llm, asked.format("search the web for recent"), *tools))))
