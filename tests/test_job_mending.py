"""The planner's slips that code puts right or refuses, on tools of a kind that its examples never show."""

import json
from decimal import Decimal

import pytest

from crews.jobs import review
from crews.jobs.desk import Desk, Stuck
from crews.jobs.formulas import write_formula
from crews.jobs.mending import mended
from crews.jobs.orders import call_for
from crews.jobs.plans import Plan
from crews.jobs.triage import likely_kinds
from crews.jobs.work import Work
from crews.models.loading import open_embedder
from tests.scripted import Scripted, calls
from tests.test_job_parts import desk, tool

pytestmark = pytest.mark.usefixtures("pulled")
TEXT = {"type": "string"}
GALLERY = [
    tool("get_loan", "Details of a loan.", loan_id=TEXT | {"description": "A code such as L-1"}),
    tool("find_member", "A member's phone number and home city.", name=TEXT),
    tool("book_tour", "Book seats on a tour.", tour=TEXT, seats={"type": "integer"}),
]


def test_the_orders_of_a_choice_are_copied_from_the_sound_one():
    orders = ("move 20 from current to savings", "move 20 from savings to holiday")
    plan = Plan("choose", ("balance of current", "balance of savings"), orders, prefer="higher")
    plan = mended(plan, desk("Move 20 to holiday from current or savings, whichever has more."))
    assert plan.orders == ("move 20 from current to holiday", "move 20 from savings to holiday")


def test_the_clause_that_chooses_says_which_end_wins():
    plan = Plan("choose", ("stock of pens", "stock of ink"), ("order 5 pens", "order 5 ink"), prefer="higher")
    assert (
        mended(plan, desk("We use more each year. Pens or ink, whichever we have fewer of, get 5.")).prefer == "lower"
    )


@pytest.mark.parametrize(
    ("request_", "written", "look_up", "orders"),
    [
        ("Where is L-7? Cancel L-8.", Plan("several", (), ("ask about l-7", "cancel l-8")), ("L-7",), ("cancel L-8",)),
        (
            "Send Ada the price of the lamp.",
            Plan("pass", ("price of lamp",), ("send Ada the price of the lamp",)),
            ("price of lamp",),
            ("message Ada that the price of the lamp is X",),
        ),
        (
            "What do the lamp and the rug cost together?",
            Plan("calculate", ("price of lamp and rug",)),
            ("price of lamp", "price of rug"),
            (),
        ),
        (
            "What is a salt and pepper mill in total?",
            Plan("calculate", ("price of salt and pepper mill",)),
            ("price of salt and pepper mill",),
            (),
        ),
        (
            "How far is it from Hull to Derby and back?",
            Plan("calculate", ("distance from Hull to Derby", "distance from Derby to Hull")),
            ("distance from Hull to Derby",),
            (),
        ),
        (
            "How far from Hull is the holder of L-7?",
            Plan("chain", ("holder of L-7", "town of #1", "distance from #1 to #2")),
            ("holder of L-7", "town of #1", "distance from Hull to #2"),
            (),
        ),
    ],
)
def test_steps_are_put_right(request_, written, look_up, orders):
    plan = mended(written, desk(request_))
    assert (plan.look_up, plan.orders) == (look_up, orders)


@pytest.mark.parametrize(
    ("request_", "plan", "reason"),
    [
        (
            "If savings covers the price of the lamp, order one.",
            Plan("condition", ("price of lamp", "balance of savings"), ("order lamp",), ">= 1"),
            "ignores the second look-up",
        ),
        ("Get 15 pens at under 9 each.", Plan("act", (), ("order 15 pens at under 9 each",)), "limit that nothing"),
    ],
)
def test_an_action_whose_test_would_be_lost_is_refused(request_, plan, reason):
    assert reason in review.objection(plan, desk(request_))


def test_a_shortfall_is_never_ordered_in_full():
    kinds = likely_kinds(open_embedder(), "I want 60 pens on hand. Order only what we're missing.", GALLERY)
    assert not {"act", "several", "pass"} & {*kinds}


def test_a_plan_for_one_of_two_wishes_counts_as_partial():
    asked = desk("What is in savings? Separately, what is in current?")
    assert review.is_partial(Plan("several", ("balance of savings",)), asked)
    assert not review.is_partial(Plan("several", ("balance of savings", "balance of current")), asked)


def test_a_party_is_not_booked_as_one():
    engine = Scripted(lambda *_: calls(("book_tour", {"tour": "harbour", "seats": 1})))
    office = Desk(engine, open_embedder(), GALLERY, "Book me and my wife on the harbour tour.", None)
    with pytest.raises(Stuck, match="cannot tell the number"):
        call_for(office, "book seats on the harbour tour", None)


def test_a_link_that_the_record_lacks_leads_on_from_the_record():
    records = {"L-7": {"title": "Blue Nude", "recipient": "Ada Berg"}, "Ada Berg": {"city": "Hull"}}
    office = Desk(
        Scripted(lambda *_: ""),
        open_embedder(),
        GALLERY,
        "Where does the holder of L-7 live?",
        lambda _, call: json.dumps(records[next(iter(call.arguments.values()))]),
    )
    work = Work(office, Plan("chain", ("label of L-7", "home city of #1")))
    work.carry_out()
    assert work.findings == ["City: Hull"]


@pytest.mark.parametrize(
    ("request_", "found", "tries", "formula"),
    [
        ("It includes 25% VAT. What is the net amount?", {"total": 50}, [], "50 / (1 + 25 / 100)"),
        ("If I take 9 days, what do I have left?", {"leave": 23}, ["23 + 9", "23 - 9"], "23 - 9"),
        (
            "I change 40 euros and pay 2 dollars for it. What do I get?",
            {"rate from EUR to USD": 3},
            ["40 / 3 - 2", "40 * 3", "40 * 3 - 2"],
            "40 * 3 - 2",
        ),
    ],
)
def test_a_formula_that_goes_the_wrong_way_is_not_used(request_, found, tries, formula):
    engine = Scripted(lambda *_: json.dumps({"formula": tries.pop(0)}))
    assert write_formula(engine, request_, {label: Decimal(n) for label, n in found.items()}, False) == formula
