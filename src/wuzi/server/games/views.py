"""A game as callers see it."""

import time
from typing import Literal

from pydantic import BaseModel, Field

from wuzi.game.events import Choice, OfferKind
from wuzi.game.setup import Seat, Setup
from wuzi.game.state import CHOICES, Phase
from wuzi.rules import Color, Foul, Reason
from wuzi.server.accounts.users import User
from wuzi.server.games.model import Game, Player

PlayerKind = Literal["account", "guest", "computer", "free", "deleted"]


class PlayerView(BaseModel):
    kind: PlayerKind
    name: str | None
    color: Color | None = Field(description="Null until a Swap2 opening settles it.")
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
    choices: list[Choice] = Field(description="What `to_act` must choose from, in Swap2.")
    forbidden: dict[str, Foul]
    outcome: OutcomeView | None
    players: dict[Seat, PlayerView]
    you: list[Seat] = Field(description="The caller's seats: none for a spectator.")
    offer: OfferView | None
    can_undo: bool
    can_abort: bool
    rematch: str | None = Field(description="The id of the next game, once agreed.")


def player_kind(setup: Setup, seat: Seat, player: Player | None, *, started: bool) -> PlayerKind:
    if player:
        return "account" if player.name else "guest"
    if seat is setup.computer:
        return "computer"
    return "deleted" if started else "free"


def _player_view(game: Game, seat: Seat, time_left: float | None) -> PlayerView:
    state, player = game.state, game.players.get(seat)
    rating, change = (player.rating, player.rating_change) if player else (None, None)
    return PlayerView(
        kind=player_kind(state.setup, seat, player, started=state.started),
        name=player.name if player else None,
        color=state.color_of(seat) if state.black_seat else None,
        rating=round(rating) if rating and state.setup.online else None,
        rating_change=None if change is None else round(change),
        time_left=time_left,
    )


def view_of(game: Game, viewer: User | None) -> GameView:
    state, seats = game.state, game.seats_of(viewer)
    time_left, offer, outcome = state.time_left_at(time.time()), state.offer, state.outcome
    return GameView(
        id=game.id,
        seq=state.seq,
        setup=state.setup,
        phase=state.phase,
        moves=[str(move) for move in state.board.moves],
        turn=state.board.turn,
        to_act=state.to_act,
        choices=list(CHOICES.get(state.phase, ())),
        forbidden={str(point): foul for point, foul in state.forbidden.items()},
        outcome=outcome
        and OutcomeView(
            winner=outcome.winner, reason=outcome.reason, line=list(map(str, outcome.line))
        ),
        players={seat: _player_view(game, seat, time_left.get(seat)) for seat in Seat},
        you=seats,
        offer=offer and OfferView(id=offer.id, kind=offer.kind, seat=offer.seat),
        can_undo=any(state.can_undo(seat) for seat in seats),
        can_abort=state.setup.online and not (state.begun or outcome),
        rematch=game.rematch_id,
    )
