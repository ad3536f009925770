"""The `pbrain-wuzi` command."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from wuzi.cli.output import run
from wuzi.engine import Engine
from wuzi.engine.core.tuning import Tuning
from wuzi.engine.engine import load_kernels
from wuzi.engine.levels import PLAIN_LEVELS
from wuzi.gomocup.brain import Brain
from wuzi.gomocup.console import listen
from wuzi.gomocup.functions import load_function, read_function_name
from wuzi.gomocup.thinker import Thinker
from wuzi.gomocup.wire import ProtocolError
from wuzi.rules import Board, Move

if TYPE_CHECKING:
    from wuzi.engine.weights import Weights

_LARGEST_MARGIN = 10_000
# Earlier releases had these parameters, and their commands must still run.
_RETIRED_PARAMETERS = (
    "move_count",
    "move_count_per_ply",
    "reply_bonus",
    "shortlist_depth",
    "shortlist_moves",
)
_OPENING_LEVEL_OF_BOTS = max(PLAIN_LEVELS)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _read_tuning(settings: list[str]) -> Tuning:
    names, margins = [field.name for field in fields(Tuning)], {}
    for setting in settings:
        name, _, value = setting.partition("=")
        least = int(name == "aspiration_window")  # a window of 0 could never be widened by doubling
        if name in _RETIRED_PARAMETERS:
            continue
        if name not in names:
            raise typer.BadParameter(f"--tune takes NAME=INTEGER, for one of {', '.join(names)}")
        if not (re.fullmatch(r"\d{1,9}", value) and least <= int(value) <= _LARGEST_MARGIN):
            raise typer.BadParameter(f"{name} must be from {least} to {_LARGEST_MARGIN}")
        margins[name] = int(value)
    return Tuning(**margins)


def _load_search(weights: Path | None) -> "Weights | None":
    load_kernels(lambda _: None)
    from wuzi.engine.weights import Weights

    return Weights.load(weights) if weights else None


def _take_streams() -> tuple[BinaryIO, Callable[[str], None]]:
    """Keep standard input and output for the protocol. What a bot prints goes to standard error.

    Reading from a duplicate also matters because Python aborts at exit if a thread is blocked on
    `sys.stdin`.
    """
    commands = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", -1, "utf-8", "backslashreplace")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr

    def say(line: str) -> None:
        # In one piece, since a search's thread speaks too.
        print(f"{line}\n", end="", file=replies, flush=True)

    return commands, say


def _load_bot(text: str, say: Callable[[str], None]) -> Callable[[Board], Move]:
    if not (named := read_function_name(text)):
        raise typer.BadParameter("FUNCTION is a Python file and a name in it: my_bot.py:choose")
    import numpy  # noqa: F401 - `Board.to_array` must not be the first to import it; see `brain`

    try:
        return load_function(*named)
    except ProtocolError as error:
        say(f"ERROR {error}")  # the manager takes this as the answer to START
        raise typer.Exit(1) from None


@app.command()
def brain(
    function: Annotated[
        str | None,
        typer.Argument(help="Play with this Python function, such as my_bot.py:choose."),
    ] = None,
    level: Annotated[int | None, typer.Option(min=1, max=8, help="Play as this level.")] = None,
    weights: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A weights file written by `wuzi train`."),
    ] = None,
    random_opening: Annotated[
        bool,
        typer.Option("--random-opening", help="Make the decisions of an opening rule at random."),
    ] = False,
    tune: Annotated[list[str] | None, typer.Option(hidden=True)] = None,
) -> None:
    """Play over the Gomocup protocol, on standard input and output."""
    tuning = _read_tuning(tune or [])
    if function and (level or weights or tune):
        raise typer.BadParameter("--level and --weights do not apply to a function")
    commands, say = _take_streams()
    # Load before `listen`: on Windows, importing NumPy hangs while a thread reads standard input.
    bot = _load_bot(function, say) if function else None
    level = _OPENING_LEVEL_OF_BOTS if bot else level
    tables = None if level in PLAIN_LEVELS else _load_search(weights)

    def make_engine(threads: int, table_bytes: int) -> Engine:
        return Engine(threads, table_bytes=table_bytes, weights=tables, tuning=tuning)

    player = Brain(Thinker(say, make_engine, level, random_opening=random_opening, function=bot))
    with closing(player):
        for request in listen(commands):
            player.answer(request)


def main() -> None:
    run(app)


if __name__ == "__main__":
    main()
