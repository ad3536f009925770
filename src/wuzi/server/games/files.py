"""Saving games as SGF, and playing on from a file or from any position."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial, reduce
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection, or_, select

from wuzi.coach.positions import Position
from wuzi.engine.levels import STRONGEST
from wuzi.game.decisions import forced_pass
from wuzi.game.events import Event, Moved
from wuzi.game.setup import Opponent
from wuzi.game.state import apply, new_game
from wuzi.records.formats import numbered_game, read_records
from wuzi.records.sgf import write_sgf
from wuzi.records.tree import Record, record_of, result_of
from wuzi.rules import PASS, Board, Rule
from wuzi.server.accounts.access import SignedIn
from wuzi.server.accounts.users import User
from wuzi.server.games import store
from wuzi.server.games.actions import Host, VisibleGame
from wuzi.server.games.listing import played_by
from wuzi.server.games.model import Game
from wuzi.server.games.requests import DEFAULT_LEVEL, NewGame
from wuzi.server.games.service import TheGames
from wuzi.server.shared.file_work import Upload
from wuzi.server.shared.guard import FILES
from wuzi.server.shared.limits import Limit
from wuzi.server.shared.site import Address, TheSite
from wuzi.server.shared.tables import games

router = APIRouter(include_in_schema=False)

_WHOLE_ARCHIVE_COST = 20


class PlayOn(BaseModel):
    opponent: Literal["computer", "local"] = "computer"
    level: int = Field(default=DEFAULT_LEVEL, ge=1, le=STRONGEST)


class FromFile(PlayOn):
    name: str = Field(default="", max_length=300)
    rule: Rule = Rule.FREESTYLE
    """For a file that names none."""
    number: int = Field(default=1, ge=1)
    """Which of several games."""


class FromPosition(PlayOn):
    position: Position


def record_of_game(game: Game) -> Record:
    state = game.state
    record = record_of(state.board)
    record.result = result_of(state.outcome)
    record.date = datetime.fromtimestamp(game.created_at, UTC).date().isoformat()
    names = {seat: player.name for seat, player in game.players.items() if player.name}
    if state.setup.computer:
        names[state.setup.computer] = f"wuzi level {state.setup.level}"
    record.players = {state.color_of(seat): name for seat, name in names.items()}
    return record


def _game_from(board: Board, wish: PlayOn, user: User) -> tuple[Game, list[Event]]:
    """A game that has come as far as `board`, with the user to move."""
    start = Position.of(board)
    form = NewGame(
        opponent=Opponent(wish.opponent),
        level=wish.level,
        rule=board.rule,
        size=board.size,
        color=board.turn.value,
    )
    game = form.game_for(user)
    setup = replace(game.state.setup, black=start.black, white=start.white, turn=start.first)
    state, now = new_game(setup, game.created_at), game.created_at
    seats = (state.seat_of(start.first), state.seat_of(start.first.other))
    history: list[Event] = [
        Moved(str(move), at=now, seat=None if move is PASS else seats[ply % 2])
        for ply, move in enumerate(board.moves)
    ]
    state = reduce(apply, history, state)
    passes = forced_pass(state.board, now)
    return replace(game, state=reduce(apply, passes, state)), history + passes


def _read_board(wish: FromFile, data: bytes) -> Board:
    record = numbered_game(read_records(data, name=wish.name), wish.number)
    record.rule = record.rule or wish.rule
    return record.board()


def _sgf_file(name: str, text: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}.sgf"'}
    return Response(text, headers=headers, media_type="application/x-go-sgf")


@router.get("/games/{game_id}/sgf")
async def download(game: VisibleGame) -> Response:
    return _sgf_file(f"wuzi-{game.id}", write_sgf(record_of_game(game)))


@router.get("/games.sgf")
async def download_all(site: TheSite, user: SignedIn, address: Address) -> Response:
    await site.limiter.count(Limit.FILES_BY_ADDRESS, address, _WHOLE_ARCHIVE_COST)

    def write_all(db: Connection) -> str:
        query = select(games.c.id).where(or_(*played_by(user.id)), games.c.plies > 0)
        ids = db.scalars(query.order_by(games.c.created_at)).all()
        return "".join(write_sgf(record_of_game(store.load(db, each))) for each in ids)

    return _sgf_file("wuzi-games", await site.db.read(write_all, slow=True))


@router.post(f"{FILES}/play", status_code=201)
async def play_from_file(
    user: Host, file: Upload, service: TheGames, wish: Annotated[FromFile, Query()]
) -> dict[str, str]:
    board = await file.through(partial(_read_board, wish))
    game, history = await asyncio.to_thread(_game_from, board, wish, user)
    return {"id": (await service.add(game, history)).id}


@router.post("/games/from-position", status_code=201)
async def play_from_position(wish: FromPosition, service: TheGames, user: Host) -> dict[str, str]:
    game, history = await asyncio.to_thread(lambda: _game_from(wish.position.board(), wish, user))
    return {"id": (await service.add(game, history)).id}
