"""The `wuzi generation` command."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from wuzi.cli.learning import check_can_train, selfplay, train
from wuzi.cli.match import match
from wuzi.cli.output import (
    CORES,
    MOST_GAMES,
    MOST_JOBS,
    MOST_NODES,
    RuleOption,
    SizeOption,
    compile_with_progress,
    show,
)
from wuzi.lab.training.generations import next_generation
from wuzi.rules import Rule

_EPOCHS = 2


def _player(weights: Path | None) -> str:
    return shlex.join(["wuzi", "--weights", weights.as_posix()]) if weights else "wuzi"


def _unless_outdated(champion: Path | None) -> Path | None:
    """Training cannot go on from release 0.1.0's network, and to beat it would prove nothing."""
    from wuzi.engine.weights import FORMAT, Weights

    if champion and Weights.load(champion).version != FORMAT:
        show(f"{champion} is from release 0.1.0, so the shipped weights take its place.")
        return None
    return champion


def generation(
    folder: Annotated[
        Path,
        typer.Argument(file_okay=False, help="Holds the games and weights. Use one for each rule."),
    ],
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, help="The number of self-play games.")
    ] = 20_000,
    nodes: Annotated[
        int,
        typer.Option(
            min=1,
            max=MOST_NODES,
            help="The node limit for each move, in self-play and in the match.",
        ),
    ] = 1500,
    match_games: Annotated[
        int, typer.Option(min=2, max=MOST_GAMES, help="The number of games in the match.")
    ] = 600,
    rule: RuleOption = Rule.FREESTYLE,
    size: SizeOption = 15,
    jobs: Annotated[int, typer.Option(min=1, max=MOST_JOBS, help="Games to play at once.")] = CORES,
) -> None:
    """Run a round of self-play, training and a test match. Run it again to resume or continue."""
    check_can_train()
    compile_with_progress()
    from wuzi.engine.weights import shipped_path

    step = next_generation(folder)
    print(f"Generation {step.number}")
    champion = _unless_outdated(step.champion)
    if not step.candidate.exists():
        selfplay(step.games, games, rule, size, nodes, champion, seed=step.number, jobs=jobs)
        train(step.training_files, step.candidate, rule, _EPOCHS, champion or shipped_path(rule))
    players = (_player(step.candidate), _player(champion))
    rating = match(*players, match_games, rule, size, nodes=nodes, jobs=jobs, seed=step.number)
    show(f"{step.candidate} is {'promoted' if step.conclude(rating) else 'not promoted'}.")
