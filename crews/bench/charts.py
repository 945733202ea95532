"""Bar charts of rates, as SVG that stands alone."""

from collections.abc import Sequence
from html import escape

from crews.bench.summary import Rate

_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")  # safe for colour blindness
_WIDTH, _LEFT, _PLOT, _BAR = 720, 210, 400, 18


def bar_chart(title: str, labels: Sequence[str], rows: dict[str, list[Rate | None]]) -> str:
    """A group of bars for each row, one for each run, with its 95% interval as a whisker."""
    marks = [_text(12, 24, title, 'font-size="15" font-weight="600"')]
    y = 38
    for index, label in enumerate(labels):
        marks += [_box(_LEFT, y, 11, 11, index), _text(_LEFT + 17, y + 10, label)]
        y += _BAR
    top = y = y + 8
    for name, rates in rows.items():
        middle = y + len(rates) * _BAR / 2
        marks.append(_text(_LEFT - 10, middle + 3, name.replace("_", " "), 'text-anchor="end"'))
        for index, rate in enumerate(rates):
            marks += _bar(y, index, rate) if rate else []
            y += _BAR
        y += 10
    grid = [
        f'<path d="M{_x(share)} {top - 4}V{y - 6}" stroke="#ddd"/>'
        + _text(_x(share), y + 9, f"{share:.0%}", 'text-anchor="middle"')
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" viewBox="0 0 {_WIDTH} {y + 22}" '
        f'role="img" font-family="system-ui, sans-serif" font-size="12" fill="#222">'
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(grid + marks)}</svg>"
    )


def _bar(y: float, index: int, rate: Rate) -> list[str]:
    low, high = _x(rate.low), _x(rate.high)
    return [
        _box(_LEFT, y, rate.share * _PLOT, _BAR - 3, index),
        f'<path d="M{low} {y + 4}v7m0-3.5H{high}m0-3.5v7" stroke="#222" fill="none"/>',
        _text(_x(1) + 12, y + 12, f"{rate.share:.0%} of {rate.of}"),
    ]


def _x(share: float) -> float:
    return round(_LEFT + share * _PLOT, 1)


def _box(x: float, y: float, width: float, height: float, index: int) -> str:
    colour = _COLOURS[index % len(_COLOURS)]
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    shown = escape("".join(filter(str.isprintable, words)))  # XML allows no control characters
    return f'<text x="{x}" y="{y}" {attributes}>{shown}</text>'
