"""The `wuzi selfplay`, `wuzi train` and `wuzi puzzles` commands."""

from importlib.util import find_spec
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from wuzi.cli.output import (
    CORES,
    MOST_GAMES,
    MOST_JOBS,
    MOST_NODES,
    RuleOption,
    SizeOption,
    check_folder_of,
    compile_with_progress,
    progress_bar,
    show,
)
from wuzi.i18n import UserError
from wuzi.rules import Rule


def selfplay(
    output: Annotated[
        Path,
        typer.Argument(dir_okay=False, help="The file to write. If it exists, games are added."),
    ],
    games: Annotated[
        int,
        typer.Option(min=1, max=MOST_GAMES, help="The total, including games already in the file."),
    ] = 1000,
    rule: RuleOption = Rule.FREESTYLE,
    size: SizeOption = 15,
    nodes: Annotated[
        int, typer.Option(min=1, max=MOST_NODES, help="The node limit for each move.")
    ] = 1500,
    weights: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="The weights to play with. Default: wuzi's own."
        ),
    ] = None,
    from_scratch: Annotated[
        bool,
        typer.Option("--from-scratch", help="Play with rule-of-thumb weights, ignoring --weights."),
    ] = False,
    seed: Annotated[int, typer.Option(help="A different seed gives different games.")] = 0,
    jobs: Annotated[int, typer.Option(min=1, max=MOST_JOBS, help="Games to play at once.")] = CORES,
) -> None:
    """Let the engine play itself to make training data. Run it again to resume."""
    compile_with_progress()
    from wuzi.lab.training.selfplay import SelfPlay, missing_games, play_games

    plan = SelfPlay(rule, size, nodes, seed, weights, from_scratch)
    numbers = missing_games(output, games)
    positions = 0
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=games, completed=games - len(numbers))
        for game in play_games(plan, numbers, output, jobs):
            positions += len(game["win_rates"])
            positions += sum(len(win_rates) for *_, win_rates in game.get("side_lines", ()))
            bar.advance(task)
    show(f"Added {len(numbers):,} games with {positions:,} positions to {output}")


def check_can_train() -> None:
    if not find_spec("torch"):
        raise UserError("Training needs PyTorch: install wuzi with its [train] extra.")


def _check_replaceable(output: Path) -> None:
    """A slip such as `--output games.jsonl` must not destroy hours of games."""
    from wuzi.engine.weights import Weights

    if output.exists() and output.stat().st_size:
        try:
            Weights.load(output)
        except UserError as error:
            raise UserError("{cause} Choose another name for --output.", cause=error) from None


def train(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    output: Annotated[Path, typer.Option(dir_okay=False, help="The weights file to write.")],
    rule: RuleOption = Rule.FREESTYLE,
    epochs: Annotated[
        float, typer.Option(min=0.01, max=1000, help="How many times to go through the positions.")
    ] = 6,
    start: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="Weights to improve on. Default: a new network."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**64 - 1)] = 0,
    # Release 0.1.0 trained the policy apart, and its commands must still run.
    _policy_epochs: Annotated[
        float, typer.Option("--policy-epochs", min=0.01, max=1000, hidden=True)
    ] = 1,
) -> None:
    """Train the network on files from `wuzi selfplay`."""
    check_can_train()
    check_folder_of(output)
    compile_with_progress()
    from wuzi.engine.weights import Weights
    from wuzi.lab.training import fitting

    _check_replaceable(output)
    with progress_bar() as bar:
        task = bar.add_task("Reading games", total=1)
        weights = fitting.train(
            fitting.Recipe(rule, epochs, seed=seed),
            files,
            Weights.load(start) if start else None,
            lambda done: bar.update(task, description="Training", completed=done),
        )
    weights.save(output)
    for name, value in weights.about.items():
        print(f"{name}: {value}")


def puzzles(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    each_grade: Annotated[
        int,
        typer.Option(
            min=1,
            max=MOST_GAMES,
            help="How many puzzles to find for each length of win. There are as many forced "
            "fouls, and up to four times as many defences.",
        ),
    ] = 48,
    keep: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help="An earlier set. Its puzzles are proven again, and stay with the same ids.",
        ),
    ] = None,
) -> None:
    """Find puzzles in files from `wuzi selfplay`, and print them, shortest first."""
    compile_with_progress()
    from wuzi.coach.puzzles import write_puzzle
    from wuzi.lab.matches.tactics import read_tactics
    from wuzi.lab.training.puzzles import SHELVES, find_puzzles
    from wuzi.lab.training.selfplay import read_games

    kept = read_tactics(keep, with_defences=True) if keep else []
    if keep and not kept:  # the shell empties a file that is also the output
        raise UserError("{path} holds no puzzles to keep.", path=keep)
    games = (game for row in zip_longest(*map(read_games, files)) for game in row if game)
    with progress_bar() as bar:
        total = each_grade * len(SHELVES)
        found = list(bar.track(find_puzzles(games, each_grade, kept), total=total))
    found.sort(key=lambda puzzle: (puzzle.grade, bool(puzzle.threat), puzzle.rating))
    print(*map(write_puzzle, found), sep="", end="")
