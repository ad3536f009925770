"""What a seat can do now. A page shows a button for each step, and decides none of this itself."""

from collections.abc import Iterator
from enum import StrEnum, auto

from wuzi.game.decisions import MAX_EVENTS
from wuzi.game.events import OfferKind
from wuzi.game.policy import Consent
from wuzi.game.seats import Seat
from wuzi.game.state import GameState


class Step(StrEnum):
    """The `type` of a command. A `claim` also needs an opponent who has left."""

    MOVE = auto()
    CHOOSE = auto()
    ANSWER = auto()
    WITHDRAW = auto()
    UNDO = auto()
    DRAW = auto()
    RESTART = auto()
    REMATCH = auto()
    RESIGN = auto()
    ABORT = auto()
    CLAIM = auto()


def next_steps(state: GameState, seat: Seat) -> Iterator[Step]:
    online, running = state.policy.online, state.to_act is not None
    if state.to_act is seat:
        yield Step.CHOOSE if state.open_choices else Step.MOVE
    if state.offer:
        yield Step.WITHDRAW if state.offer.seat is seat else Step.ANSWER
    for step, kind, makes_sense in _proposals(state, seat):
        is_allowed = state.policy.consent[kind] is not Consent.FORBIDDEN
        if is_allowed and makes_sense and not (state.offer and state.offer.kind is kind):
            yield step
    if online and not (state.begun or state.outcome):
        yield Step.ABORT
    elif running:
        yield Step.RESIGN
    if online and running:
        yield Step.CLAIM


def _proposals(state: GameState, seat: Seat) -> Iterator[tuple[Step, OfferKind, bool]]:
    policy, running = state.policy, state.to_act is not None
    if state.seq < MAX_EVENTS:
        yield Step.UNDO, OfferKind.UNDO, state.can_undo(seat)
        yield Step.DRAW, OfferKind.DRAW, running and not policy.one_screen
        yield Step.RESTART, OfferKind.RESTART, bool(state.movers) and (running or not policy.counts)
    ended = state.started and not running
    yield Step.REMATCH, OfferKind.REMATCH, ended and not state.rematch_agreed
