"""The `pbrain-wuzi` command."""

import os
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wuzi.cli.output import run
from wuzi.engine.core.tuning import Tuning
from wuzi.gomocup.brain import Brain
from wuzi.gomocup.console import listen

if TYPE_CHECKING:
    from wuzi.engine.searcher import Searcher

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _read_tuning(settings: list[str]) -> Tuning:
    try:
        pairs = (setting.split("=") for setting in settings)
        return Tuning(**{name: int(value) for name, value in pairs})
    except (TypeError, ValueError):
        names = ", ".join(field.name for field in fields(Tuning))
        raise typer.BadParameter(f"--tune takes NAME=INTEGER, for one of {names}") from None


@app.command()
def brain(
    level: Annotated[int | None, typer.Option(min=1, max=8, help="Play as this level.")] = None,
    weights: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="From `wuzi train`.")
    ] = None,
    tune: Annotated[list[str] | None, typer.Option(hidden=True)] = None,
) -> None:
    """Play over the Gomocup protocol, on standard input and output."""
    tuning = _read_tuning(tune or [])

    def make_searcher(threads: int, table_bytes: int) -> "Searcher":
        from wuzi.engine.searcher import Searcher
        from wuzi.engine.weights import Weights

        return Searcher(threads, table_bytes, Weights.load(weights) if weights else None, tuning)

    engine = Brain(lambda line: print(line, flush=True), make_searcher, level)
    # A reader of its own: Python aborts at exit if a thread is blocked on `sys.stdin`.
    for request in listen(os.fdopen(os.dup(sys.stdin.fileno()), "rb")):
        engine.answer(request)


def main() -> None:
    run(app)


if __name__ == "__main__":
    main()
