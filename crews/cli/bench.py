"""`crews bench`: measure tool calling, and improve it."""

import json
import math
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from crews.cli.options import BaseUrl, Json, Model
from crews.cli.terminal import say

if TYPE_CHECKING:
    from crews.bench.runs import Run

app = typer.Typer()

Cases = Annotated[Path | None, typer.Option(help="Your own .yaml cases, or a BFCL file or folder. Default: our suite.")]
Half = Annotated[
    Literal["dev", "test", "all"] | None,
    typer.Option(help="Which cases. Default: dev, or all of your own cases or of a saved run."),
]
Kinds = Annotated[list[str] | None, typer.Option("--kind", help="Only this kind of case. Repeatable.")]
Counts = Annotated[
    list[int] | None, typer.Option("--tools", help="Tools loaded. Repeatable. Default: 3, or all of your own.")
]
Limit = Annotated[int | None, typer.Option(min=1, help="At most this many cases.")]
Minutes = Annotated[float, typer.Option(min=0, help="Stop after this long; 0 runs every case.")]
CaseSeconds = Annotated[float, typer.Option(min=0.1, max=86_400, help="A case that takes longer fails.")]
Card = Annotated[str | None, typer.Option(help="For the card arm: a model's name, or its README.md.")]
RunFile = Annotated[Path | None, typer.Option(help="The run's file. One that exists is resumed.")]
Runs = Annotated[list[Path], typer.Argument(help="Files that `crews bench` wrote.")]


@app.callback(invoke_without_command=True)
def bench(
    context: typer.Context,
    cases: Cases = None,
    arm: Annotated[str, typer.Option(help="crews, assistant, card, stock or react.")] = "crews",
    model: Model = None,
    base_url: BaseUrl = None,
    split: Half = None,
    kinds: Kinds = None,
    counts: Counts = None,
    ids: Annotated[list[str] | None, typer.Option("--case", help="Only this case. Repeatable.")] = None,
    limit: Limit = None,
    minutes: Minutes = 5,
    case_seconds: CaseSeconds = 240,
    reverse: Annotated[bool, typer.Option("--reverse", help="Run the cases backwards.")] = False,
    without: Annotated[list[str] | None, typer.Option(help="Switch a mechanism off. Repeatable.")] = None,
    llama_server: Annotated[Path | None, typer.Option(help="The llama-server to start.")] = None,
    card: Card = None,
    out: RunFile = None,
    as_json: Json = False,
) -> None:
    """Measure how well a model calls tools, offline. With no options it takes five minutes."""
    if context.invoked_subcommand:
        return
    from crews.bench.arms import open_arm
    from crews.bench.plan import plan
    from crews.bench.runner import attempts, still_to_run
    from crews.bench.runs import open_run
    from crews.config.settings import load_settings

    chosen = plan(cases, split, kinds or (), counts or (), ids or ())[:limit][:: -1 if reverse else 1]
    settings = load_settings(model=model, base_url=base_url)
    with open_arm(arm, settings, tuple(without or ()), llama_server, card) as (player, setup):
        run = open_run(out or _new_file(arm), setup)
        left = still_to_run(run, chosen)
        try:
            for record in attempts(player, left, case_seconds, minutes * 60 or math.inf):
                run.add(record)
        finally:
            if remaining := len(still_to_run(run, chosen)):
                say(f"{remaining} cases are left. To go on, repeat the command with --out {run.path}", aside=True)
    _show([run], as_json)
    say(f"Saved in {run.path}. `crews bench report` makes a page of it.", aside=True)


@app.command()
def score(
    runs: Runs,
    split: Half = None,
    kinds: Kinds = None,
    counts: Counts = None,
    failures: Annotated[bool, typer.Option("--failures", help="Print each failure's transcript.")] = False,
    as_json: Json = False,
) -> None:
    """Score saved runs again, with no model."""
    from crews.bench import text

    loaded = _load(runs, split, kinds, counts)
    for run in loaded if failures else ():
        say(text.failures(run.records), aside=as_json)
    _show(loaded, as_json)


@app.command()
def compare(
    first: Path, second: Path, split: Half = None, kinds: Kinds = None, counts: Counts = None, as_json: Json = False
) -> None:
    """Compare two runs on the cases that they share."""
    from crews.bench import comparison, text
    from crews.bench.runs import labels

    runs = _load([first, second], split, kinds, counts)
    result = comparison.compare(runs[0].records, runs[1].records)
    say(json.dumps({"version": 1, **asdict(result)}) if as_json else text.difference(labels(runs), result))


@app.command()
def report(
    runs: Runs,
    out: Annotated[Path, typer.Option(help="A .html page, or a .svg file for one chart.")] = Path("bench.html"),
    chart: Annotated[
        Literal["headline", "faults", "kinds", "tools"], typer.Option(help="The chart for a .svg file.")
    ] = "headline",
    split: Half = None,
    kinds: Kinds = None,
    counts: Counts = None,
) -> None:
    """Write one self-contained page, with charts and each failure's transcript."""
    from crews.bench.report import write_report

    write_report(_load(runs, split, kinds, counts), out, chart)
    say(f"Wrote {out}")


@app.command()
def tune(
    cases: Cases = None,
    model: Model = None,
    base_url: BaseUrl = None,
    only: Annotated[list[str] | None, typer.Option("--tool", help="Only this tool. Repeatable.")] = None,
    counts: Counts = None,
    limit: Annotated[int | None, typer.Option(min=1, help="At most this many cases from each half.")] = None,
    case_seconds: CaseSeconds = 240,
    out: Annotated[Path, typer.Option(help="The file of descriptions.")] = Path("config", "tools.yaml"),
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Also change tools that you worded.")] = False,
) -> None:
    """Try better descriptions for your tools, and keep those that help."""
    from crews.bench import text, tuning, wording
    from crews.bench.arms import open_arm
    from crews.bench.plan import plan
    from crews.config.settings import load_settings

    planned = plan(cases, "all", counts=counts or ())
    job = tuning.prepare(planned, only or (), limit, None if overwrite else out)
    with open_arm("crews", load_settings(model=model, base_url=base_url)) as (arm, _):
        outcome = tuning.tune(arm, job, case_seconds)
    say("\n".join(outcome.notes))
    if outcome.held_out is None:
        say("No new wording helped, so nothing was written.")
        return
    say(f"\nOn cases that were not tuned on:\n{text.difference(['plain', 'tuned'], outcome.held_out)}")
    if len(outcome.held_out.broken) > len(outcome.held_out.fixed):
        say("The new wording did worse there, so nothing was written.")
        return
    backup = wording.save(out, outcome.wording)
    say(f"Wrote {', '.join(outcome.wording)} to {out}." + (f" The old file is {backup}." if backup else ""))


@app.command()
def calibrate(
    runs: Annotated[list[Path] | None, typer.Argument(help="Saved runs to fit on, with no model.")] = None,
    cases: Cases = None,
    model: Model = None,
    base_url: BaseUrl = None,
    counts: Counts = None,
    limit: Limit = None,
    case_seconds: CaseSeconds = 240,
    out: RunFile = None,
    force: Annotated[bool, typer.Option("--force", help="Save the fit even if it is no better.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the fit, and save nothing.")] = False,
) -> None:
    """Fit the decision whether to call a tool to one model, on development cases."""
    from crews.bench import calibration
    from crews.bench.plan import plan
    from crews.config.settings import load_settings

    if not runs:
        runs = [out or _new_file("calibration")]
        chosen = plan(cases, "dev", counts=counts or ())[:limit]
        say(f"Recording in {runs[0]}. After Ctrl-C, give that as --out to go on.", aside=True)
        calibration.collect(runs[0], chosen, load_settings(model=model, base_url=base_url), case_seconds)
    fit = calibration.calibrate(_load(runs, "dev", None, counts))
    say(str(fit))
    if dry_run or not (force or fit.is_better):
        say("Nothing was saved." + ("" if dry_run else " The fit is no better; --force saves it anyway."))
    else:
        say(f"Saved in {fit.save()}")


def _new_file(name: str) -> Path:
    from crews.config.folders import private_folder

    return private_folder("bench") / f"{time.strftime('%Y%m%d-%H%M%S')}-{name}.jsonl"


def _load(paths: list[Path], split: str | None, kinds: list[str] | None, counts: list[int] | None) -> "list[Run]":
    from crews.bench.runs import read_run

    return [read_run(path).only(split, kinds or (), counts or ()) for path in paths]


def _show(runs: "list[Run]", as_json: bool) -> None:
    from crews.bench import text
    from crews.bench.runs import labels
    from crews.bench.summary import summarise

    summaries = [summarise(run.records) for run in runs]
    if as_json:
        for run, summary in zip(runs, summaries, strict=True):
            say(json.dumps({"version": 1, "file": str(run.path), "setup": run.setup, **asdict(summary)}))
    else:
        say(text.table(labels(runs), summaries))
