from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.errors import ToolError
from crews.tools._summator import MAX_DIGITS, MAX_NUMBERS, summator


@pytest.mark.parametrize(
    ("numbers", "sentence"),
    [
        ([12345, 54321], "12345 + 54321 = 66666"),
        ([12345.0, "54321"], "12345 + 54321 = 66666"),
        ([0.1, 0.2], "0.1 + 0.2 = 0.3"),
        ([10, "-3"], "10 - 3 = 7"),
        (["−.5", 0.5], "-0.5 + 0.5 = 0"),
        (["1,250.50", " 1 000 "], "1250.50 + 1000 = 2250.50"),
        (["$4.25", "-$1"], "4.25 - 1 = 3.25"),
        ([10**30, -1], f"1{'0' * 30} - 1 = {'9' * 30}"),
        ([1e22, 1e-7], f"1{'0' * 22} + 0.0000001 = 1{'0' * 22}.0000001"),
        (list(range(500)), "The sum of the 500 numbers is 124750"),
    ],
)
def test_adds(numbers, sentence):
    result = summator(numbers)
    assert (result, result.value) == (sentence, sentence.split()[-1])


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        ([], "empty"),
        ([1] * (MAX_NUMBERS + 1), "more than"),
        ([123456789012345678901234567890.5], "rounded"),
        (["$1", "€2"], "currencies"),
        *(([item], "more than one way") for item in ("1,25", "0,250", "1.250,50", "1,2,3")),
        *(([item], "not a number") for item in (True, None, float("nan"), float("inf"), "", ".", "1 2", [1])),
        *(([item], "digits before") for item in ("1e999999999", "1e-999999999", "9" * 5000)),
    ],
)
def test_refuses(numbers, reason):
    with pytest.raises(ToolError, match=f"^Could not add the numbers: .*{reason}"):
        summator(numbers)


def test_exact_up_to_the_limit():
    longest = f"{'9' * MAX_DIGITS}.{'9' * MAX_DIGITS}"
    assert Fraction(summator([longest] * 99).value) == Fraction(longest) * 99
    with pytest.raises(ToolError, match="digits before"):
        summator([10**5000])


@given(st.lists(st.decimals(-(10**40), 10**40, places=9), min_size=1), st.sampled_from(["f", ",f", "e"]))
def test_agrees_with_fractions(numbers, form):
    value = summator([format(number, form) for number in numbers]).value
    assert Fraction(value) == sum(map(Fraction, numbers))
    assert "e" not in value.lower()


@given(st.text("0123456789,.-+e $_'"))
def test_any_text_is_refused_or_read_as_its_digits(text):
    with suppress(ToolError):
        assert Fraction(summator([text]).value) == Fraction(text.translate(dict.fromkeys(map(ord, ", $_'"))))
