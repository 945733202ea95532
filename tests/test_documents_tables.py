# ruff: noqa: F401, F811  (fixtures)
from decimal import Decimal
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.documents.reading.content import Table
from crews.documents.tables.cells import Column
from tests.document_parts import documents, embedder, saved

ORDERS = """order id,date,customer,region,product,units,amount,paid
1041,2024-01-15,Ana Ruiz,North,Desk,2,"$1,200.50",yes
1042,2024-03-09,Bo Lind,South,Lamp,5,$80.00,no
1043,2024-03-20,Ana Ruiz,South,Desk lamp,1,$19.50,yes
1044,2024-04-02,Cy Okoro,North,Lamp,3,$48.00,yes
1045,2024-05-30,Bo Lind,West,Chair,10,,no
Total,,,,,21,"$1,348.00",
"""


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("What is the total amount?", "The total amount is $1,348.00 (all 5 rows; 1 left blank)."),
        ("How many orders are there?", "5 (all 5 rows)."),
        ("How many rows are in orders.csv?", "5 (all"),
        ("What is the total amount in orders.csv?", "The total amount is $1,348.00"),
        ("How many orders are from the north?", "2 (2 of 5 rows where region is North)."),
        ("How many orders are not from the North or West?", "2 (2 of 5 rows where region is not North or West)."),
        ("How many orders are paid?", "3 ("),
        ("How many orders aren't paid?", "2 ("),
        ("How many units of lamps did we sell?", "The total units is 8 (2 of 5 rows where product is Lamp)."),
        ("How much did Ana spend?", "The total amount is $1,220.00"),
        ("How much did Ana Ruiz spend on desk lamps?", "The total amount is $19.50"),
        ("What is the average amount in the South region?", "The average amount is $49.75"),
        ("What is the total amount in March?", "The total amount is $99.50"),
        ("Total amount from March to April 2024", "The total amount is $147.50"),
        ("How many orders were placed after 9 March 2024?", "3 ("),
        ("How many orders in 2023?", "0 ("),
        ("How many orders have an amount over $50?", "2 ("),
        ("How many orders have an amount over .5?", "4 (4 of 5 rows where amount is over 0.5)"),
        ("How many orders have an amount over €50?", "2 ("),
        ("How many orders have at least 3 units?", "3 ("),
        ("Total amount of orders with between 2 and 3 units", "The total amount is $1,248.50"),
        ("How many different customers are there?", "3, counting each customer once"),
        ("Total units by region", "The total units by region: West: 10; South: 6; North: 5"),
        ("How many orders per product?", "The count by product: Lamp: 2;"),
        ("Which region has the highest total amount?", "The highest total amount by region: North: $1,248.50"),
        ("Which customer bought the most units?", "The highest total units by customer: Bo Lind: 15"),
        ("Which customer has the fewest orders?", "The lowest count by customer: Cy Okoro: 1"),
        ("What is the lowest amount?", "The lowest amount is $19.50 (all 5 rows; 1 left blank). order id: 1043"),
        ("What is the region of Cy Okoro?", "region: North"),
        ("What is the amount of order 1042?", "amount: $80.00"),
    ],
)
def test_a_figure_is_computed_from_all_rows(documents, question, start):
    documents.add(saved("orders.csv", ORDERS))
    answer = documents.ask(question, quote=True)
    assert answer.text.startswith(start) and answer.found


@pytest.mark.parametrize(
    "question",
    [
        "What is the total amount for yachts?",
        "How many orders were cancelled?",
        "How many orders are from the East?",
        "How many orders have units != 3?",
        "How many yachts did Ana buy?",
        "What is the total amount last month?",
        "What is the total amount this year?",
        "What is the median amount?",
        "How many orders have an amount?",
        "What is the total amount of the top 3 orders?",
        "How many orders are from the North or for lamps?",
        "How many people live in Peru?",
    ],
)
def test_a_condition_that_is_not_understood_is_never_dropped(documents, question):
    documents.add(saved("orders.csv", ORDERS))
    assert not documents.ask(question, quote=True).found


def test_a_long_table_is_summed_whole(documents):
    path = saved("costs.csv", "kind;cost\n" + "".join(f"{'food' if n % 3 else 'rent'};{n},10\n" for n in range(900)))
    documents.add(path)
    answer = documents.ask("How much did I spend on rent?")
    assert answer.text == "The total cost is 134,580.00 (300 of 900 rows where kind is rent)."
    assert answer.citations[0].label == f"{path}, rows 2-901"


@pytest.mark.parametrize(
    ("rows", "question", "doubt"),
    [
        ("cost\n1.250\n3.500", "What is the total cost?", 'row 2 is "1.250"'),
        ("cost\n5\nlots\n7", "What is the total cost?", 'row 3 is "lots"'),
        ("cost\n5\n1+2\n7", "What is the total cost?", 'row 3 is "1+2"'),
        ("cost\n5\n1 2\n7", "What is the total cost?", 'row 3 is "1 2"'),
        ("cost\n$5\n€7", "What is the total cost?", "mixes"),
        ("day,cost\n01/02/2024,5\n03/04/2024,7", "What is the total cost in March?", "day or the month"),
        ("day,cost\n2023-03-01,5\n2024-03-01,7", "What is the total cost in March?", "which year"),
        ("kind,net,gross\nfood,1,2\nrent,3,4", "What is the total for food?", "net or gross"),
    ],
)
def test_what_is_ambiguous_is_asked(documents, rows, question, doubt):
    documents.add(saved("t.csv", rows))
    answer = documents.ask(question)
    assert answer.status == "needs_input" and doubt in answer.text and not answer.found


def test_each_table_that_fits_gives_its_own_figure(documents):
    documents.add(saved("jan.csv", "kind,cost\nfood,1\nfood,2"), saved("feb.csv", "kind,cost\nfood,10\nrent,20"))
    answer = documents.ask("What is the total cost of food?")
    assert len(answer.citations) == 2 and "is 3 (" in answer.text and "is 10 (" in answer.text
    assert documents.ask("What is the total cost in feb.csv?").text.startswith("The total cost is 30")


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]), st.booleans())
def test_numbers_are_read_in_any_local_spelling(cents, marks, in_brackets):
    values = [Decimal(amount).scaleb(-2) for amount in cents]
    cells = [f"{value:,.2f}".translate(str.maketrans(",.", marks)) for value in values]
    cells = [f"({cell[1:]})" if in_brackets and cell[0] == "-" else cell for cell in cells]
    assert Column(Table("", "row", ["a"], [[cell] for cell in cells], [1] * len(cells)), 0).numbers == values


def test_a_word_and_a_number_is_no_date(documents):
    documents.add(saved("t.csv", "place,cost\nRoom 101,5\nRoom 102,7"))
    assert documents.ask("What is the total cost of Room 102?").text.startswith("The total cost is 7 ")


def test_a_row_that_states_a_maximum_is_quoted(documents):
    documents.add(saved("lift.csv", "property,value\nmaximum load,80 kg\nheight,2 m"))
    assert "80 kg" in documents.ask("What is the maximum load?", quote=True).text


@pytest.mark.parametrize("last", ["Total,,12", "Total for May,,12", ",,12"])
def test_a_tables_own_total_is_not_counted_again(documents, last):
    documents.add(saved("t.csv", f"shop,item,cost\nTotal Fitness,mat,5\nIkea,key,7\n{last}"))
    assert documents.ask("What is the total cost?").text == "The total cost is 12 (all 2 rows)."


def test_a_csv_loaders_rows_are_a_table_again(documents):
    texts = ["item: key\nring\ncost: 5", "item: mat\ncost: 7"]
    documents.add(SimpleNamespace(page_content=t, metadata={"source": "a.csv", "row": n}) for n, t in enumerate(texts))
    assert (
        str(documents.ask("What is the total cost?")) == "The total cost is 12 (all 2 rows).\nSource: a.csv, rows 2, 3"
    )
