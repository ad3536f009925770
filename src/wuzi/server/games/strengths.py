"""Each player's strength in "Match me", and which results move it.

A game counts once, at its first end, and only if it was played here from the empty board. Until
then it has a row in `awaited_results`.
"""

from sqlalchemy import Connection, delete, insert, or_, select, update

from wuzi.engine.levels.matching import Fit
from wuzi.game.state import GameState
from wuzi.rules.board import grid_of
from wuzi.rules.threats import threats_at
from wuzi.server.accounts import store as accounts
from wuzi.server.games.model import Game
from wuzi.server.games.tables import SEAT_COLUMNS, awaited_results, games, strengths

# Somebody who resigns sooner wanted other settings, and has not been outplayed.
_FEWEST_PLIES = 6


def _stored_fit(db: Connection, user_id: int) -> Fit | None:
    row = db.execute(select(*strengths.c[Fit._fields]).filter_by(user_id=user_id)).first()
    return Fit(*row) if row else None


def fit_of(db: Connection, user_id: int) -> Fit:
    return _stored_fit(db, user_id) or Fit()


def player_of(game: Game) -> int:
    [player] = game.players.values()
    return player.id


def await_result(db: Connection, game: Game) -> None:
    """The game has just started, or started again."""
    db.execute(delete(awaited_results).filter_by(game_id=game.id))
    if not (game.state.setup.black or game.state.setup.white):
        db.execute(insert(awaited_results).values(game_id=game.id, helped=False))


def latest_awaited(db: Connection, user_id: int) -> str | None:
    """The id of the game that the user played last, of those that have yet to count."""
    own = or_(*(seated == user_id for seated in SEAT_COLUMNS.values()))
    query = select(games.c.id).join(awaited_results).where(own)
    game_id: str | None = db.scalar(query.order_by(games.c.updated_at.desc()).limit(1))
    return game_id


def note_help(db: Connection, game_id: str) -> None:
    """The player has taken a hint or an undo, so a win would not show that the game was easy."""
    db.execute(update(awaited_results).filter_by(game_id=game_id).values(helped=True))


def count_result(db: Connection, game: Game) -> None:
    state = game.state
    assert state.outcome
    if len(state.movers) >= _FEWEST_PLIES:
        winner = state.outcome.winner
        _settle(db, game, won=state.seat_of(winner) is not state.setup.computer if winner else None)


def count_if_given_up(db: Connection, game: Game) -> None:
    """The player turns from this game to another. Few people resign a lost game first."""
    if _is_under_attack(game.state):
        _settle(db, game, won=False)


def _is_under_attack(state: GameState) -> bool:
    """Whether the computer has a four or an open three."""
    assert state.setup.computer
    grid, color = grid_of(state.board), state.color_of(state.setup.computer)
    threats = (threats_at(grid, point, color, state.setup.rule) for point in grid.points(None))
    return any(each.five or each.straight_four for each in threats)


def _settle(db: Connection, game: Game, *, won: bool | None) -> None:
    """`won` is None for a draw."""
    accounts.lock(db, user_id := player_of(game))
    helped = db.scalar(select(awaited_results.c.helped).filter_by(game_id=game.id))
    was_awaited = db.execute(delete(awaited_results).filter_by(game_id=game.id)).rowcount
    if not was_awaited or won is None or (won and helped):
        return
    fit = _stored_fit(db, user_id)
    write = update(strengths).filter_by(user_id=user_id) if fit else insert(strengths)
    db.execute(write.values(user_id=user_id, **(fit or Fit()).after(won=won)._asdict()))


def merge_guest(db: Connection, guest_id: int, user_id: int) -> None:
    """An account that has a strength keeps it, since the guest may have been somebody else."""
    accounts.lock(db, user_id)
    if not _stored_fit(db, user_id):
        db.execute(update(strengths).filter_by(user_id=guest_id).values(user_id=user_id))
