"""Finding puzzles in self-play games."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

from wuzi.coach.puzzle_themes import Theme, forced_foul
from wuzi.coach.puzzles import GRADES, Puzzle
from wuzi.coach.survey import positions_of
from wuzi.i18n import UserError
from wuzi.lab.training.puzzle_proofs import Prover
from wuzi.lab.training.selfplay import TrainingGame
from wuzi.rules import Board, Rule
from wuzi.rules.symmetry import canonical_key

# A crowded board is hard to read, whatever the length of the win.
_MOST_STONES = 44
_TRIES_A_GAME = 3
_LOST_WIN_RATE = 0.2
_DEFENCE_GRADES = range(1, 7)
_LONG_DEFENCE = 3
_FOUL_GRADES = range(2, 7)


class Shelf(NamedTuple):
    """A kind of puzzle, of which the set gets an equal number."""

    goal: Literal["win", "defence", "foul"]
    grade: int = 0


_FOULS = Shelf("foul")
_WINS = [Shelf("win", grade) for grade in GRADES]
_DEFENCES = [Shelf("defence", grade) for grade in range(1, _LONG_DEFENCE + 1)]
# Most defences are against an open three, and they differ so much that they get two shelves.
SHELVES = [*_WINS, *_DEFENCES, Shelf("defence", 2), _FOULS]


def _defence_shelf(grade: int) -> Shelf | None:
    return Shelf("defence", min(grade, _LONG_DEFENCE)) if grade in _DEFENCE_GRADES else None


def _shelf_of(puzzle: Puzzle) -> Shelf | None:
    if puzzle.threat:
        return _defence_shelf(puzzle.grade)
    if puzzle.grade not in GRADES:
        return None
    return _FOULS if Theme.FOULS in puzzle.themes else Shelf("win", puzzle.grade)


class _Miner:
    def __init__(self, each_shelf: int) -> None:
        self._each_shelf = each_shelf
        self._found = Counter[Shelf | None]()
        self._seen: set[object] = set()
        # An engine that changes its rule has to load its tables again.
        self._prover = cache(lambda rule: Prover())

    def lacks(self, shelf: Shelf | None) -> bool:
        return shelf is not None and self._found[shelf] < self._each_shelf * SHELVES.count(shelf)

    def keep(self, board: Board) -> Puzzle:
        if not (puzzle := self._prover(board.rule).again(board)):
            moves = " ".join(map(str, board.moves))
            raise UserError("The engine cannot prove the puzzle {moves}.", moves=moves)
        self._add(board, puzzle)
        return puzzle

    def mine(self, game: TrainingGame) -> Iterator[Puzzle]:
        """At most one win and one defence, so that no puzzle is the rest of another."""
        end = Board.from_moves(game["moves"], game["size"], game["rule"])
        boards, prover = positions_of(end), self._prover(Rule(game["rule"]))
        opening = len(end.moves) - len(game["win_rates"])
        plies = range(opening, min(len(end.moves), _MOST_STONES + 1))
        for candidates, prove in (
            (self._wins(boards, plies), prover.win),
            (self._defences(boards, plies, game["win_rates"]), prover.defence),
        ):
            puzzles = ((board, prove(board)) for board in candidates)
            for board, puzzle in puzzles:
                if puzzle and self.lacks(_shelf_of(puzzle)) and self._add(board, puzzle):
                    yield puzzle
                    break

    def _add(self, board: Board, puzzle: Puzzle) -> bool:
        if (key := canonical_key(board)) in self._seen:
            return False
        self._seen.add(key)
        self._found[_shelf_of(puzzle)] += 1
        return True

    def _wins(self, boards: list[Board], plies: range) -> list[Board]:
        """The winner's positions whose distance from the end suits the emptiest shelves."""
        if not (boards[-1].outcome and boards[-1].outcome.winner):
            return []
        if len(boards) > 3 and forced_foul(boards[-3]):
            turn = self._found[_FOULS]  # so that the lengths take turns
            grades = sorted(_FOUL_GRADES, key=lambda grade: (grade - turn) % len(_FOUL_GRADES))
            grades = grades if self.lacks(_FOULS) else []
        else:
            shelves = sorted(filter(self.lacks, _WINS), key=lambda shelf: self._found[shelf])
            grades = [shelf.grade for shelf in shelves]
        starts = (len(boards) - 2 * grade for grade in grades)
        return [boards[ply] for ply in starts if ply in plies][:_TRIES_A_GAME]

    def _defences(self, boards: list[Board], plies: range, win_rates: list[float]) -> list[Board]:
        """The positions that seem to have only one defence, the longest threats first."""
        if not any(map(self.lacks, _DEFENCES)):
            return []
        prover = self._prover(boards[0].rule)
        grades = {
            ply: prover.narrow_threat(boards[ply])
            for ply, win_rate in zip(plies, win_rates, strict=False)
            if _LOST_WIN_RATE < win_rate < 1
        }
        wanted = [ply for ply, grade in grades.items() if self.lacks(_defence_shelf(grade))]
        wanted.sort(key=lambda ply: -grades[ply])
        return [boards[ply] for ply in wanted[:_TRIES_A_GAME]]


def find_puzzles(
    games: Iterable[TrainingGame], each_shelf: int, kept: Iterable[Board] = ()
) -> Iterator[Puzzle]:
    """The `kept` puzzles, and then new ones until every shelf has `each_shelf` of them."""
    miner = _Miner(each_shelf)
    yield from map(miner.keep, kept)
    for game in games:
        if not any(map(miner.lacks, SHELVES)):
            return
        yield from miner.mine(game)
