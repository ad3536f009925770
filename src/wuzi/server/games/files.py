"""Saving a game as an SGF file, and loading one to play on from it."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from functools import reduce
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from wuzi.engine.levels import STRONGEST
from wuzi.game.decisions import forced_pass
from wuzi.game.events import Event, Moved
from wuzi.game.setup import Opponent, Seat
from wuzi.game.state import apply, new_game
from wuzi.i18n import N_
from wuzi.records.sgf import read_sgf, write_sgf
from wuzi.records.tree import Record, RecordError, record_of
from wuzi.rules import PASS, Color, Rule
from wuzi.rules.board import play_all
from wuzi.server.accounts.users import User
from wuzi.server.games.actions import Host, VisibleGame
from wuzi.server.games.model import Game
from wuzi.server.games.requests import DEFAULT_LEVEL, NewGame
from wuzi.server.games.service import TheGames
from wuzi.server.shared.guard import UPLOAD_PATH
from wuzi.server.shared.limits import Limit
from wuzi.server.shared.site import Address

router = APIRouter(include_in_schema=False)


def record_of_game(game: Game) -> Record:
    state = game.state
    record = record_of(state.board)
    record.outcome = state.outcome
    record.date = datetime.fromtimestamp(game.created_at, UTC).date().isoformat()
    names = {seat: player.name for seat, player in game.players.items() if player.name}
    if state.setup.computer:
        names[state.setup.computer] = f"wuzi level {state.setup.level}"
    record.players = {state.color_of(seat): name for seat, name in names.items()}
    return record


def game_from(record: Record, form: NewGame, user: User) -> tuple[Game, list[Event]]:
    """The record's main line, with the user to move."""
    moves = record.main_line()
    if len(moves) > 2 * record.size**2:
        raise RecordError(N_("The game has too many moves for its board."))
    turn = record.first.other if len(moves) % 2 else record.first
    settings = {"size": record.size, "rule": record.rule or form.rule, "color": turn}
    game = form.model_copy(update=settings).game_for(user)
    black, white = (
        tuple(str(point) for point, stone in record.stones.items() if stone is color)
        for color in Color
    )
    setup = replace(game.state.setup, black=black, white=white, turn=record.first)
    play_all(setup.board(), moves)  # names the first move that cannot be played
    state, now = new_game(setup, game.created_at), game.created_at
    seats: list[Seat] = [state.seat_of(record.first), state.seat_of(record.first.other)]
    history: list[Event] = [
        Moved(str(move), at=now, seat=None if move is PASS else seats[ply % 2])
        for ply, move in enumerate(moves)
    ]
    state = reduce(apply, history, state)
    passes = forced_pass(state, now)
    return replace(game, state=reduce(apply, passes, state)), history + passes


@router.get("/games/{game_id}/sgf")
async def download(game: VisibleGame) -> Response:
    return Response(
        write_sgf(record_of_game(game)),
        media_type="application/x-go-sgf",
        headers={"content-disposition": f'attachment; filename="wuzi-{game.id}.sgf"'},
    )


@router.post(UPLOAD_PATH, status_code=201)
async def upload(
    request: Request,
    games: TheGames,
    user: Host,
    address: Address,
    opponent: Literal["computer", "local"] = "computer",
    level: Annotated[int, Query(ge=1, le=STRONGEST)] = DEFAULT_LEVEL,
    rule: Rule = Rule.FREESTYLE,
    number: Annotated[int, Query(ge=1)] = 1,
) -> dict[str, str]:
    """`rule` is for a file that names none; `number` picks one of several games."""
    games.site.limiter.count(Limit.UPLOADS_BY_ADDRESS, address)
    records = await asyncio.to_thread(read_sgf, await request.body())
    if number > len(records):
        raise RecordError(N_("The file's last game is number {count}."), count=len(records))
    form = NewGame(opponent=Opponent(opponent), level=level, rule=rule)
    game, history = await asyncio.to_thread(game_from, records[number - 1], form, user)
    return {"id": (await games.add(game, history)).id}
