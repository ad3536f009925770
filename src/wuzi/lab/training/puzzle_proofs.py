"""Making a position into a puzzle, if the engine proves it to be one.

Every search has a node limit, so the same games always give the same puzzles.
"""

from wuzi.coach.forced_wins import attack_of
from wuzi.coach.puzzle_themes import (
    defence_themes,
    forced_foul,
    themes_of,
)
from wuzi.coach.puzzles import Puzzle
from wuzi.coach.survey import after
from wuzi.coach.threats import five_points
from wuzi.engine import Engine, Line
from wuzi.engine.analysis import Limits
from wuzi.engine.levels.point_weights import legal_points
from wuzi.lab.training.puzzle_ratings import rate
from wuzi.rules import PASS, Board, Move
from wuzi.rules.position import Position

_SCREENING = Limits(nodes=600)
_GLANCE = Limits(nodes=2_000)
_WIN = Limits(nodes=50_000)
_KEPT_WIN = Limits(nodes=300_000)
# Most wrong defences fall to the first of these searches.
_REFUTATION = (Limits(nodes=2_000, depth=1), _GLANCE, Limits(nodes=20_000))
_DEFENCE = Limits(nodes=400_000)
# A defence that leaves less than this has probably only put off the loss.
_HOLDING_WIN_RATE = 0.25
_LOSING_WIN_RATE = 0.12
_LONGEST_REFUTATION = 9
_MOST_DELAYING_FOURS = 1


class Prover:
    def __init__(self) -> None:
        self._engine = Engine(table_bytes=2 << 20)

    def win(self, board: Board) -> Puzzle | None:
        """A win that is fit to set: past the easiest, one first move is quicker than any other."""
        if five_points(board, board.turn.other) and not five_points(board, board.turn):
            return None  # the first move is a forced block
        self._engine.forget()
        # Asking for two lines keeps the search going after a first proof, to find the shortest.
        best, *others = self._engine.search(board, _WIN, 2).lines
        plies = best.win_in or 0
        if plies <= 0 or (plies > 3 and others and others[0].win_in == plies):
            return None
        line = self._play_out(board, best, _WIN)
        if not line or 2 * _grade(board, line) - 1 != plies:
            return None
        if (len(line) + 1) // 2 - len(attack_of(board, line)) > _MOST_DELAYING_FOURS:
            return None
        return _win_puzzle(board, line)

    def again(self, board: Board) -> Puzzle | None:
        """A puzzle of an earlier set. It must be true, but need not be fit to set today."""
        wins = []
        for lines in (2, 3):  # each search may come upon a win of another length
            self._engine.forget()
            win = self._engine.search(board, _KEPT_WIN, lines).lines[0]
            wins.append(self._play_out(board, win, _KEPT_WIN))
        line = min(filter(None, wins), key=len, default=None)
        return _win_puzzle(board, line) if line else self.defence(board)

    def narrow_threat(self, board: Board) -> int:
        """The grade of a threat that seems, at a glance, to have only one defence; or else 0."""
        if not _only_one_holds(self._engine.search(board, _SCREENING, 2).lines):
            return 0
        plies = self._best(after(board, PASS), _GLANCE).win_in or 0
        return max(plies + 1, 0) // 2

    def defence(self, board: Board) -> Puzzle | None:
        """A position in which every legal move but one is a proven loss, and so is a pass."""
        self._engine.forget()
        lines = self._engine.search(board, _REFUTATION[-1], 2).lines
        if not _only_one_holds(lines):
            return None
        key, passed = lines[0].moves[0], after(board, PASS)
        threat = self._play_out(passed, self._best(passed, _WIN), _WIN)
        if not threat or not (refuted_in := self._refute_all_but(board, key)):
            return None
        reply = self._best(after(board, key), _DEFENCE)
        if reply.win_in is not None or 1 - reply.win_rate < _HOLDING_WIN_RATE:
            return None
        return Puzzle(
            Position.of(board),
            _grade(passed, threat),
            solution=(str(key),),
            threat=threat,
            themes=defence_themes(board, threat),
            rating=rate(board, key, attack_of(passed, threat), refuted_in),
        )

    def _refute_all_but(self, board: Board, key: Move) -> int | None:
        """The moves in the longest refutation, or None if some move has no short one.

        The search lists only plausible moves at its root, so each point gets a search of its own.
        """
        longest = 0
        assert key is not PASS
        for point in sorted(set(legal_points(board)) - {key}, key=lambda p: (p.distance(key), p)):
            tried = after(board, point)
            proofs = (self._best(tried, limits).win_in for limits in _REFUTATION)
            moves = (next(filter(None, proofs), 0) + 1) // 2
            if not 0 < moves <= _LONGEST_REFUTATION:
                return None
            longest = max(longest, moves)
        return longest

    def _play_out(self, start: Board, win: Line, limits: Limits) -> tuple[str, ...]:
        """The win up to its five or forced foul, or nothing unless each of its moves is proven."""
        board = start.copy()
        while (win.win_in or 0) > 0:
            board.play(win.moves[0])
            if board.outcome or forced_foul(board):
                return tuple(map(str, board.moves[len(start.moves) :]))
            board.play(self._best(board, limits).moves[0])
            if board.outcome:
                break
            win = self._best(board, limits)
        return ()

    def _best(self, board: Board, limits: Limits) -> Line:
        return self._engine.search(board, limits).lines[0]


def _only_one_holds(lines: list[Line]) -> bool:
    best, *others = lines
    holds = best.win_in is None and best.win_rate >= _HOLDING_WIN_RATE
    return holds and all(line.win_rate < _LOSING_WIN_RATE for line in others)


def _grade(start: Board, line: tuple[str, ...]) -> int:
    """A line that stops at a forced foul still lacks its five."""
    return (len(line) + 1) // 2 + (not after(start, *line).outcome)


def _win_puzzle(board: Board, line: tuple[str, ...]) -> Puzzle:
    return Puzzle(
        Position.of(board),
        _grade(board, line),
        solution=line,
        themes=themes_of(board, line),
        rating=rate(board, after(board, line[0]).moves[-1], attack_of(board, line)),
    )
