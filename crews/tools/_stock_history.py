"""A stock's closing prices: one line for the model, and the whole series as a table."""

from datetime import date, timedelta

from crews.calling.result import Result
from crews.errors import ToolError
from crews.tools import tables
from crews.tools._moments import long_date
from crews.tools._text import failing_to, given, one_line
from crews.tools._yahoo import prices
from crews.tools.periods import read_period

_CLOSED_DAYS = timedelta(10)  # the longest that a market shuts


def stock_history(symbol: str, period: str = "latest") -> Result:
    with failing_to(f"get the prices of {one_line(symbol)[:60] or 'that stock'}"):
        name = given(symbol, "the symbol", 60).strip("$ ")
        span = read_period(period or "latest", date.today())
        found = prices(name, span.start - _CLOSED_DAYS, span.end)
        known = sorted(day for day in found.closes if day <= span.end)
        # A period with no trading, such as a weekend, gets the last close before it, named by its date.
        days = [day for day in known if day >= span.start][-(span.rows or 0) :] or known[-1:]
        if not days:
            raise ToolError("there are none for that period.")
    closes = [float(_price(found.closes[day])) for day in days]
    title = f"{found.name} ({found.symbol})" if found.name else found.symbol
    table = tables.keep(tables.Table(f"{title} closing price", days, {"close": closes}, found.currency))
    last = f"{_price(closes[-1])} {found.currency}".strip()
    verb = "last traded" if days[-1] >= date.today() else "closed"  # today's session may still be open
    line = f"{title} {verb} at {last} on {long_date(days[-1], weekday=False)}{_course(days, closes)}."
    return Result(f"{line} The prices are in {table}.", value=_price(closes[-1]), source="Prices from Yahoo Finance.")


def _course(days: list[date], closes: list[float]) -> str:
    if len(days) < 2 or closes[0] <= 0:
        return ""
    change = closes[-1] / closes[0] - 1
    move = f"{'up' if change > 0 else 'down'} {abs(change):.2%}" if change else "unchanged"
    text = f", {move} from {_price(closes[0])} on {long_date(days[0], weekday=False)}"
    if len(days) > 2:
        text += f"; lowest close {_price(min(closes))}, highest {_price(max(closes))}, in {len(days)} trading days"
    return text


def _price(value: float) -> str:
    return f"{value:.2f}" if abs(value) >= 2 else f"{value:.4f}" if abs(value) >= 0.01 else f"{value:.8f}"
