"""Python in a sandbox: Monty, an interpreter in its own process that is given no files, variables or network."""

import ast
import re
import textwrap
from contextlib import suppress
from typing import Any

from crews.calling.result import Result
from crews.errors import ToolError
from crews.tools import tables
from crews.tools._text import failing_to, quoted

SECONDS = 5.0
MAX_MEMORY = 256_000_000
MAX_CODE = 20_000
MAX_SHOWN = 1_500
_MAX_PRINTED = 1_000_000
_HINTS = {
    "ModuleNotFoundError": " The sandbox has only part of the standard library, and no other package.",
    "PermissionError": " The sandbox has no files.",
}


def run_python(code: str) -> Result:
    with failing_to("run the code"):
        if len(code) > MAX_CODE:
            raise ToolError(f"it is longer than {MAX_CODE:,} characters.")
        code = textwrap.dedent(re.sub(r"\A\s*```\w*\n|```\s*\Z", "", code)).strip()
        inputs = {name: _columns(tables.find(name)) for name in set(tables.NAME.findall(code)) if _is_free(name, code)}
        output = quoted(_run(_showing_last(code), inputs).strip(), MAX_SHOWN)
    if not output:
        return Result("The code ran and printed nothing.")
    value = output if re.fullmatch(r"-?\d+(?:\.\d+)?", output) else ""
    return Result(f"The code gave:{chr(10) if chr(10) in output else ' '}{output}", value=value)


def _is_free(name: str, code: str) -> bool:
    """The code does not make a variable of that name itself."""
    return not re.search(rf"\b{name}\s*=(?!=)", code)


def _columns(table: tables.Table) -> dict[str, list[Any]]:
    return {"labels": [str(label) for label in table.labels]} | {k: list(v) for k, v in table.columns.items()}


def _showing_last(code: str) -> str:
    """Print a last expression as a notebook does. Models also end on `result = ...` and expect to see it."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # the sandbox will say what is wrong
        match ast.parse(code).body:
            case [*before, ast.Expr(value=value)]:
                # Printed inside, so that no object of unbounded size crosses into this process.
                body = ast.unparse(ast.Module(before, []))
                return f"{body}\n_last = ({ast.unparse(value)})\nif _last is not None: print(_last)"
            case [*_, ast.Assign(targets=[ast.Name(id=name)])] if "print(" not in code:
                return f"{code}\nprint({name})"
    return code


def _run(code: str, inputs: dict[str, Any]) -> str:
    import pydantic_monty as monty

    printed = monty.CollectString(_MAX_PRINTED)
    limits: monty.ResourceLimits = {"max_feed_duration_secs": SECONDS, "max_memory": MAX_MEMORY}
    try:
        with (
            monty.Monty(max_processes=1, request_timeout=SECONDS + 2) as pool,
            pool.checkout(limits=limits, os_policy={"sleep": "zero"}) as session,
        ):
            session.feed_run(code, inputs=inputs, print_callback=printed)
    except monty.MontyError as error:
        raise ToolError(_reason(error)) from None
    return printed.output


def _reason(error: Any) -> str:
    cause = error.exception()
    if isinstance(cause, TimeoutError) or getattr(error, "timed_out", False):
        return f"it ran for more than {SECONDS:g} seconds."
    if isinstance(cause, MemoryError):
        return f"it used more than {MAX_MEMORY // 10**6} MB, or printed more than {_MAX_PRINTED // 10**6} MB."
    kind = type(cause).__name__
    return f"{kind}: {quoted(str(cause), 300).rstrip('.')}.{_HINTS.get(kind, '')}"
