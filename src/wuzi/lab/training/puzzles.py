"""Finding puzzles in self-play games."""

from collections import Counter
from collections.abc import Iterable, Iterator

from wuzi.coach.puzzles import GRADES, Puzzle, as_puzzle
from wuzi.engine import Engine
from wuzi.engine.analysis import Limits
from wuzi.lab.training.selfplay import TrainingGame
from wuzi.rules import Board

# A crowded board is hard to read, whatever the length of the win.
_MOST_STONES = 44
# Asking for two lines keeps the search going after a first proof, so that it finds the shortest.
_CHECK, _CHECKED_LINES = Limits(nodes=150_000), 2


def find_puzzles(games: Iterable[TrainingGame], each_grade: int) -> Iterator[Puzzle]:
    """Take at most one puzzle from each game, until every grade has `each_grade` of them."""
    engine, found = Engine(table_bytes=4 << 20), Counter[int]()
    for game in games:
        grade = min(GRADES, key=lambda grade: found[grade])
        if found[grade] >= each_grade:
            return
        moves = game["moves"].split()
        plies = len(moves) - (2 * grade - 1)
        if not (game["winner"] and len(moves) - len(game["win_rates"]) <= plies <= _MOST_STONES):
            continue
        board = Board.from_moves(moves[:plies], game["size"], game["rule"])
        engine.forget()
        puzzle = as_puzzle(board, engine.search(board, _CHECK, _CHECKED_LINES).win_in)
        if puzzle and found[puzzle.grade] < each_grade:
            found[puzzle.grade] += 1
            yield puzzle
