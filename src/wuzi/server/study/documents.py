"""A study as the page holds it and the database keeps it: records, flattened for JSON.

A tree is a list of integers in preorder, the root first, so that a million moves stay small and
quick. Each is `move << 2 | has_next_sibling << 1 | has_child`, where `move` is 0 for the root or a
pass, and otherwise `1 + y * size + x`. Comments and labels are by index in that list.
"""

import zlib
from functools import cache
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from wuzi.i18n import N_
from wuzi.records.formats import Format, read_records, write_records
from wuzi.records.tree import MAX_GAMES, Budget, Node, Record, RecordError
from wuzi.rules import PASS, Board, Color, Move, Point, Rule
from wuzi.rules.terms import MAX_SIZE, MIN_SIZE
from wuzi.server.shared.errors import malformed

MAX_TITLE = 100
_HAS_CHILD, _HAS_SIBLING, _MOVE_SHIFT = 1, 2, 2

Stones = Annotated[list[str], Field(max_length=MAX_SIZE**2)]


class Chapter(BaseModel):
    size: int = Field(default=15, ge=MIN_SIZE, le=MAX_SIZE)
    rule: Rule = Rule.FREESTYLE
    black: Stones = []
    white: Stones = []
    first: Color = Color.BLACK
    white_first: bool = False
    players: dict[Color, str] = {}
    date: str = ""
    result: str = ""
    tree: list[int] = Field(default=[0], min_length=1, fail_fast=True)
    comments: dict[int, str] = {}
    labels: dict[int, str] = {}


class Document(BaseModel):
    title: str = Field(default="", max_length=MAX_TITLE)
    chapters: list[Chapter] = Field(min_length=1, max_length=MAX_GAMES, fail_fast=True)


@cache
def _moves_by_code(size: int) -> tuple[Move, ...]:
    return (PASS, *(Point(x, y) for y in range(size) for x in range(size)))


def chapter_of(record: Record) -> Chapter:
    black, white = (list(map(str, record.stones_of(color))) for color in Color)
    chapter = Chapter(
        size=record.size,
        rule=record.rule or Rule.FREESTYLE,
        black=black,
        white=white,
        first=record.first,
        players=record.players,
        date=record.date,
        result=record.result,
    )
    chapter.tree = tree = []
    codes = {move: code << _MOVE_SHIFT for code, move in enumerate(_moves_by_code(record.size))}
    for index, (node, _, has_sibling) in enumerate(record.root.walk()):
        tree.append(codes[node.move or PASS] | has_sibling * _HAS_SIBLING | bool(node.children))
        if node.comment:
            chapter.comments[index] = node.comment
        if node.label:
            chapter.labels[index] = node.label
    return chapter


def _record_of(chapter: Chapter, budget: Budget) -> Record:
    size, broken = chapter.size, RecordError(N_("The request cannot be read."))
    start = Board(size, black=chapter.black, white=chapter.white)
    stones = {point: color for color in Color for point in start.stones(color)}
    record = Record(
        size, chapter.rule, stones, chapter.first, chapter.players, chapter.date, chapter.result
    )
    moves = _moves_by_code(size)
    pending: list[tuple[Node | None, int]] = [(None, 0)]
    for index, code in enumerate(chapter.tree):
        if not pending or not 0 <= code >> _MOVE_SHIFT < len(moves):
            raise broken
        parent, plies = pending.pop()
        budget.count_node(plies)
        node = parent.add(moves[code >> _MOVE_SHIFT]) if parent else record.root
        node.label = chapter.labels.get(index, "")
        if index in chapter.comments:
            node.annotate(chapter.comments[index])
        if code & _HAS_SIBLING:
            if not parent:
                raise broken
            pending.append((parent, plies))
        if code & _HAS_CHILD:
            pending.append((node, plies + 1))
    if pending:
        raise broken
    return record


def _parse(data: bytes) -> tuple[Document, list[Record]]:
    try:
        document = Document.model_validate_json(data)
    except ValidationError as error:
        raise malformed(error.errors()) from None
    budget = Budget()
    return document, [_record_of(chapter, budget) for chapter in document.chapters]


def from_file(name: str, data: bytes) -> bytes:
    chapters = [chapter_of(record) for record in read_records(data, name=name)]
    document = Document(title=name.rpartition(".")[0][:MAX_TITLE], chapters=chapters)
    return document.model_dump_json().encode()


def to_file(to: Format, data: bytes) -> bytes:
    return write_records(_parse(data)[1], to)


def for_storage(data: bytes) -> tuple[str, bytes]:
    """The title, and the whole document checked and compressed."""
    document, _ = _parse(data)
    return document.title.replace("\0", " "), zlib.compress(document.model_dump_json().encode())
