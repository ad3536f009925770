"""The services that features build on, called directly on a real database."""

import asyncio
from dataclasses import replace

import pytest

from tests.running import BLACK_WINS, sql, url_of
from wuzi.game.commands import Play, Resign, SeatCommand
from wuzi.game.seats import Seat
from wuzi.game.setup import Opponent, Setup, TimeControl
from wuzi.server.accounts.store import add_account, tally_of
from wuzi.server.app import SUBSCRIPTIONS
from wuzi.server.db.database import Database
from wuzi.server.games.model import Player
from wuzi.server.games.service import Games
from wuzi.server.pubsub.peers import Peers
from wuzi.server.runtime.clock import REAL_TIME
from wuzi.server.settings import Settings
from wuzi.server.web.limits import Limiter
from wuzi.server.web.site import Site
from wuzi.server.workers.engine_pool import Engines

RATED = Setup(Opponent.FRIEND, clock=TimeControl(600), rated=True)


def with_two_users(database, scene, subscriptions=SUBSCRIPTIONS):
    async def run():
        db, limiter = Database(url_of(database)), Limiter(enabled=False)
        site = Site(Settings(), REAL_TIME, db, Engines(0), Peers(), limiter, subscriptions)
        try:
            players = {
                seat: Player(await db.write(lambda c, s=seat: add_account(c, s, "", None, 0)), seat)
                for seat in Seat
            }
            await scene(Games(site), players)
        finally:
            await db.close()

    asyncio.run(run())


async def act(games, game, action):
    return await games.run(
        game.id, lambda now: SeatCommand(now.state.to_act, now.state.seq, action)
    )


def test_a_game_between_two_named_users_starts_at_once_and_is_rated(database):
    async def scene(games, players):
        game = await games.start(RATED, players)
        assert game.state.to_act is Seat.FIRST
        assert game.state.deadline
        for point in BLACK_WINS.split():
            game = await act(games, game, Play(point))
        assert game.players[Seat.FIRST].rating_change > 0
        loser = players[Seat.SECOND].id
        assert await games.site.db.read(lambda db: tally_of(db, loser)) == (0, 0, 1)

    with_two_users(database, scene)


def test_a_subscriber_that_fails_undoes_the_whole_result(database):
    def fail(db, game):
        raise ZeroDivisionError

    async def scene(games, players):
        game = await games.start(RATED, players)
        with pytest.raises(ZeroDivisionError):
            await act(games, game, Resign())

    finished = [*SUBSCRIPTIONS.game_finished, fail]
    with_two_users(database, scene, replace(SUBSCRIPTIONS, game_finished=finished))
    assert sql(database, "SELECT status FROM games") == [("playing",)]
    assert sql(database, "SELECT wins, losses FROM users") == [(0, 0), (0, 0)]
