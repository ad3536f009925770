"""Running commands: decide, store, and only then acknowledge and publish."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Annotated
from weakref import WeakValueDictionary

from fastapi import Depends
from fastapi.requests import HTTPConnection
from sqlalchemy.exc import IntegrityError

from wuzi.game import commands
from wuzi.game.decisions import decide
from wuzi.game.events import Event
from wuzi.game.setup import Seat
from wuzi.game.state import GameState, apply
from wuzi.i18n import N_
from wuzi.server.accounts.users import User
from wuzi.server.games import store
from wuzi.server.games.model import Game, Player
from wuzi.server.games.presence import Presence
from wuzi.server.shared.bus import Bus
from wuzi.server.shared.errors import Conflict, Forbidden
from wuzi.server.shared.site import Site

EVERY_GAME = "*"
_CACHED_STATES = 2_000
_ATTEMPTS = 3


class Games:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.presence = Presence()
        self.changes: Bus[Game] = Bus()
        """By game id, and under EVERY_GAME."""
        self._states: OrderedDict[str, GameState] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, game_id: str) -> Game:
        known = self._states.get(game_id)
        read = self.site.db.look_up if known else self.site.db.read  # a replay can be long
        game = await read(lambda db: store.load(db, game_id, known))
        self._remember(game)
        return game

    async def add(self, game: Game, history: Sequence[Event] = ()) -> Game:
        await self.site.db.write(lambda db: store.add(db, game, history))
        return await self._announce_new(game.id)

    async def join(self, game_id: str, user: User) -> Game:
        """Take the free seat. For somebody already seated, nothing changes."""

        def take_seat(game: Game) -> tuple[Game, commands.Command]:
            game.check_visible_to(user)
            if game.seats_of(user):
                return game, commands.CallTime()
            if game.state.setup.rated and not user.name:
                raise Forbidden(N_("Rated games need an account."))
            seat = Seat.SECOND if Seat.FIRST in game.players else Seat.FIRST
            if not game.state.started:  # the host's absence counts from the start of play
                self.presence.seen(game_id, seat.other)
            players = game.players | {seat: Player(user.id, user.name)}
            return replace(game, players=players), commands.Join(seat)

        game = await self._change(game_id, take_seat)
        self.presence.seen(game_id, game.acting_seat(user))
        return game

    async def run(self, game_id: str, command_for: Callable[[Game], commands.Command]) -> Game:
        return await self._change(game_id, lambda game: (game, command_for(game)))

    async def _change(
        self, game_id: str, prepare: Callable[[Game], tuple[Game, commands.Command]]
    ) -> Game:
        async def change() -> Game:
            async with self._locks.setdefault(game_id, asyncio.Lock()):
                for _ in range(_ATTEMPTS):
                    try:
                        game, command = prepare(await self.get(game_id))
                        now = time.time()
                        if isinstance(command, commands.SeatCommand):  # a fallen flag comes first
                            game = await self._step(game, commands.CallTime(), now)
                        return await self._step(game, command, now)
                    except IntegrityError:
                        continue  # another process wrote first, so decide again
            raise Conflict(N_("The game has changed in the meantime. Look again."))

        # A caller that goes away must not leave a change stored but unannounced.
        return await asyncio.shield(change())

    async def _step(self, game: Game, command: commands.Command, now: float) -> Game:
        if not (events := decide(game.state, command, now)):
            return game
        changed = replace(game, state=reduce(apply, events, game.state))
        stored = await self.site.db.write(partial(store.append, game=changed, latest=events))
        if stored.rematch_id and not game.rematch_id:
            await self._announce_new(stored.rematch_id)
        return self._announce(stored)

    async def _announce_new(self, game_id: str) -> Game:
        game = await self.get(game_id)
        for seat in game.players:
            self.presence.seen(game_id, seat)
        return self._announce(game)

    def _announce(self, game: Game) -> Game:
        self._remember(game)
        self.changes.publish(game.id, game)
        self.changes.publish(EVERY_GAME, game)
        return game

    def _remember(self, game: Game) -> None:
        known = self._states.pop(game.id, game.state)
        self._states[game.id] = max(known, game.state, key=lambda state: state.seq)
        if len(self._states) > _CACHED_STATES:
            self._states.popitem(last=False)


async def _games(connection: HTTPConnection) -> Games:
    games: Games = connection.app.state.games
    return games


TheGames = Annotated[Games, Depends(_games)]
