"""The calculator."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.calling.english.calculation import evaluate
from crews.errors import ToolError
from crews.tools._calculator import calculator


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("25% of 300", "75"),
        ("What is seventy five percent of 80?", "60"),
        ("0.1 + 0.2", "0.3"),
        ("1/3 * 3", "1"),
        ("2^100", str(2**100)),
        ("80 + 15%", "92"),
        ("100 - 20% - 10%", "72"),
        ("50% - 10%", "0.4"),
        ("15% off $80", "68"),
        ("18% tip on 64.50", "11.61"),
        ("increase 200 by 5%", "210"),
        ("what percent of 120 is 30", "25"),
        ("10 % 3", "1"),
        ("1,250.50 × 3", "3751.5"),
        ("max(100,200)", "200"),
        ("max(1,000, 200)", "1000"),
        ("the average of 4, 9 and 20", "11"),
        ("sum([1, 2, 3]) / 4", "1.5"),
        ("2.5 million divided by 4", "625000"),
        ("subtract 5 from 12", "7"),
        ("2(3 + 4) squared", "98"),
        ("square root of 1.44", "1.2"),
        ("cube root of -27", "-3"),
        ("round(2.665, 2)", "2.67"),
        ("5!", "120"),
    ],
)
def test_exact(expression, value):
    result = calculator(expression)
    assert result.value == value
    assert result.endswith(f" = {value}")


@pytest.mark.parametrize(
    ("expression", "sentence"),
    [
        ("2/3", "2/3 ≈ 0.6666666667"),
        ("sqrt(2)", "sqrt(2) ≈ 1.414213562"),
        ("1000*(1+0.05/12)**360", "1000*(1+0.05/12)**360 ≈ 4467.744314"),
        ("sin(180 degrees)", "sin(180 degrees) ≈ 0"),
        ("log(1000)", "log10(1000) ≈ 3"),
        ("math.log(e)", "math.log(e) ≈ 1"),
    ],
)
def test_a_rounded_result_says_so(expression, sentence):
    assert calculator(expression) == sentence


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("1/0", "divides by zero"),
        ("sqrt(-1)", "no value"),
        ("tan(90 degrees)", "no value"),
        ("9**9**9", "1,000 digits"),
        ("999999!", "1,000 digits"),
        ("1e999999999", "1,000 digits"),
        ("$5 + €5", "currencies"),
        ("1,5 + 2", "not arithmetic"),
        ("price * 2", "not arithmetic"),
        ("print(1)", "not arithmetic"),
        ("(" * 400 + "1" + ")" * 400, "not arithmetic"),
        (" ", "empty"),
        ("1+" * 600, "longer than"),
    ],
    ids=lambda text: text[:15],
)
def test_refusals(expression, reason):
    with pytest.raises(ToolError, match=f"Could not calculate.*{reason}"):
        calculator(expression)


@given(st.integers(-(10**30), 10**30), st.integers(0, 10**9), st.integers(1, 10**9))
def test_it_agrees_with_fractions(a, b, c):
    assert evaluate(f"({a} minus {b:,}) divided by {c}") == (Fraction(a - b, c), True)


@given(st.lists(st.sampled_from([*"0129.,%^*/+-()!e ", " of ", "sqrt", "round(", "max(", "ten "]), max_size=14))
def test_any_text_gives_a_figure_or_a_tool_error(pieces):
    with suppress(ToolError):
        Fraction(calculator("".join(pieces)).value)
