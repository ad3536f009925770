"""The players of a match. Even wuzi plays as a process that speaks the Gomocup protocol."""

import os
import re
import shlex
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from wuzi.engine.levels import check_level
from wuzi.gomocup.functions import Function, read_function_name
from wuzi.gomocup.manager import EngineProcess
from wuzi.gomocup.pipes import EngineFault
from wuzi.i18n import UserError
from wuzi.lab.matches.function_engine import FunctionEngine
from wuzi.rules import Rule

_OUR_ENGINE = (sys.executable, "-P", "-m", "wuzi.cli.brain")
_DEFAULT_SECONDS = 0.1
# A player without a time limit, such as a level, counts as hung after this long.
_HANG_SECONDS = 60
# Some engines drop a command sent right after their move. This wait is enough on a busy machine.
_PAUSE_SECONDS = 0.025

RunningPlayer = EngineProcess | FunctionEngine


@dataclass(frozen=True)
class Player:
    name: str
    command: tuple[str, ...]
    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1
    source: Path | None = None
    """The file of a player that is a Python function."""
    function: Function | None = None
    """A function that plays in this process, in place of the `command`."""
    has_flags: bool = False
    """Whether it is wuzi with flags that a user typed."""

    @property
    def is_ours(self) -> bool:
        """Whether wuzi itself speaks the protocol for it."""
        return self.command[: len(_OUR_ENGINE)] == _OUR_ENGINE

    def launch(self) -> RunningPlayer:
        return FunctionEngine(self.function) if self.function else self.launch_process()

    def launch_process(self) -> EngineProcess:
        try:
            return EngineProcess(self.command, 0 if self.is_ours else _PAUSE_SECONDS)
        except OSError as error:
            message = "Cannot run {name}: {cause}."
            file, function = self.command[0], "choose"
            if found := re.fullmatch(r"(.+):(\w+)", file):  # the file's ending was left out
                file, function = f"{found[1]}.py", found[2]
            if file.endswith(".py") and os.path.isfile(file):  # noqa: PTH113
                message = (
                    "Cannot run {name}. To play with a function in that file, name it: {example}"
                )
            values = {"name": self.name, "example": f"{file}:{function}", "cause": error.strerror}
            raise UserError(message, **values) from None

    def check_loads(self, rule: Rule, size: int) -> None:
        """A mistake in a function or in wuzi's flags is an error, not a string of lost games."""
        if self.source or self.has_flags:
            with closing(self.launch()) as engine:
                try:
                    engine.start(rule, size)
                except EngineFault as fault:
                    raise UserError("{name} {fault}", name=self.name, fault=fault) from None

    def info(self) -> dict[str, int]:
        return {
            "timeout_turn": round(1000 * (self.seconds or _HANG_SECONDS)),
            "timeout_match": 0,
            "max_node": self.nodes or 0,
            "thread_num": self.threads,
        }

    def move_timeout(self, grace: float) -> float:
        return (self.seconds or _HANG_SECONDS) + grace


def parse_player(
    text: str,
    seconds: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    *,
    default_seconds: float | None = _DEFAULT_SECONDS,
) -> Player:
    """A level such as `5`, `my_bot.py:choose`, `wuzi` with any flags, or a command line.

    Only an engine gets the `default_seconds`, because a function cannot see a clock.
    """
    if found := re.fullmatch(r"(?:level)?[ :]*(\d{1,20})[ :]*", text):
        level = int(found[1])
        check_level(level)
        return Player(f"level {level}", (*_OUR_ENGINE, "--level", str(level)))
    if named := read_function_name(text):
        function = f"{named.path.resolve()}:{named.name}"
        return Player(text.strip(), (*_OUR_ENGINE, function), seconds, source=named.path)
    try:
        program, *arguments = [text] if os.path.isfile(text) else _words(text)  # noqa: PTH113
    except ValueError:
        raise UserError("“{text}” is neither a level nor a command.", text=text) from None
    command = _OUR_ENGINE if program == "wuzi" else (program,)
    seconds = seconds or (None if nodes else default_seconds)
    name = " ".join([Path(program).name, *arguments])
    has_flags = program == "wuzi" and bool(arguments)
    return Player(name, (*command, *arguments), seconds, nodes, threads, has_flags=has_flags)


def _words(command: str) -> list[str]:
    """Split as a POSIX shell does, except that on Windows a backslash is part of a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    return list(words)
