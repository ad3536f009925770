"""A game as callers see it."""

import json
from functools import cache, lru_cache
from typing import Any, Literal

from pydantic import BaseModel, Field

from wuzi.game.events import Choice, OfferKind
from wuzi.game.next_steps import Step
from wuzi.game.openings.rule import Phase
from wuzi.game.seats import Seat
from wuzi.game.setup import Setup
from wuzi.rules import Color, Foul, Reason
from wuzi.server.accounts.model import User
from wuzi.server.games.model import Game, Player
from wuzi.server.runtime.clock import Clock

PlayerKind = Literal["account", "guest", "computer", "free", "deleted"]
_SEATS = tuple(Seat)
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=vars).encode


class PlayerView(BaseModel):
    kind: PlayerKind
    name: str | None
    color: Color | None = Field(description="Null until the opening settles it.")
    rating: int | None
    rating_change: int | None
    time_left: float | None = Field(description="Seconds. The clock of `to_act` is running.")


class OutcomeView(BaseModel):
    winner: Color | None
    reason: Reason
    line: list[str]


class OfferView(BaseModel):
    id: int
    kind: OfferKind
    seat: Seat


class GameView(BaseModel):
    id: str
    seq: int
    setup: Setup
    phase: Phase
    moves: list[str]
    turn: Color = Field(description="The colour of the next stone.")
    to_act: Seat | None = Field(description="The seat that must decide.")
    choices: list[Choice] = Field(description="What `to_act` must choose from, in an opening.")
    forbidden: dict[str, Foul]
    outcome: OutcomeView | None
    players: dict[Seat, PlayerView]
    you: list[Seat] = Field(description="The caller's seats: none for a spectator.")
    offer: OfferView | None
    next_steps: list[Step] = Field(description="The commands that make sense for the caller now.")
    can_undo: bool
    can_abort: bool
    rematch: str | None = Field(description="The id of the next game, once agreed.")


def player_kind(setup: Setup, seat: Seat, player: Player | None, *, started: bool) -> PlayerKind:
    if player:
        return "account" if player.name else "guest"
    if seat is setup.computer:
        return "computer"
    return "deleted" if started else "free"


def _player_part(game: Game, seat: Seat, time_left: float | None) -> dict[str, Any]:
    state, player = game.state, game.players.get(seat)
    rating, change = (player.rating, player.rating_change) if player else (None, None)
    if rating and change is not None:  # so that the two figures add up to the new rating
        change = round(rating + change) - round(rating)
    return {
        "kind": player_kind(state.setup, seat, player, started=state.started),
        "name": player.name if player else None,
        "color": state.color_of(seat) if state.black_seat else None,
        "rating": round(rating) if rating and state.policy.online else None,
        "rating_change": change,
        "time_left": time_left,
    }


def _own_part(game: Game, viewer: User | None) -> dict[str, Any]:
    seats = game.seats_of(viewer)
    can_undo = any(map(game.state.can_undo, seats))
    return {"you": tuple(seats), "next_steps": game.steps_of(seats), "can_undo": can_undo}


def _common_part(game: Game, now: float) -> dict[str, Any]:
    state = game.state
    time_left, outcome = state.time_left_at(now), state.outcome
    offer = None if game.lost_a_player else state.offer
    return {
        "id": game.id,
        "seq": state.seq,
        "setup": vars(state.setup),
        "phase": state.phase,
        "moves": state.move_names,
        "turn": state.board.turn,
        "to_act": state.to_act,
        "choices": state.open_choices,
        "forbidden": {str(point): foul for point, foul in state.forbidden.items()},
        "outcome": outcome and outcome._asdict() | {"line": list(map(str, outcome.line))},
        "players": {seat: _player_part(game, seat, time_left.get(seat)) for seat in _SEATS},
        "offer": offer and {"id": offer.id, "kind": offer.kind, "seat": offer.seat},
        "can_abort": state.policy.online and not (state.begun or outcome),
        "rematch": game.rematch_id,
    }


def view_of(game: Game, viewer: User | None, now: float) -> GameView:
    return GameView(**_common_part(game, now), **_own_part(game, viewer))


@lru_cache(maxsize=1)
def _common_json(game: Game, clock: Clock) -> str:
    """A change goes to all its sockets in a row, so one remembered text serves them all."""
    return _to_json({"type": "state", **_common_part(game, clock.now())})


@cache
def _own_json(**part: object) -> str:
    return _to_json(part)


def state_message(game: Game, viewer: User | None, clock: Clock) -> str:
    """`view_of` for a socket, without the cost of building the models."""
    return f"{_common_json(game, clock)[:-1]},{_own_json(**_own_part(game, viewer))[1:]}"
