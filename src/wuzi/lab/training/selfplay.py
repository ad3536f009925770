"""Games of the engine against itself, stored as JSON lines for training."""

import json
import multiprocessing
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TypedDict

from wuzi.engine import Engine
from wuzi.engine.analysis import Limits
from wuzi.engine.stopping import wait_for
from wuzi.engine.weights import Weights
from wuzi.i18n import UserError
from wuzi.lab.openings import balanced_opening, random_opening
from wuzi.lab.processes import ignore_interrupts
from wuzi.lab.training.seed import seed_weights
from wuzi.rules import Rule

# People do not play balanced openings, so some games start from unchecked ones.
_UNBALANCED_SHARE = 0.15
# A game that lasts longer than this is nearly always a draw.
_MAX_PLIES = 140
_TABLE_BYTES = 1 << 20
_LINE_START = '{"number":'


class TrainingGame(TypedDict):
    number: int
    rule: str
    size: int
    nodes: int
    moves: str
    win_rates: list[float]
    """The mover's win rate before each searched move. The opening moves have none."""
    winner: str | None


@dataclass(frozen=True)
class SelfPlay:
    rule: Rule
    size: int
    nodes: int
    seed: int
    weights: Path | None
    from_scratch: bool = False


def read_games(path: Path) -> Iterator[TrainingGame]:
    """The games in a file. A last line cut short by an interruption is ignored."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            cut_short = not line.endswith("\n") and line.startswith(_LINE_START[: len(line)])
            if cut_short or not line.strip():
                continue
            try:
                game: TrainingGame = json.loads(line)
                if game.keys() != TrainingGame.__required_keys__:
                    raise ValueError
            except (AttributeError, ValueError):
                raise UserError(
                    "{path}, line {number}: not a self-play game.", path=path, number=number
                ) from None
            yield game


def missing_games(path: Path, games: int) -> list[int]:
    """The numbers of the games that `path` still lacks."""
    done = {game["number"] for game in read_games(path)} if path.exists() else set()
    return [number for number in range(games) if number not in done]


def play_games(plan: SelfPlay, numbers: list[int], path: Path, jobs: int) -> Iterator[TrainingGame]:
    """Append each game to `path` as it ends."""
    _engine(plan)  # refuse bad weights here, not in every worker
    processes = multiprocessing.get_context("spawn")
    with path.open("a+b") as file, processes.Pool(jobs, ignore_interrupts) as pool:
        file.seek(0)
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        games = pool.imap_unordered(partial(_play_game, plan), numbers)
        for _ in numbers:
            game = wait_for(games.next, multiprocessing.TimeoutError)
            file.write(json.dumps(game, separators=(",", ":")).encode() + b"\n")
            file.flush()
            yield game


@cache
def _engine(plan: SelfPlay) -> Engine:
    if plan.from_scratch:
        return Engine(table_bytes=_TABLE_BYTES, weights=seed_weights())
    weights = Weights.load(plan.weights) if plan.weights else None
    return Engine(table_bytes=_TABLE_BYTES, weights=weights)


def _play_game(plan: SelfPlay, number: int) -> TrainingGame:
    rng = random.Random(f"{plan.seed} {number}")
    engine = _engine(plan)
    engine.forget()
    if rng.random() < _UNBALANCED_SHARE:
        board = random_opening(plan.rule, plan.size, rng)
    else:
        board = balanced_opening(engine, plan.rule, plan.size, rng)
    win_rates = []
    while not board.outcome and len(board.moves) < _MAX_PLIES:
        analysis = engine.search(board, Limits(nodes=plan.nodes))
        win_rates.append(round(analysis.win_rate, 4))
        board.play(analysis.best)
    return TrainingGame(
        number=number,
        rule=plan.rule,
        size=plan.size,
        nodes=plan.nodes,
        moves=" ".join(map(str, board.moves)),
        win_rates=win_rates,
        winner=board.outcome.winner if board.outcome else None,
    )
