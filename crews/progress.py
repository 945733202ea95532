"""Progress bars on stderr, and the same news for whoever watches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress, TimeElapsedColumn

Advance = Callable[[float], None]
Watcher = Callable[[str, float, float | None], None]  # the label, how much is done, and of how much
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Advance]:
    """Show a bar for one long step, and yield a function that advances it. With no total the bar pulses."""
    tell, done = _watcher.get() or (lambda *_: None), 0.0

    def advance(amount: float) -> None:
        nonlocal done
        done += amount
        draw(amount)
        tell(label, done, total)

    with _bar(label, total) as draw:
        try:
            advance(0)
            yield advance
        finally:
            tell("", 0, None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Tell `watcher` as each step in this block starts and advances. An empty label is a step's end."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def _bar(label: str, total: float | None) -> Iterator[Advance]:
    console = Console(stderr=True)
    if not console.is_terminal:
        console.print(f"{label}...", markup=False, highlight=False, soft_wrap=True)
        yield lambda _: None
        return
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda amount: bar.advance(task, amount)
