"""Judging a solver's move, refuting a wrong one, and giving hints.

While the solver follows a puzzle's stored solution, the engine is not asked.
"""

import random
from dataclasses import dataclass, field, replace
from typing import Literal

from wuzi.coach.puzzle_themes import forced_foul
from wuzi.coach.puzzles import Puzzle
from wuzi.coach.survey import after
from wuzi.coach.threats import five_points, threat_of
from wuzi.i18n import N_, UserError
from wuzi.rules import Board, Foul, Point
from wuzi.rules.points import parse_move
from wuzi.rules.position import Position
from wuzi.server.web.engine_turns import EngineTurns
from wuzi.server.workers.jobs import Evaluate, FindWin, FoundLine, Urgency

# The node limit gives the same verdict on a busy site. The time limit matters only on a slow one.
_NODES, _SECONDS = 1_500_000, 4
# A move that keeps this win rate may well win, only too slowly for a proof.
_PROBABLY_WINNING = 0.97
_AREA_SIDE = 5


@dataclass(frozen=True)
class Answer:
    verdict: Literal["right", "solved", "unproven", "wrong"]
    why: (
        Literal["five", "foul", "holds", "loses", "allows_five", "escapes", "missed_five"] | None
    ) = None
    reply: str | None = None
    refutation: list[str] = field(default_factory=list)
    """The moves that follow a wrong one."""
    line: list[str] = field(default_factory=list)
    """The stones of a five."""
    forbidden: dict[str, Foul] = field(default_factory=dict)


def fouls_on(board: Board) -> dict[str, Foul]:
    return {str(point): foul for point, foul in board.forbidden().items()}


@dataclass(frozen=True)
class Judge:
    puzzle: Puzzle
    engine: EngineTurns
    user_id: int

    async def answer(self, moves: list[str]) -> Answer:
        """`moves` are those of both sides since the puzzle's start, and end with the solver's."""
        board = self._board(moves, solver_to_move=False)
        if board.outcome and board.outcome.winner is board.turn.other:
            return Answer("solved", "five", line=_five_on(board))
        if board.outcome:
            return Answer("wrong")
        stored = self._rest_of_solution(board)
        if self.puzzle.threat:
            if stored is not None:
                return Answer("solved", "holds")
            return await self._refute(board)
        if forced_foul(board) and self.puzzle.grade > 1:
            return Answer("solved", "foul", forbidden=_forbidden_block(board))
        return _go_on(board, stored[0]) if stored else await self._ask_engine(board)

    async def key_move(self, moves: list[str]) -> tuple[Board, str]:
        """The position that the solver has reached, and the move to find in it."""
        board = self._board(moves, solver_to_move=True)
        if board.outcome:
            raise UserError(N_("The game is over."))
        return board, (self._rest_of_solution(board) or (await self._best(board)).moves)[0]

    def _board(self, moves: list[str], *, solver_to_move: bool) -> Board:
        if len(moves) % 2 == solver_to_move or (self.puzzle.threat and len(moves) > 1):
            raise UserError(N_("It is not your turn."))
        start = self.puzzle.position
        return replace(start, moves=(*start.moves, *moves)).board()

    def _rest_of_solution(self, board: Board) -> tuple[str, ...] | None:
        """None if the solver has left it."""
        played = tuple(map(str, board.moves[len(self.puzzle.position.moves) :]))
        solution = self.puzzle.solution
        return solution[len(played) :] if solution[: len(played)] == played else None

    async def _ask_engine(self, board: Board) -> Answer:
        """Any move after which the win is still proven is right, unless one move was to do it."""
        best = await self._best(board)
        if (best.win_in or 0) > 0:
            return await self._refute(board)
        reply = best.moves[0]
        if self.puzzle.grade == 1:
            return Answer("wrong", "missed_five", reply, [reply])
        if best.win_in:
            return _go_on(board, reply)
        if 1 - best.win_rate >= _PROBABLY_WINNING:
            return Answer("unproven", reply=reply)
        return Answer("wrong", "escapes", reply, _up_to_the_defence(board, best.moves))

    async def _refute(self, board: Board) -> Answer:
        """For a move that is known to lose: the opponent's win, up to a five or a forced foul."""
        job = FindWin(position=Position.of(board), seconds=_SECONDS)
        win, shown, end = await self.engine.ask(self.user_id, job, Urgency.HINT), [], board.copy()
        for move in win.moves:
            end.play(move)
            shown.append(move)
            if end.outcome or forced_foul(end):
                break
        is_at_once = len(shown) == 1 and end.outcome
        return Answer(
            "wrong",
            "allows_five" if is_at_once else "loses",
            shown[0],
            shown,
            _five_on(end),
            _forbidden_block(end),
        )

    async def _best(self, board: Board) -> FoundLine:
        job = Evaluate(position=Position.of(board), seconds=_SECONDS, nodes=_NODES)
        return (await self.engine.ask(self.user_id, job, Urgency.HINT)).lines[0]


def _go_on(board: Board, reply: str) -> Answer:
    return Answer("right", reply=reply, forbidden=fouls_on(after(board, reply)))


def _five_on(board: Board) -> list[str]:
    return list(map(str, board.outcome.line)) if board.outcome else []


def _forbidden_block(board: Board) -> dict[str, Foul]:
    block = forced_foul(board)
    return {str(block): board.forbidden()[block]} if block else {}


def _up_to_the_defence(start: Board, line: list[str]) -> list[str]:
    """The opponent may first play some fours, which the solver has to block."""
    for length in range(1, len(line), 2):
        if not five_points(after(start, *line[:length]), start.turn):
            return line[:length]
    return line


def clue(puzzle: Puzzle, board: Board, key: str) -> dict[str, object]:
    """The first step of a hint: what the move does, and the corners of a square that holds it."""
    point, side = parse_move(key), min(_AREA_SIDE, board.size)
    if not isinstance(point, Point):
        return {"clue": "quiet", "area": []}
    # Asking again must give the same square, or two of them would narrow it down.
    rng = random.Random(f"{puzzle.id} {key}")
    x, y = (max(0, min(at - rng.randrange(side), board.size - side)) for at in point)
    area = [str(Point(x, y)), str(Point(x + side - 1, y + side - 1))]
    made = threat_of(board, point)
    if made != "five" and point in five_points(board, board.turn.other):
        return {"clue": "block", "area": area}
    return {"clue": "defend" if puzzle.threat else made or "quiet", "area": area}
