"""What a signed-in user does to games, by request or by socket alike."""

from typing import Annotated

from fastapi import Depends

from wuzi.game.commands import SeatCommand
from wuzi.i18n import N_
from wuzi.server.accounts.access import SignedIn, Visitor
from wuzi.server.accounts.users import User
from wuzi.server.games.model import Game
from wuzi.server.games.requests import CommandRequest, action_of
from wuzi.server.games.service import Games, TheGames
from wuzi.server.shared.errors import Conflict
from wuzi.server.shared.limits import Limit
from wuzi.server.shared.site import Address, TheSite


async def _visible_game(game_id: str, games: TheGames, visitor: Visitor) -> Game:
    game = await games.get(game_id)
    game.check_visible_to(visitor)
    for seat in game.seats_of(visitor):
        games.presence.seen(game_id, seat)
    return game


async def _host(site: TheSite, user: SignedIn, address: Address) -> User:
    site.limiter.count(Limit.GAMES_BY_USER, user.id)
    site.limiter.count(Limit.GAMES_BY_ADDRESS, address)
    return user


VisibleGame = Annotated[Game, Depends(_visible_game)]
# Somebody who may start another game now.
Host = Annotated[User, Depends(_host)]


async def run_command(games: Games, game_id: str, user: User, request: CommandRequest) -> Game:
    games.site.limiter.count(Limit.COMMANDS_BY_USER, user.id)
    if request.type == "rematch":
        games.site.limiter.count(Limit.GAMES_BY_USER, user.id)

    def command_for(game: Game) -> SeatCommand:
        seat = game.acting_seat(user)
        games.presence.seen(game_id, seat)
        if request.type in ("rematch", "answer") and game.has_deleted_player:
            raise Conflict(N_("A rematch is not possible now."))
        away = games.presence.away_seconds(game_id, seat.other)
        has_left = away >= games.site.settings.abandon_seconds
        return SeatCommand(seat, request.seq, action_of(request, opponent_has_left=has_left))

    return await games.run(game_id, command_for)
