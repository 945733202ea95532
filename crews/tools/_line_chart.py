"""A line chart of a table, saved as a PNG file."""

import io
import math
import re
import threading
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from crews.calling.english.figures import figures
from crews.calling.result import Result
from crews.errors import ToolError
from crews.tools import pictures, tables
from crews.tools._text import failing_to, given, one_line
from crews.tools.tables import Table

MAX_LINES = 10
_MARKED = 40  # points, beyond which markers only clutter
_TICKS = 10
# It binds only the model's grammar. A model that has seen no table then cannot make up a name that passes for one.
_Source = Annotated[str, Field(json_schema_extra={"pattern": r"^(table[0-9]{3,9}|-?[0-9.]+(, -?[0-9.]+)+)$"})]
_drawing = threading.Lock()  # matplotlib's settings and fonts are shared by all threads


def line_chart(table: _Source) -> Result:
    with failing_to("draw the chart"):
        text = given(table, "the table's name", 5_000)
        data = _typed(text) or tables.find(text)
        if len(data.columns) > MAX_LINES:
            raise ToolError(f"the table has more than {MAX_LINES} columns.")
        if not any(_points(column) for column in data.columns.values()):
            raise ToolError("the table has no figures.")
        path = pictures.save("chart", data.title, "png", _draw(data))
    subject = f" of {one_line(data.title)}" if data.title else ""
    return Result(f"The chart{subject} is saved as {path}")


def _typed(text: str) -> Table | None:
    """Figures from the request itself: "3, 5, 8" or "Jan 3, Feb 5". Each item's last figure is its value."""
    separator = r",? and |[,;] |;" if re.search(r"[,;] ", text) else r" and |[,;]"
    items = re.split(separator, re.sub(r"""[][{}"']""", "", text))
    found = [figures(item) for item in items]
    if len(items) < 2 or not all(found) or tables.NAME.search(text):
        return None
    labels = [item[: each[-1].start].strip(" :=") for item, each in zip(items, found, strict=True)]
    values = [float(each[-1].value) for each in found]
    return Table("", labels if all(labels) else [str(n + 1) for n in range(len(items))], {"value": values})


def _points(column: Any) -> list[tuple[int, float]]:
    return [(row, value) for row, value in enumerate(column) if value is not None and math.isfinite(value)]


def _draw(table: Table) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    # A title is text: "$5 to $9" is no formula.
    style: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False, "font.size": 11}
    with _drawing, matplotlib.rc_context(style):
        figure = Figure(figsize=(9, 5), dpi=120, layout="constrained")
        axes = figure.subplots()
        positions = _axis(axes, list(table.labels))
        for name, column in table.columns.items():
            values = [math.nan if value is None else value for value in column]
            marker = "o" if len(values) <= _MARKED else ""
            (line,) = axes.plot(positions, values, label=name, marker=marker, markersize=4, linewidth=1.8)
            for row, value in _points(column)[-1:]:
                label = f"{round(value, 2):,.15g}" if abs(value) >= 1 else f"{value:.4g}"
                place = {"xytext": (7, 0), "textcoords": "offset points", "va": "center"}
                axes.annotate(label, (positions[row], value), color=line.get_color(), weight="bold", **place)  # type: ignore[arg-type]
        axes.set_title(one_line(table.title)[:90], loc="left", weight="bold", pad=12)
        axes.set_ylabel(table.unit)
        axes.ticklabel_format(axis="y", style="plain", useOffset=False)
        axes.grid(axis="y", alpha=0.3)
        if len(table.columns) > 1:
            axes.legend(frameon=False)
        figure.savefig(content := io.BytesIO(), format="png")
    return content.getvalue()


def _axis(axes: Any, labels: list[Any]) -> list[Any]:
    """Set the ticks, and give each row's position."""
    from matplotlib import dates

    if all(isinstance(label, int | float) for label in labels):
        return labels
    step = math.ceil(len(labels) / _TICKS)
    if not all(isinstance(label, date) for label in labels):
        axes.set_xticks(range(0, len(labels), step), [one_line(str(label))[:12] for label in labels[::step]])
        return list(range(len(labels)))
    if len(labels) <= _MARKED and all(type(label) is date for label in labels):
        axes.set_xticks(dates.date2num(labels[::step]), [f"{day.day}\n{day:%b}" for day in labels[::step]])  # type: ignore[no-untyped-call]
        axes.set_xlabel(" to ".join(dict.fromkeys(str(day.year) for day in (labels[0], labels[-1]))))
    else:
        axes.xaxis.set_major_locator(locator := dates.AutoDateLocator())  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    return labels
