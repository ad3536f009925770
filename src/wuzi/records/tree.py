"""A recorded game, with its variations, as it stands: nothing here is judged by the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wuzi.i18n import UserError
from wuzi.rules import Board, Color, Move, Outcome, Point, Rule
from wuzi.rules.terms import DEFAULT_SIZE


class RecordError(UserError):
    """A file that cannot be read as a record."""


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """Colours alternate down the tree. Only the root has no move."""

    move: Move | None = None
    comment: str = ""
    children: list["Node"] = field(default_factory=list)

    def add(self, move: Move) -> "Node":
        self.children.append(Node(move))
        return self.children[-1]


@dataclass
class Record:
    size: int = DEFAULT_SIZE
    rule: Rule | None = None
    """None when the file does not say."""
    stones: dict[Point, Color] = field(default_factory=dict)
    """Set up before the first move."""
    first: Color = Color.BLACK
    players: dict[Color, str] = field(default_factory=dict)
    date: str = ""
    outcome: Outcome | None = None
    root: Node = field(default_factory=Node)

    def set_main_line(self, moves: Iterable[Move]) -> None:
        node = self.root = Node()
        for move in moves:
            node = node.add(move)

    def main_line(self) -> list[Move]:
        moves, node = [], self.root
        while node.children:
            node = node.children[0]
            assert node.move is not None
            moves.append(node.move)
        return moves


def record_of(board: Board) -> Record:
    start = board.copy()
    for _ in board.moves:
        start.undo()
    stones = {point: color for color in Color for point in start.stones(color)}
    record = Record(board.size, board.rule, stones, start.turn, outcome=board.outcome)
    record.set_main_line(board.moves)
    return record
