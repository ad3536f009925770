"""The engine gives nobody its opinion of an online game that they are playing."""

from collections.abc import Iterator
from itertools import product

from wuzi.i18n import N_
from wuzi.rules import Board, Color
from wuzi.server.accounts.users import User
from wuzi.server.games.listing import find_games, played_by
from wuzi.server.games.service import Games
from wuzi.server.shared.errors import Forbidden
from wuzi.server.shared.tables import ONLINE, games

# Fewer stones are an opening that anybody may study.
_RECOGNISABLE_STONES = 4
_DISGUISING_STONES = 2
_RUNNING_GAMES_CHECKED = 20

Stones = set[tuple[Color, int, int]]


def no_analysis_now() -> Forbidden:
    return Forbidden(N_("An online game can be analysed once it has ended."))


async def check_fair(service: Games, user: User, board: Board) -> None:
    recognisable = games.c.plies >= _RECOGNISABLE_STONES
    running = played_by(user.id, ONLINE, games.c.status == "playing", recognisable)
    for each in await service.site.db.read(
        lambda db: find_games(db, running, _RUNNING_GAMES_CHECKED)
    ):
        if _gives_away((await service.get(each.id)).state.board, board):
            raise no_analysis_now()


def _gives_away(live: Board, board: Board) -> bool:
    """Whether `board` follows from the live position, or is nearly it, perhaps turned round."""
    asked = _stones_of(board)
    return _stones_of(live) <= asked or any(
        len(turned & asked) >= _RECOGNISABLE_STONES and len(turned ^ asked) <= _DISGUISING_STONES
        for turned in _symmetries(_stones_of(live), live.size - 1)
    )


def _stones_of(board: Board) -> Stones:
    return {(color, x, y) for color in Color for x, y in board.stones(color)}


def _symmetries(stones: Stones, last: int) -> Iterator[Stones]:
    for left, bottom in product((0, last), repeat=2):
        mirrored = {(color, abs(left - x), abs(bottom - y)) for color, x, y in stones}
        yield mirrored
        yield {(color, y, x) for color, x, y in mirrored}
