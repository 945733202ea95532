"""The parts of a planned job that need no language model."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews import tools
from crews.calling.relevance import Relevance
from crews.calling.schemas import compact_tool
from crews.calling.turn import Done
from crews.calling.wire import read_tools
from crews.jobs import review
from crews.jobs.conditions import as_stated, is_met
from crews.jobs.currencies import with_codes
from crews.jobs.desk import Desk, Stuck
from crews.jobs.formulas import write_formula
from crews.jobs.kinds import terms
from crews.jobs.mending import mended
from crews.jobs.orders import call_for
from crews.jobs.plans import Plan, examples
from crews.jobs.text import numbers_in, split_order
from crews.jobs.triage import likely_kinds, looks_up
from crews.jobs.values import Value, best, values_in
from crews.jobs.work import Work
from crews.models.chat import Call, Tool
from crews.models.loading import open_embedder
from tests.scripted import Scripted, calls

pytestmark = pytest.mark.usefixtures("pulled")
ACCOUNT = {"type": "string", "enum": ["current", "savings"]}


def tool(name, description, /, **fields):
    return Tool(name, description, {"type": "object", "properties": fields, "required": [*fields]})


BANK = [
    tool("account_balance", "The balance of an account.", account=ACCOUNT),
    tool("move_money", "Move euros between accounts.", source=ACCOUNT, target=ACCOUNT, amount={"type": "number"}),
]


def desk(request, run=None):
    """Its model gets every move the wrong way round."""

    def reply(_chat, shape):
        if "move_money" in str(shape.schema):
            return calls(("move_money", {"source": "current", "target": "savings", "amount": 100}))
        return calls(("account_balance", {"account": "savings"}))

    return Desk(Scripted(reply), open_embedder(), BANK, request, run)


@pytest.mark.parametrize(
    ("request_", "kind"),
    [
        ("What is my savings balance?", None),
        ("How many euros are in the savings account at the moment?", None),
        ("What is the sum of 4417 and 908?", None),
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


@pytest.mark.parametrize(
    ("orders", "objection"),
    [
        (["move 100 from savings to current"], ""),
        (["move 900 from savings to current"], "amount 100"),
        (["move 100 from savings to current", "transfer 900 from savings to current"], "twice"),
        (["move X from savings to current"], "nothing gives"),
    ],
)
def test_the_limit_is_not_the_amount(orders, objection):
    plan = Plan("condition", ("balance of savings",), tuple(orders), "> 900")
    found = review.objection(plan, desk("If savings is over 900, move 100 to current."))
    assert objection in found
    assert bool(found) == bool(objection)


@pytest.mark.parametrize(
    ("request_", "written", "stated"),
    [
        ("If savings is over 900, move 100.", "> 100", "> 900"),
        ("Unless savings is under 900, move 100.", "< 900", ">= 900"),
        ("If savings is under 900, do nothing. Otherwise move 100.", "< 900", ">= 900"),
        ("If it isn't above 5, order 2.", "> 5", "<= 5"),
        ("I am under my budget. If stock is over 5, order 2.", "< 5", "> 5"),
        ("I won't go above 120. Buy it if it's within that.", "> 120", "<= 120"),
        ("Is it under 200? If so, top it up.", "> 200", "< 200"),
        ("There is a fee under 900. If that applies, move 100.", "> 900", "in doubt"),
        ("We need 15. Order them if there are enough.", ">= 15", ">= 15"),
    ],
)
def test_a_stated_limit_overrules_the_planner(request_, written, stated):
    assert as_stated(written, request_) == stated


@pytest.mark.parametrize(
    ("test", "result", "verdict"),
    [
        ("is active", '{"status": "frozen", "note": "was active until May"}', False),
        ("is not shipped", '{"status": "not yet shipped"}', True),
        ("is paid", '{"status": "sent", "paid": true}', True),
        ("is on", '{"status": "off"}', False),
        ("is active", '{"status": null}', None),
    ],
)
def test_only_the_field_settles_a_condition(test, result, verdict):
    done = Done(Call("find", {}), result)
    assert is_met(test, next(iter(values_in(done)), Value("", result, done))) is verdict


@pytest.mark.parametrize(
    "result",
    [
        '{"balance": null, "account_no": 12345}',
        "Service is down, code 5003.",
        "Balance: 1.250,50 EUR",
        "[" * 3000,
        '{"balance": 1e30}',
        "Balance: 2.5 million EUR",
    ],
)
def test_an_unclear_figure_is_not_acted_on(result):
    at = desk("If savings is over 900, move 100 to current.", lambda *_: result)
    with pytest.raises(Stuck):
        Work(at, Plan("condition", ("balance of savings",), ("move 100 from savings to current",), "> 900")).carry_out()
    assert [done.call.name for done in at.done] == ["account_balance"]


def test_code_sets_the_direction_of_a_move():
    call = call_for(desk("Move 100 from savings to current."), "move 100 from savings to current", None)
    assert call.arguments == {"source": "savings", "target": "current", "amount": 100}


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
        ("My goal is 800. What percent of that do I have?", {"balance": 200}, "200 / 800 * 100"),
    ],
)
def test_usual_formulas_need_no_model(request_, found, formula):
    assert write_formula(None, request_, {key: Decimal(value) for key, value in found.items()}, False) == formula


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


def test_only_tools_that_give_facts_are_look_ups():
    listed = [
        {"name": each.name, "description": each.description, "parameters": each.args_schema.model_json_schema()}
        for each in (tools.weather, tools.line_chart, tools.sort_list, tools.wikipedia, tools.calculator)
    ]
    assert [each.name for each in map(compact_tool, read_tools(listed)) if looks_up(each)] == ["weather"]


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
