"""The engine's side of the protocol, with one method for each command."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version

from wuzi.engine import Engine
from wuzi.engine.analysis import Analysis, Limits, Search
from wuzi.engine.levels import PLAIN_LEVELS, choose_move, opening_play
from wuzi.engine.stopping import Stop
from wuzi.gomocup.memory import affordable
from wuzi.gomocup.options import Options
from wuzi.gomocup.stones import Stones
from wuzi.gomocup.wire import RULES, ProtocolError, move_at, read_move, read_numbers, write_move
from wuzi.i18n import UserError
from wuzi.rules import Board, Color, Move, Point
from wuzi.rules.board import check_size

BLOCK_COMMANDS = ("BOARD", "YXBOARD", "SWAP2BOARD")
_LONGEST_SWAP2_SECONDS = 10
_SWAP2_SHARE = 0.6


@dataclass(eq=False)
class Request:
    """One command. For a block command such as BOARD, `rows` holds the lines before DONE."""

    name: str
    argument: str
    rows: list[str] = field(default_factory=list)
    arrived: float = field(default_factory=time.perf_counter)
    stop: Stop = field(default_factory=Stop)


class Brain:
    """Plays at full strength within the manager's limits, or else at a fixed `level`."""

    def __init__(
        self,
        say: Callable[[str], None],
        make_engine: Callable[[int, int], Engine],
        level: int | None = None,
    ) -> None:
        self._say = say
        self._make_engine = make_engine
        self._level = level
        self._options = Options()
        self._rng = random.Random()
        self._started: Stones | None = None
        self._engines: dict[tuple[int, int], Engine] = {}
        self._info_errors: dict[str, str] = {}
        self._commands: dict[str, Callable[[Request], str | None]] = {
            "ABOUT": self._about,
            "INFO": self._info,
            "START": self._start,
            "RECTSTART": self._start,
            "RESTART": self._restart,
            "BEGIN": self._move,
            "TURN": self._turn,
            "PLAY": self._play,
            "TAKEBACK": self._take_back,
            "BOARD": self._board,
            "SWAP2BOARD": self._swap2,
            "YXBOARD": self._set_board,
            "YXNBEST": self._best_lines,
            "YXSHOWFORBID": self._show_fouls,
            "YXHASHCLEAR": self._clear_table,
            "YXSHOWINFO": self._show_info,
        }

    def answer(self, request: Request) -> None:
        """Carry out a command and send its reply. A refused command changes nothing."""
        if request.name != "INFO":  # a manager reads no reply to INFO, so its errors wait
            for message in self._info_errors.values():
                self._say(message)
            self._info_errors.clear()
        command = self._commands.get(request.name)
        try:
            reply = command(request) if command else "UNKNOWN command"
        except UserError as error:
            reply = f"ERROR {error}"
        if reply:
            self._say(reply)

    @property
    def _stones(self) -> Stones:
        if self._started is None:
            raise ProtocolError("send START first")
        return self._started

    def _engine(self) -> Engine:
        shape = (self._options.threads, self._options.table_bytes)
        if shape not in self._engines:
            self._engines.clear()  # free the old table before making the new one
            threads, table_bytes = shape
            self._engines[shape] = self._make_engine(threads, affordable(table_bytes))
        self._engines[shape].prepare(RULES[self._options.rule], self._stones.size)
        return self._engines[shape]

    def _warm_up(self) -> None:
        """Build the engine's tables now, so that the first move's time is not spent on them."""
        if self._started is not None and self._level not in PLAIN_LEVELS:
            self._engine()

    def _about(self, _: Request) -> str:
        return f'name="wuzi", version="{version("wuzi")}", author="The wuzi authors"'

    def _info(self, request: Request) -> None:
        key, _, value = request.argument.lower().partition(" ")
        self._info_errors.pop(key, None)
        try:
            self._options.set(key, value)
        except ProtocolError as error:
            self._info_errors[key] = f"ERROR INFO {key}: {error}"
        self._warm_up()

    def _start(self, request: Request) -> str:
        sides = read_numbers(request.argument, 1, 2)
        if sides[0] != sides[-1]:
            raise ProtocolError("only square boards are supported")
        check_size(sides[0])
        self._started = Stones(sides[0])
        self._options.start_clock()
        self._warm_up()
        return "OK"

    def _restart(self, request: Request) -> str:
        return self._start(replace(request, argument=str(self._stones.size)))

    def _turn(self, request: Request) -> str:
        move = read_move(request.argument, self._stones.size)
        self._stones.add(move, own=False)
        try:
            return self._move(request)
        except ProtocolError:
            self._stones.remove(move)
            raise

    def _play(self, request: Request) -> str:
        move = read_move(request.argument, self._stones.size)
        self._stones.add(move, own=True)
        return write_move(move, self._stones.size)

    def _take_back(self, request: Request) -> str:
        self._stones.remove(read_move(request.argument, self._stones.size))
        return "OK"

    def _set_board(self, request: Request) -> None:
        stones = Stones(self._stones.size)
        for row in request.rows:
            x, y, owner = read_numbers(row, 3)
            if owner not in (1, 2):
                raise ProtocolError("a stone's third number must be 1 or 2")
            stones.add(move_at(x, y, stones.size), own=owner == 1)
        self._started = stones

    def _board(self, request: Request) -> str:
        previous = self._stones
        self._set_board(request)
        try:
            return self._move(request)
        except ProtocolError:
            self._started = previous
            raise

    def _best_lines(self, request: Request) -> str:
        [lines] = read_numbers(request.argument, 1)
        if lines < 1:
            raise ProtocolError("ask for at least one line")
        return self._move(request, lines)

    def _move(self, request: Request, lines: int = 1) -> str:
        board = self._stones.board(RULES[self._options.rule])
        if board.outcome:
            raise ProtocolError("the game is over")
        move = self._choose(board, request, lines)
        self._stones.add(move, own=True)
        self._options.spend(time.perf_counter() - request.arrived)
        return write_move(move, board.size)

    def _choose(self, board: Board, request: Request, lines: int) -> Move:
        if self._level:
            return choose_move(board, self._level, self._search_for(request), self._rng)
        if not self._stones and lines == 1:
            return Point(board.size // 2, board.size // 2)
        report = partial(self._report, request, board.size)
        analysis = self._engine().search(
            board,
            self._limits(request),
            lines,
            stop=request.stop,
            on_depth=report if self._options.show_detail else None,
        )
        report(analysis)
        return analysis.best

    def _limits(self, request: Request) -> Limits:
        return self._options.limits(time.perf_counter() - request.arrived)

    def _search_for(self, request: Request) -> Search:
        def search(board: Board, limits: Limits, lines: int = 1) -> Analysis:
            return self._engine().search(board, limits, lines, stop=request.stop)

        return search

    def _report(self, request: Request, size: int, analysis: Analysis) -> None:
        milliseconds = round(1000 * (time.perf_counter() - request.arrived))
        for number, line in enumerate(analysis.lines, 1):
            value = f"win_in {line.win_in}" if line.win_in else f"win_rate {line.win_rate:.3f}"
            moves = " ".join(write_move(move, size) for move in line.moves)
            self._say(
                f"MESSAGE line {number} depth {analysis.depth} {value}"
                f" nodes {analysis.nodes} ms {milliseconds} moves {moves}"
            )

    def _swap2(self, request: Request) -> str:
        size = self._stones.size
        if len(request.rows) not in (0, 3, 5):
            raise ProtocolError("SWAP2BOARD takes 0, 3 or 5 stones")
        given = [read_move(row, size) for row in request.rows]
        board = Board.from_moves(given, size, RULES[self._options.rule])
        search = None if self._level in PLAIN_LEVELS else self._search_for(request)
        limits = self._limits(request)
        seconds = min(limits.seconds or 0, _LONGEST_SWAP2_SECONDS) * _SWAP2_SHARE
        if not given:
            for balancing in (None, None, search):
                board.play(opening_play.opening_stone(board, balancing, seconds, self._rng))
        elif (
            opening_play.better_color(board, search, replace(limits, seconds=seconds))
            is Color.WHITE
        ):
            board.play(self._reply_as_white(board, request))
        added = board.moves[len(given) :]
        own = board.turn.other if given and added else Color.BLACK
        self._started = Stones(size)
        for number, move in enumerate(board.moves):
            self._started.add(move, own=(number % 2 == 0) == (own is Color.BLACK))
        self._options.spend(time.perf_counter() - request.arrived)
        return " ".join(write_move(move, size) for move in added) or "SWAP"

    def _reply_as_white(self, board: Board, request: Request) -> Move:
        search = self._search_for(request)
        if self._level:
            return choose_move(board, self._level, search, self._rng)
        return search(board, self._limits(request)).best

    def _show_fouls(self, _: Request) -> str:
        board = self._stones.board(RULES[self._options.rule], own_turn=self._stones.own_turn)
        points = "".join(f"{x:02}{board.size - 1 - y:02}" for x, y in board.forbidden())
        return f"FORBID {points}."

    def _clear_table(self, _: Request) -> None:
        for engine in self._engines.values():
            engine.forget()

    def _show_info(self, _: Request) -> None:
        self._options.show_detail = 1
