"""The true value of a sum that a request spells out, to check what a model works out in its head."""

import ast
import operator
import re
from collections.abc import Callable
from decimal import Decimal, localcontext

from crews.calling.english.figures import in_digits

_WORDS = {
    r"\bplus\b": "+",
    r"\bminus\b|−": "-",
    r"\btimes\b|\bmultiplied by\b|×|(?<=\d) ?x ?(?=\d)": "*",
    r"\bdivided by\b|÷": "/",
    r" ?(?:%|percent) of\b": "/100*",
    r"(?<=\d),(?=\d{3})": "",
}
_TERM = r"\(*-?\d{1,40}(?:\.\d{1,40})?\)*"
_EXPRESSION = re.compile(rf"{_TERM}(?: ?[-+*/] ?{_TERM}){{1,50}}")
_ASKS = re.compile(r"(?:what(?:'s| is)|how much is|calculate|compute|work out)?\W*", re.I)
_OPERATORS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def value_of(request: str) -> Decimal | None:
    """None unless the request is one expression and nothing more."""
    text = in_digits(request[:500])
    for pattern, sign in _WORDS.items():
        text = re.sub(pattern, sign, text)
    found = _EXPRESSION.search(text)
    if not found or not _ASKS.fullmatch(text[: found.start()] + text[found.end() :]):
        return None

    def evaluate(node: ast.expr) -> Decimal:
        if isinstance(node, ast.BinOp):
            return _OPERATORS[type(node.op)](evaluate(node.left), evaluate(node.right))
        if isinstance(node, ast.UnaryOp):
            return -evaluate(node.operand)
        return Decimal(found[0][node.col_offset : node.end_col_offset])

    try:
        with localcontext() as context:
            context.prec = 200
            return evaluate(ast.parse(found[0], mode="eval").body)
    except (SyntaxError, ArithmeticError):
        return None
