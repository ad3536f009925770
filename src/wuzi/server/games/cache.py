"""This node's cache of games, kept in step with the database and the other nodes."""

from collections import OrderedDict
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import bindparam, select

from wuzi.game.events import Moved
from wuzi.game.state import apply
from wuzi.server.errors import NotFound
from wuzi.server.games import store
from wuzi.server.games.model import Game
from wuzi.server.games.tables import games
from wuzi.server.pubsub.bus import Bus
from wuzi.server.pubsub.follower import Follower
from wuzi.server.pubsub.peers import Topic
from wuzi.server.web.site import Site

EVERY_GAME = "*"
# Every game that a socket watches is kept, and this many others.
_UNWATCHED_GAMES = 500
_POLL_SECONDS = 2
_VERSIONS = select(*games.c["id", "seq", "first_id", "second_id"]).where(
    games.c.id.in_(bindparam("keys"))
)
_MOVED = TypeAdapter(Moved)


class _Notice(NamedTuple):
    id: str
    seq: int
    for_lobby: bool
    move: Any
    """The event, if the change was just a move. It saves the other nodes a query."""


class GameCache:
    def __init__(self, site: Site) -> None:
        self.changes: Bus[Game] = Bus()
        """By game id, and under EVERY_GAME. A listener may get the same `seq` twice."""
        self.lobby_changes: Bus[None] = Bus()
        """Under "": an online game has opened, started or ended."""
        self._site = site
        self._games: OrderedDict[str, Game] = OrderedDict()
        self._follower = Follower(
            Topic.GAME,
            self.changes.topics,
            on_message=lambda notice: self._on_notice(_Notice(*notice)),
            reload=self._reload,
            find_outdated=self._find_outdated,
            poll_seconds=_POLL_SECONDS,
        )

    def known(self, game_id: str) -> Game | None:
        """The cached game, which may be behind the database."""
        return self._games.get(game_id)

    async def load(self, game_id: str) -> Game:
        known = self._games.get(game_id)
        read = self._site.db.look_up if known else self._site.db.read  # a replay can be long
        game = await read(lambda db: store.load(db, game_id, known.state if known else None))
        if known and known.is_like(game):
            self._remember(game)
        else:
            self._publish(game)
        return game

    def announce(self, game: Game, move: Moved | None = None) -> Game:
        """Tell the listeners here and on other nodes about a change that this node has stored."""
        state = game.state
        for_lobby = state.policy.online and bool(state.outcome or not state.movers)
        self._site.peers.publish(Topic.GAME, _Notice(game.id, state.seq, for_lobby, move))
        self._publish(game)
        if for_lobby:
            self.lobby_changes.publish("", None)
        return game

    def refresh_games_of(self, user_id: int) -> None:
        for game in self._games.values():
            if any(user_id == p.id for p in game.players.values()):
                self._follower.reload_soon(game.id)

    async def run(self) -> None:
        await self._follower.run(self._site.peers, self._site.clock)

    def _remember(self, game: Game) -> None:
        known = self._games.pop(game.id, game)
        self._games[game.id] = game if game.state.seq >= known.state.seq else known
        watched = self.changes.topics
        while len(self._games) > len(watched) + _UNWATCHED_GAMES:
            oldest_id, oldest = self._games.popitem(last=False)
            if oldest_id in watched:
                self._games[oldest_id] = oldest

    def _publish(self, game: Game) -> None:
        self._remember(game)
        self.changes.publish(game.id, game)
        self.changes.publish(EVERY_GAME, game)

    def _on_notice(self, notice: _Notice) -> None:
        if notice.for_lobby:
            self.lobby_changes.publish("", None)
        known = self._games.get(notice.id)
        if known and notice.move and known.state.seq + 1 == notice.seq:
            self._publish(known.at(apply(known.state, _MOVED.validate_python(notice.move))))
        elif notice.id in self.changes.topics:
            self._follower.reload_soon(notice.id)

    async def _reload(self, game_id: str) -> None:
        with suppress(NotFound):
            await self.load(game_id)

    async def _find_outdated(self) -> list[str]:
        rows = await self._site.db.read_by_keys(_VERSIONS, self.changes.topics - {EVERY_GAME})
        return [
            game_id
            for game_id, seq, *user_ids in rows
            if not (known := self._games.get(game_id))
            or known.state.seq < seq
            or known.user_ids != user_ids
        ]
