"""Arithmetic as people write it, worked out in exact fractions. The text is parsed, never executed."""

import ast
import math
import operator
import re
import statistics
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from crews.calling.english.figures import in_digits
from crews.errors import ToolError

MAX_DIGITS = 1_000
_MAX_BITS = int(MAX_DIGITS / math.log10(2))
_PRECISE = Context(prec=60)
_TOO_BIG = f"a number in it has more than {MAX_DIGITS:,} digits."
_UNREADABLE = "it is not arithmetic that I can read. Use numbers, + - * / ^ %, brackets and functions such as sqrt."

_N = r"\d*\.?\d+(?:e[-+]?\d+)?"
_ITEM = rf"(?:{_N}|\([^()]*\))"
_LISTS = "average|mean|median|sum|product|min|max|gcd|lcm"
_SCALES = {"k": 3, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
# Applied in order, to lower-case text whose numbers are digits.
_REWRITES = {
    r"^(?:(?:what(?:'s| is)|how much is|calculate|compute|work out) )+|\b(?:the|a|an)\b|\bmath\.|[$€£¥₹₽]": "",
    r"\b(?:dollars?|euros?|pounds?)\b|[ ?=.]+$": "",
    r" ?\bper ?cent(?:age)?\b": "%",
    r" +": " ",
    rf"^ ?(?:what ?)?% of ({_N}) is ({_N})": r"\2 / \1 * 100",
    rf"({_N}) (?:as|is what) ?% of ({_N})": r"\1 / \2 * 100",
    rf"^ ?increase (.+) by ({_N}%?)": r"\1 + \2",
    rf"^ ?(?:decrease|reduce) (.+) by ({_N}%?)": r"\1 - \2",
    r"^ ?multiply (.+) by (.+)": r"(\1) * (\2)",
    r"^ ?divide (.+) by (.+)": r"(\1) / (\2)",
    r"^ ?subtract (.+) from (.+)": r"(\2) - (\1)",
    r"^ ?add (.+) (?:to|and) (.+)": r"(\2) + \1",
    rf"({_N})% (?:off|discount on) (?:of )?({_ITEM})": r"(\2 - \1%)",
    rf"({_N}) ?%(?! ?[\d(])(?: (?:[a-z]+ )?(of|on)\b)?": r"percent(\1) \2",
    rf"\b({_LISTS})(?:imum)? of (.+)": lambda m: f"{m[1]}({re.sub(r',? and ', ', ', m[2])})",
    rf"(?:square root of|sqrt of|sqrt|√) ?(-?{_ITEM})": r"sqrt(\1)",
    rf"cube root of (-?{_ITEM})": r"cbrt(\1)",
    rf"({_N}) ?(?:°|degrees?\b)": r"radians(\1)",
    rf"({_ITEM})(?:!| factorial)": r"factorial(\1)",
    rf"\b(factorial|ln|log10|log2|sin|cos|tan) (?:of )?((?:radians)?{_ITEM})": r"\1(\2)",
    r"\bhalf\b": "0.5",
    r"\bplus\b|\bincreased by\b": "+",
    r"\bminus\b|\b(?:decreased|reduced) by\b|[−–]": "-",
    r"(?:\braised )?\bto power(?: of)?\b|\^": "**",
    r"\btimes\b|\bmultiplied by\b|\bof\b|\bon\b|[×·]|(?<=[\d)]) ?x ?(?=[\d(])": "*",
    r"\bdivided by\b|\bover\b|÷": "/",
    r"\bmod(?:ulo)?\b": "%",
    r"\bsquared\b|²": "**2",
    r"\bcubed\b|³": "**3",
    r"(?<![\w.])0+(?=\d)": "",
    r"((?<![\w.])[\d.]+|\)) ?\(": r"\1*(",
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_EXACT: dict[str, Callable[..., Any]] = {
    "percent": lambda x: x / 100,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda x, places=Fraction(0): _rounded(x, _whole(places, MAX_DIGITS)),
    "factorial": lambda x: math.factorial(_whole(x, MAX_DIGITS)),
    "gcd": lambda *xs: math.gcd(*map(_whole, xs)),
    "lcm": lambda *xs: math.lcm(*map(_whole, xs)),
    "average": lambda *xs: statistics.mean(xs),
    "mean": lambda *xs: statistics.mean(xs),
    "median": lambda *xs: statistics.median(xs),
    "sum": lambda *xs: sum(xs),
    "product": lambda *xs: math.prod(xs),
    "min": lambda *xs: min(xs),
    "max": lambda *xs: max(xs),
}
_INEXACT: dict[str, Callable[..., float]] = {"ln": math.log, "log": math.log} | {
    name: getattr(math, name) for name in ("log10", "log2", "exp", "sin", "cos", "tan", "radians", "degrees")
}
_ROOTS = {"sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}


def evaluate(text: str) -> tuple[Fraction, bool]:
    """The value, and whether it is exact."""
    working = _Working(_formula(text))
    try:
        return working.value(ast.parse(working.formula, mode="eval").body), working.is_exact
    except ZeroDivisionError:
        raise ToolError("it divides by zero.") from None
    except (SyntaxError, TypeError, RecursionError, MemoryError):
        raise ToolError(_UNREADABLE) from None
    except OverflowError:
        raise ToolError("a number in it is too large for that function.") from None
    except (ValueError, ArithmeticError):
        raise ToolError("it has no value among the real numbers.") from None


def _formula(text: str) -> str:
    text = text.lower()
    if len(set(re.findall("[$€£¥₹₽]", text))) > 1:
        raise ToolError("it mixes currencies. Convert them to one first.")
    if ", " in text or not re.search(rf"\b(?:{_LISTS}|round|pow)(?:imum)?\b", text):  # max(100,200) has two numbers
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(rf"(\d) ?({'|'.join(_SCALES)})\b", lambda m: f"{m[1]}e{_SCALES[m[2]]}", text)
    text = in_digits(text)
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    if re.search(r"[\d.](?:and|else|for|i[fns]|not|or)|['\"]", text):  # Python's parser would print a warning
        raise ToolError(_UNREADABLE)
    return text.strip()


class _Working:
    def __init__(self, formula: str) -> None:
        self.formula, self.is_exact = formula, True

    def value(self, node: ast.expr) -> Fraction:
        number = Fraction(self._unchecked(node))
        if _bits(number) > _MAX_BITS:
            if abs(number) >= 2**_MAX_BITS or abs(number) * 2**_MAX_BITS < 1:
                raise ToolError(_TOO_BIG)
            number, self.is_exact = Fraction(_decimal(number)), False
        return number

    def _unchecked(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=int() | float()):
                number = Decimal(ast.get_source_segment(self.formula, node) or "")  # as written, not as a float
                if abs(number.adjusted()) > MAX_DIGITS:
                    raise ToolError(_TOO_BIG)
                return number
            case ast.Name(id=name) if name in _CONSTANTS:
                self.is_exact = False
                return _CONSTANTS[name]
            case ast.UnaryOp(op=sign) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self.value(node.operand))
            case ast.BinOp(op=ast.Pow()):
                return self._power(self.value(node.left), self.value(node.right))
            case ast.BinOp(op=sign) if type(sign) in _OPERATORS:
                left, right = self.value(node.left), self.value(node.right)
                # As on a pocket calculator, 80 + 15% is 92.
                if isinstance(sign, ast.Add | ast.Sub) and _is_percent(node.right) and not _is_percent(node.left):
                    right *= left
                return _OPERATORS[type(sign)](left, right)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                items = [item for each in node.args for item in getattr(each, "elts", [each])]
                return self._call(name, [self.value(item) for item in items])
        raise ToolError(_UNREADABLE)

    def _call(self, name: str, numbers: list[Fraction]) -> Any:
        if name in _EXACT:
            return _EXACT[name](*numbers)
        if name in _ROOTS or name == "pow":
            return self._power(*numbers, *([_ROOTS[name]] if name in _ROOTS else []))
        if name not in _INEXACT:
            raise ToolError(_UNREADABLE)
        self.is_exact = False
        number = _INEXACT[name](*map(float, numbers))
        if name == "tan" and abs(number) > 1e15:
            raise ValueError(name)
        return round(number, 14) if name in ("sin", "cos", "tan") and abs(numbers[0]) > 1 else number  # sin(pi) is 0

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if exponent.denominator == 1 and _bits(base) * abs(exponent) <= 4 * _MAX_BITS:
            return Fraction(base**exponent.numerator)
        if base < 0 and exponent.denominator % 2:
            return self._power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        if base and abs(_decimal(abs(base)).log10() * _decimal(exponent)) > MAX_DIGITS:
            raise ToolError(_TOO_BIG)
        root = Fraction(Context(prec=50).plus(_PRECISE.power(_decimal(base), _decimal(exponent))))
        self.is_exact &= _bits(exponent) < 6 and root**exponent.denominator == base**exponent.numerator
        return root


def _is_percent(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return _is_percent(node.left)
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "percent"


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _decimal(number: Fraction) -> Decimal:
    return _PRECISE.divide(number.numerator, number.denominator)


def _whole(number: Fraction, most: float = math.inf) -> int:
    if number.denominator != 1:
        raise ToolError("that function takes whole numbers.")
    if abs(number) > most:
        raise ToolError(_TOO_BIG)
    return number.numerator


def _rounded(number: Fraction, places: int) -> Fraction:
    """Halves go away from zero, as at school, not to the even digit."""
    step = Fraction(10) ** -places
    return math.floor(abs(number) / step + Fraction(1, 2)) * step * (-1 if number < 0 else 1)
