"""Games in the database: the event log, and the row that sums it up."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import reduce
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, and_, bindparam, insert, select, update

from wuzi.game.events import Ended, Event, Joined, Moved, RematchAgreed
from wuzi.game.setup import Seat, Setup
from wuzi.game.state import GameState, apply, new_game
from wuzi.i18n import N_
from wuzi.server.games.model import Game, Player
from wuzi.server.ratings.store import rate_game
from wuzi.server.shared.errors import NotFound
from wuzi.server.shared.tables import events, games, rating_changes, ratings, users

SETUP = TypeAdapter(Setup)
SEAT_COLUMNS = {Seat.FIRST: games.c.first_id, Seat.SECOND: games.c.second_id}
_EVENT_KINDS = {kind.__name__: TypeAdapter(kind) for kind in Event.__subclasses__()}


def with_players() -> Any:
    """A query for game rows with what `players_in` needs."""
    query = select(games)
    for seat, user_id in SEAT_COLUMNS.items():
        user, rating, change = users.alias(), ratings.alias(), rating_changes.alias()
        query = (
            query.outerjoin(user, user.c.id == user_id)
            .outerjoin(rating, and_(rating.c.user_id == user_id, rating.c.rule == games.c.rule))
            .outerjoin(change, and_(change.c.user_id == user_id, change.c.game_id == games.c.id))
            .add_columns(
                user.c.name.label(f"{seat}_name"),
                rating.c.rating.label(f"{seat}_rating"),
                change.c.before.label(f"{seat}_before"),
                change.c.after.label(f"{seat}_after"),
            )
        )
    return query


def players_in(row: Mapping[Any, Any]) -> dict[Seat, Player]:
    players = {}
    for seat in Seat:
        if user_id := row[f"{seat}_id"]:
            before, after = row[f"{seat}_before"], row[f"{seat}_after"]
            rating = before or row[f"{seat}_rating"]
            players[seat] = Player(user_id, row[f"{seat}_name"], rating, before and after - before)
    return players


_ONE_GAME = with_players().where(games.c.id == bindparam("id"))
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))


def read_events(db: Connection, game_id: str, after: int = 0) -> list[Event]:
    query = select(events.c.kind, events.c.data).order_by(events.c.seq)
    rows = db.execute(query.where(events.c.game_id == game_id, events.c.seq > after))
    return [_EVENT_KINDS[kind].validate_python(data) for kind, data in rows]


def load(db: Connection, game_id: str, known: GameState | None = None) -> Game:
    """Replays only the events that `known` has not seen."""
    row = db.execute(_ONE_GAME, {"id": game_id}).mappings().first()
    if not row:
        raise NotFound(N_("There is no such game."))
    state = known or new_game(SETUP.validate_python(row["setup"]), row["created_at"])
    if state.seq < row["seq"]:
        state = reduce(apply, read_events(db, game_id, state.seq), state)
    return Game(game_id, state, players_in(row), row["created_at"], row["listed"])


def _summary(game: Game) -> dict[str, Any]:
    state, outcome = game.state, game.state.outcome
    return {
        "seq": state.seq,
        "updated_at": state.updated_at,
        "status": "over" if outcome else "playing" if state.started else "waiting",
        "plies": len(state.movers),
        "black_seat": state.black_seat,
        "winner_seat": state.seat_of(outcome.winner) if outcome and outcome.winner else None,
        "reason": outcome and outcome.reason,
        "deadline": state.deadline,
        "computer_to_act": game.computer_to_act,
    }


def _log(db: Connection, game: Game, latest: Sequence[Event]) -> None:
    rows = [
        {"game_id": game.id, "seq": seq, "kind": type(event).__name__, "data": asdict(event)}
        for seq, event in enumerate(latest, game.state.seq - len(latest) + 1)
    ]
    if rows:
        db.execute(insert(events), rows)


def add(db: Connection, game: Game, history: Sequence[Event]) -> None:
    setup = game.state.setup
    seats = {f"{seat}_id": player.id for seat, player in game.players.items()}
    db.execute(
        insert(games).values(
            id=game.id,
            setup=asdict(setup),
            opponent=setup.opponent,
            rule=setup.rule,
            listed=game.listed,
            created_at=game.created_at,
            **seats,
            **_summary(game),
        )
    )
    _log(db, game, history)


def append(db: Connection, game: Game, latest: Sequence[Event]) -> Game:
    """Store the events that led to `game`, with all that follows from them.

    Raises `IntegrityError` if somebody else has added to the log first.
    """
    _log(db, game, latest)
    values, event = _summary(game), latest[0]
    if isinstance(event, Joined) and event.seat:
        values[f"{event.seat}_id"] = game.players[event.seat].id
    db.execute(_UPDATE, values | {"game_id": game.id})
    if isinstance(event, RematchAgreed):
        _add_rematch(db, game, event.at)
    elif isinstance(event, Moved | Ended) and _counts_for_rating(game):
        _rate(db, game, event.at)
    elif not isinstance(event, Joined):
        return game
    return load(db, game.id, game.state)


def _counts_for_rating(game: Game) -> bool:
    state = game.state
    return bool(state.setup.rated and state.outcome and state.begun and len(game.players) == 2)


def _rate(db: Connection, game: Game, now: float) -> None:
    state = game.state
    assert state.outcome
    winner = state.outcome.winner
    scores = {
        player.id: float(state.color_of(seat) is winner) if winner else 0.5
        for seat, player in game.players.items()
    }
    rate_game(db, game.id, state.setup.rule, scores, now)


def _add_rematch(db: Connection, game: Game, now: float) -> None:
    """Online, colours are exchanged. Against the computer the player keeps their side."""
    assert game.rematch_id
    state, players = new_game(game.state.setup, now), game.players
    history = []
    if state.setup.online:
        players = {seat.other: player for seat, player in players.items()}
        history = [Joined(at=now)]
    state = reduce(apply, history, state)
    add(
        db, replace(game, id=game.rematch_id, state=state, players=players, created_at=now), history
    )
