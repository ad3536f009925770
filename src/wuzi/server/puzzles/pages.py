"""The list of puzzles, one puzzle, and the engine's defence."""

from dataclasses import asdict, replace
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from wuzi.coach.puzzles import Puzzle, starter_puzzles
from wuzi.game.decisions import FOUL_MESSAGES
from wuzi.i18n import N_, UserError
from wuzi.rules import Board
from wuzi.server.accounts.access import SignedIn, Visitor
from wuzi.server.errors import NotFound
from wuzi.server.puzzles import store
from wuzi.server.web.engine_turns import TheEngineTurns
from wuzi.server.web.rendering import render
from wuzi.server.web.site import TheSite
from wuzi.server.workers.jobs import Evaluate, Urgency

router = APIRouter(prefix="/puzzles", include_in_schema=False)

_SECONDS = 1.5


class Collection(NamedTuple):
    own: dict[str, Puzzle]
    solved: set[str]

    def find(self, puzzle_id: str) -> Puzzle:
        if not (puzzle := self.own.get(puzzle_id) or starter_puzzles().get(puzzle_id)):
            raise NotFound(N_("There is no such puzzle."))
        return puzzle

    def next_after(self, puzzle_id: str | None) -> str | None:
        """The next unsolved puzzle. After the last, the search goes on from the first."""
        ids = [*self.own, *starter_puzzles()]
        start = ids.index(puzzle_id) + 1 if puzzle_id else 0
        unsolved = (each for each in ids[start:] + ids[:start] if each not in self.solved)
        return next((each for each in unsolved if each != puzzle_id), None)


class Attempt(BaseModel):
    moves: list[str] = Field(max_length=200)
    """The moves of both sides since the puzzle's start."""


async def _collection(site: TheSite, visitor: Visitor) -> Collection:
    if not visitor:
        return Collection({}, set())
    return await site.db.read(
        lambda db: Collection(store.own_puzzles(db, visitor.id), store.solved_ids(db, visitor.id))
    )


Puzzles = Annotated[Collection, Depends(_collection)]


def _fouls(board: Board) -> dict[str, str]:
    return {str(point): foul for point, foul in board.forbidden().items()}


@router.get("")
async def puzzle_list(request: Request, puzzles: Puzzles) -> HTMLResponse:
    starters = list(starter_puzzles().values())
    return render(request, "puzzles/list.html", puzzles=puzzles, starters=starters)


@router.get("/{puzzle_id}")
async def puzzle_page(request: Request, puzzle_id: str, puzzles: Puzzles) -> HTMLResponse:
    puzzle = puzzles.find(puzzle_id)
    board = puzzle.position.board()
    return render(
        request,
        "puzzles/solve.html",
        puzzle=puzzle,
        start={
            "id": puzzle.id,
            "position": asdict(puzzle.position),
            "forbidden": _fouls(board),
            "white_first": puzzle.white_first,
        },
        color=board.turn.other if puzzle.white_first else board.turn,
        following=puzzles.next_after(puzzle_id),
        foul_messages=FOUL_MESSAGES,
    )


@router.post("/{puzzle_id}/move")
async def answer_move(
    puzzle_id: str,
    attempt: Attempt,
    user: SignedIn,
    puzzles: Puzzles,
    site: TheSite,
    engine: TheEngineTurns,
) -> dict[str, Any]:
    """Any move after which the engine proves the win still forced is right."""
    puzzle = puzzles.find(puzzle_id)
    if len(attempt.moves) % 2 == 0:
        raise UserError(N_("It is not your turn."))
    position = replace(puzzle.position, moves=(*puzzle.position.moves, *attempt.moves))
    board = position.board()
    solver = board.turn.other
    defence = None
    if not board.outcome:
        job = Evaluate(position=position, seconds=_SECONDS)
        line = (await engine.ask(user.id, job, Urgency.HINT)).lines[0]
        if (line.win_in or 0) >= 0:
            return {"verdict": "wrong", "reply": line.moves[0]}
        board.play(defence := line.moves[0])
    if not board.outcome:
        return {"verdict": "right", "reply": defence, "forbidden": _fouls(board)}
    if board.outcome.winner is not solver:
        return {"verdict": "wrong"}
    await site.db.write(lambda db: store.mark_solved(db, user.id, puzzle, site.clock.now()))
    return {"verdict": "solved", "line": list(map(str, board.outcome.line))}


@router.post("/{puzzle_id}/hint")
async def hint(
    puzzle_id: str, attempt: Attempt, user: SignedIn, puzzles: Puzzles, engine: TheEngineTurns
) -> dict[str, str]:
    start = puzzles.find(puzzle_id).position
    position = replace(start, moves=(*start.moves, *attempt.moves))
    if position.board().outcome:
        raise UserError(N_("The game is over."))
    job = Evaluate(position=position, seconds=_SECONDS)
    return {"hint": (await engine.ask(user.id, job, Urgency.HINT)).lines[0].moves[0]}
