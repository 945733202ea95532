"""The parts of a planned job that need no language model."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.calling.relevance import Relevance
from crews.calling.turn import Done
from crews.jobs import review
from crews.jobs.currencies import with_codes
from crews.jobs.desk import Desk
from crews.jobs.formulas import write_formula
from crews.jobs.kinds import terms
from crews.jobs.mending import mended
from crews.jobs.plans import Plan, examples
from crews.jobs.text import numbers_in, split_order
from crews.jobs.triage import likely_kinds
from crews.jobs.values import best, values_in
from crews.models.chat import Call, Tool
from crews.models.loading import open_embedder
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("pulled")
ACCOUNT = {"type": "string", "enum": ["current", "savings"]}


def tool(name, description, **fields):
    return Tool(name, description, {"type": "object", "properties": fields, "required": [*fields]})


BANK = [
    tool("account_balance", "The balance of an account.", account=ACCOUNT),
    tool("move_money", "Move euros between accounts.", source=ACCOUNT, target=ACCOUNT, amount={"type": "number"}),
]


def desk(request):
    return Desk(
        Scripted(lambda *_: calls(("account_balance", {"account": "savings"}))), open_embedder(), BANK, request, None
    )


@pytest.mark.parametrize(
    ("request_", "kind"),
    [
        ("What is my savings balance?", None),
        ("Write a poem about my two accounts and which one I like more.", None),
        ("The rent is due on Monday, so please move 250 from savings to current.", None),
        ("Put 10% of whatever is in my current account into savings.", "derive"),
        ("Which of my two accounts has more in it, and by how much?", "compare"),
        ("If savings is over 900, move 100 of it to current.", "condition"),
    ],
)
def test_the_kind_of_job(request_, kind):
    kinds = likely_kinds(open_embedder(), request_, BANK)
    assert next((each for each in kinds if each != "act"), None) == kind


@pytest.mark.parametrize(
    ("orders", "objection"),
    [
        (["move X from savings to current"], ""),
        (["move X from current to savings"], "wrong way"),
        (["move 500 from savings to current"], "makes up the number 500"),
        (["move X from savings to Acme"], "makes up Acme"),
        (["move half from savings to current"], "No order uses"),
        (["move X from savings to account B-71"], "makes up B-71"),
    ],
)
def test_the_reviewer_holds_a_plan_to_the_request(orders, objection):
    plan = Plan("pass", ("balance of savings",), tuple(orders))
    found = review.objection(plan, desk("Move everything out of savings and into current."))
    assert objection in found
    assert bool(found) == bool(objection)


def test_all_accounts_become_a_step_each():
    plan = mended(Plan("calculate", ("balance of all accounts",)), desk("What do all my accounts come to?"))
    assert plan.look_up == ("balance of current accounts", "balance of savings accounts")


def test_the_worked_examples_can_run():
    for kind, worked in examples()["plans"].items():
        assert all(Plan(kind, **plan).is_runnable for plan in worked.values())


@pytest.mark.parametrize(
    ("request_", "found", "formula"),
    [
        ("What's the average there?", {"a": 13, "b": -3}, "(13 + (-3)) / 2"),
        ("3 tins of paint and a brush, in total?", {"price of paint": 9, "price of brush": 4}, "3 * 9 + 4"),
        ("With 15% off, what does it come to?", {"price of lamp": 40}, "40 - 40 * 15 / 100"),
        ("What percent of my goal of 800 is that?", {"balance": 200}, "200 / 800 * 100"),
    ],
)
def test_usual_formulas_need_no_model(request_, found, formula):
    assert write_formula(None, request_, {key: Decimal(value) for key, value in found.items()}, True) == formula


@pytest.mark.parametrize(
    ("result", "wanted", "text"),
    [
        ('{"sku": "K-1", "price_eur": 24.5, "in_stock": 7}', "cost of kettle", "24.5"),
        ('{"sku": "K-1", "price_eur": 24.5, "in_stock": 7}', "stock of kettle", "7"),
        ('{"item": "Teapot", "recipient": "Saoirse"}', "person of order", "Saoirse"),
        ("Bern, Thursday 15 April: high 21.4 °C, low -4.7 °C, chance of precipitation 15%.", "low in Bern", "-4.7"),
        ("Bern, Thursday 15 April: high 21.4 °C, low -4.7 °C, chance of precipitation 35%.", "rain in Bern", "35"),
        ('[{"price": 3}, {"price": 4}]', "price of kettle", None),
    ],
)
def test_the_wanted_value_is_picked(result, wanted, text):
    value = best(Relevance(open_embedder()), values_in(Done(Call("find", {"name": "Bern"}), result)), wanted)
    assert (value and value.text) == text


def test_currencies_get_their_codes():
    assert with_codes("rate from Swedish kronor to koruna") == "rate from SEK to CZK"
    assert with_codes("rate from pounds to pesos") == "rate from GBP to pesos"


def test_codes_and_phone_numbers_are_no_amounts():
    assert numbers_in("text 555-0131 that W-71 has half a dozen, not twelve") == [12, 6]


_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.text() | st.text('{}[]":, -.0123456789eE%°CXab') | _JSON.map(repr))
def test_any_text_is_read_without_an_error(text):
    head, message = split_order(text)
    assert text.startswith(head)
    assert text.endswith(message)
    assert "^" in terms(text)
    assert all(number.is_finite() for number in numbers_in(text))
    assert all(value.figure.is_finite() for value in values_in(Done(Call("find", {}), text)))
    with_codes(text)
