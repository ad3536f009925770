"""A position and the moves that led to it."""

from collections.abc import Iterable
from typing import Self

from wuzi.i18n import N_, UserError
from wuzi.rules.grid import Grid
from wuzi.rules.points import IllegalMove, Move, Point, parse_move, parse_moves
from wuzi.rules.terms import (
    DEFAULT_SIZE,
    MAX_SIZE,
    MIN_SIZE,
    Color,
    Foul,
    Outcome,
    Reason,
    Rule,
)
from wuzi.rules.threats import foul_at, winning_line

Moves = str | Iterable[Move | str]
# Finding all the fouls of a real position takes only a few dozen trial stones.
_MOST_TRIALS = 2_000


def check_size(size: int) -> None:
    if not (isinstance(size, int) and MIN_SIZE <= size <= MAX_SIZE):
        raise UserError(
            N_("The board size must be from {low} to {high}, not {size}."),
            low=MIN_SIZE,
            high=MAX_SIZE,
            size=size,
        )


class Board:
    """A game that enforces the rules. `black`, `white` and `turn` set up a starting position.

    A renju foul is accepted and loses the game, so that records with a foul can be replayed.
    """

    def __init__(
        self,
        size: int = DEFAULT_SIZE,
        rule: Rule | str = Rule.FREESTYLE,
        *,
        black: Moves = (),
        white: Moves = (),
        turn: Color | str = Color.BLACK,
    ) -> None:
        check_size(size)
        self._grid = Grid(size)
        self._rule = Rule(rule)
        self._turn = Color(turn)
        self._moves: list[Move] = []
        for color, stones in ((Color.BLACK, black), (Color.WHITE, white)):
            for stone in parse_moves(stones):
                if not isinstance(stone, Point):
                    raise IllegalMove(N_("A setup stone must be a point, not a pass."))
                self._check_free(stone)
                self._grid[stone] = color
        self._outcome = self._judge_setup()

    @classmethod
    def from_moves(
        cls, moves: Moves, size: int = DEFAULT_SIZE, rule: Rule | str = Rule.FREESTYLE
    ) -> Self:
        """Play `moves` on an empty board. Raises `IllegalMove`, naming the move's number."""
        board = cls(size, rule)
        play_all(board, parse_moves(moves))
        return board

    @property
    def size(self) -> int:
        return self._grid.size

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def turn(self) -> Color:
        """The colour of the next stone."""
        return self._turn

    @property
    def moves(self) -> list[Move]:
        """A copy of the moves so far, without set-up stones."""
        return self._moves.copy()

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    def stones(self, color: Color | str) -> list[Point]:
        """Every stone of one colour, set up or played."""
        return self._grid.points(Color(color))

    def forbidden(self) -> dict[Point, Foul]:
        """The fouls of the side to move: empty unless Black is to move in renju."""
        if self._outcome or not self._rule.has_fouls(self._turn):
            return {}
        grid = self._grid.copy()  # other threads must not see the trial stones of `foul_at`
        return {point: foul for point in grid.possible_fouls() if (foul := foul_at(grid, point))}

    def play(self, move: Move | str) -> None:
        """Play a point, its text or "pass". On `IllegalMove`, the board is left unchanged."""
        move = parse_move(move)
        if self._outcome:
            raise IllegalMove(N_("The game is over."))
        if isinstance(move, Point):
            self._check_free(move)
            outcome = self._judge(move)
            self._grid[move] = self._turn
            self._outcome = outcome or self._draw_if_full()
        self._moves.append(move)
        self._turn = self._turn.other

    def undo(self) -> Move:
        """Take back the last move and return it. Raises `IllegalMove` if there is none."""
        if not self._moves:
            raise IllegalMove(N_("There is no move to take back."))
        move = self._moves.pop()
        if isinstance(move, Point):
            self._grid[move] = None
        self._turn = self._turn.other
        self._outcome = None
        return move

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _grid=self._grid.copy(), _moves=self._moves.copy())
        return twin

    def __repr__(self) -> str:
        moves = " ".join(map(str, self._moves))
        return f"<Board {self._rule} {self.size}, {self._turn} to move: {moves}>"

    def _check_free(self, point: Point) -> None:
        if point not in self._grid:
            raise IllegalMove(N_("{point} is off the board."), point=point)
        if self._grid[point]:
            raise IllegalMove(N_("{point} is already taken."), point=point)

    def _judge(self, point: Point) -> Outcome | None:
        if line := winning_line(self._grid, point, self._turn, self._rule):
            return Outcome(self._turn, Reason.FIVE, line)
        if self._rule.has_fouls(self._turn) and foul_at(self._grid, point):
            return Outcome(self._turn.other, Reason.FOUL)
        return None

    def _judge_setup(self) -> Outcome | None:
        for color in (self._turn.other, self._turn):
            for stone in self._grid.points(color):
                if line := winning_line(self._grid, stone, color, self._rule):
                    return Outcome(color, Reason.FIVE, line)
        return self._draw_if_full()

    def _draw_if_full(self) -> Outcome | None:
        return Outcome(None, Reason.FULL) if self._grid.is_full() else None


def check_free(board: Board, point: Point) -> None:
    """Raises `IllegalMove` if the point is taken or off the board."""
    board._check_free(point)


def with_bounded_effort(board: Board) -> Board:
    """Make the board and its copies raise `TooIntricate` where judging fouls would take long.

    The rule for double threes is recursive, and a contrived position can keep it busy for minutes.
    """
    board._grid.most_trials = board._grid.trials_left = _MOST_TRIALS
    return board


def grid_of(board: Board) -> Grid:
    """A copy of the board's grid, for code that examines lines of stones."""
    return board._grid.copy()


def start_of(board: Board) -> Board:
    """The position before the first move."""
    start = board.copy()
    for _ in board.moves:
        start.undo()
    return start


def play_all(board: Board, moves: Iterable[Move]) -> None:
    """Play `moves` in turn. Raises `IllegalMove`, naming the move's number."""
    for number, move in enumerate(moves, 1):
        try:
            board.play(move)
        except IllegalMove as cause:
            raise IllegalMove(
                N_("Move {number} ({move}): {cause}"), number=number, move=move, cause=cause
            ) from None
