"""Files of openings: one line of moves each."""

import re
from pathlib import Path

from wuzi.i18n import UserError
from wuzi.rules import Board, IllegalMove, Rule

_STARTS_WITH_MOVE = re.compile(r"[\W\d]*[a-zａ-ｚ]\d", re.IGNORECASE)


def read_openings(path: Path, rule: Rule, size: int) -> list[Board]:
    """Blank lines, `#` comments and a title above the first opening are skipped."""
    openings: list[Board] = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        moves = line.partition("#")[0]
        if not moves.strip(" \t,;") or not (openings or _STARTS_WITH_MOVE.match(moves)):
            continue
        try:
            openings.append(Board.from_moves(moves, size, rule))
            if openings[-1].outcome:
                raise IllegalMove("The game is over.")
        except IllegalMove as cause:
            raise UserError(
                "{path}, line {number}: {cause}", path=path, number=number, cause=cause
            ) from None
    if not openings:
        raise UserError("{path} holds no openings, such as “h8 i9 j7”.", path=path)
    return openings
