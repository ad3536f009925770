"""The Smart Game Format, as gomoku programs really write it. sgfmill does the syntax."""

import re
from collections.abc import Iterator
from itertools import chain, product, zip_longest
from string import ascii_lowercase
from typing import Any

import charset_normalizer
from sgfmill import sgf_grammar

from wuzi.i18n import N_
from wuzi.records.tree import Node, Record, RecordError
from wuzi.rules import PASS, Color, Move, Outcome, Point, Reason, Rule
from wuzi.rules.board import check_size
from wuzi.rules.terms import DEFAULT_SIZE

MAX_BYTES = 1_000_000

Properties = dict[str, list[bytes]]

_LETTERS = {Color.BLACK: "B", Color.WHITE: "W"}
_COLORS = {letter: color for color, letter in _LETTERS.items()}
_RULES = {
    Rule.FREESTYLE: re.compile(r"^0$|free|无禁"),
    Rule.RENJU: re.compile(r"^[24]$|renju|rif|soosyrv|yamaguchi|tara|sakata|连珠|有禁"),
    Rule.STANDARD: re.compile(r"^1$|standard|exact|标准"),
}
_RESULT_LETTERS = {Reason.RESIGNATION: "R", Reason.TIMEOUT: "T", Reason.ABANDONED: "F"}


def read_sgf(data: bytes) -> list[Record]:
    """Every game in a file. Raises `RecordError`, naming the place and the cause."""
    if len(data) > MAX_BYTES:
        raise too_large()
    # The CA property is often wrong, so the bytes decide.
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"]).best()
    if text is None:
        raise RecordError(N_("This file is not text in UTF-8 or GB18030."))
    return [_read_game(tree) for tree in _parse(str(text).encode())]


def too_large() -> RecordError:
    return RecordError(N_("The file is larger than {limit} MB."), limit=MAX_BYTES // 10**6)


def _parse(source: bytes) -> list[Any]:
    try:
        return list(sgf_grammar.parse_sgf_collection(source))
    except ValueError:
        position = 0
        while (game := sgf_grammar.tokenise(source, position))[0]:
            tokens, position = game
            if tokens.count(("D", b"(")) != tokens.count(("D", b")")):
                break
    if not position:
        raise RecordError(N_("This is not an SGF file: it holds no game."))
    line = source.count(b"\n", 0, position) + 1
    raise RecordError(N_("The SGF file is broken or cut short, near line {line}."), line=line)


def _text(properties: Properties, name: str) -> str:
    return str(sgf_grammar.text_value(properties.get(name, [b""])[0]).decode().strip())


def _read_game(tree: Any) -> Record:
    header = tree.sequence[0]
    rule = _text(header, "RU").lower()
    record = Record(
        size=_read_size(_text(header, "SZ")),
        rule=next((each for each, pattern in _RULES.items() if pattern.search(rule)), None),
        players={c: name for c in Color if (name := _text(header, f"P{_LETTERS[c]}"))},
        date=_text(header, "DT"),
    )
    pending = [(tree, record.root, 0)]
    while pending:
        tree, node, plies = pending.pop()
        for properties in tree.sequence:
            node, plies = _read_node(record, properties, node, plies)
        pending += [(child, node, plies) for child in reversed(tree.children)]
    return record


def _read_size(text: str) -> int:
    square = re.fullmatch(r"([0-9]{1,4})(:\1)?", text or str(DEFAULT_SIZE))
    if not square:
        raise RecordError(N_("The board must be square, and SZ[{text}] is not."), text=text[:20])
    check_size(int(square[1]))
    return int(square[1])


def _read_node(record: Record, properties: Properties, node: Node, plies: int) -> tuple[Node, int]:
    if "" in properties:  # sgfmill drops lower-case letters, as the format's first versions asked
        raise RecordError(N_("SGF property names must be capitals, as in B[hh]."))
    if properties.keys() & {"AB", "AW", "AE"} and record.root.children:
        raise RecordError(N_("Stones are set up after move {number}."), number=plies)
    if not record.root.children:
        _read_setup(record, properties)
    for color, value in _moves_in(properties):
        if not record.root.children:
            record.first = color
        if color is not (record.first.other if plies % 2 else record.first):
            node, plies = node.add(PASS), plies + 1
        node, plies = node.add(_read_move(value, record.size)), plies + 1
    if comment := _text(properties, "C"):
        node.comment = f"{node.comment}\n{comment}".strip()
    return node, plies


def _moves_in(properties: Properties) -> Iterator[tuple[Color, bytes]]:
    """Some programs put a whole game in one node; its moves then alternate."""
    by_color = [
        [(_COLORS[name], value) for value in values]
        for name, values in properties.items()
        if name in _COLORS
    ]
    return filter(None, chain.from_iterable(zip_longest(*by_color)))


def _read_setup(record: Record, properties: Properties) -> None:
    for name, color in (("AB", Color.BLACK), ("AW", Color.WHITE), ("AE", None)):
        for value in dict.fromkeys(properties.get(name, [])):
            corners = [_read_point(corner, record.size) for corner in value.split(b":", 1)]
            xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
            for point in map(Point._make, product(xs, ys)):
                record.stones.pop(point, None)
                if color:
                    record.stones[point] = color
    if "PL" in properties:
        record.first = _COLORS.get(_text(properties, "PL").upper(), Color.BLACK)
    elif properties.keys() & {"AB", "AW"}:
        black = sum(color is Color.BLACK for color in record.stones.values())
        record.first = Color.WHITE if 2 * black > len(record.stones) else Color.BLACK


def _read_move(value: bytes, size: int) -> Move:
    is_pass = not value.strip() or (value.lower() == b"tt" and size < 20)
    return PASS if is_pass else _read_point(value, size)


def _read_point(value: bytes, size: int) -> Point:
    text = value.decode().strip().lower()
    if len(text) != 2 or not set(text) <= set(ascii_lowercase[:size]):
        raise RecordError(
            N_("[{text}] is not a point on a board of size {size}."), text=text[:20], size=size
        )
    return Point(ascii_lowercase.index(text[0]), size - 1 - ascii_lowercase.index(text[1]))


def write_sgf(record: Record) -> bytes:
    """One game, in UTF-8. Games joined end to end make a collection."""
    tree = sgf_grammar.make_coarse_game_tree(
        (record.root, record.first.other),
        lambda turn: [(child, turn[1].other) for child in turn[0].children],
        lambda turn: _write_node(record, *turn),
    )
    return bytes(sgf_grammar.serialise_game_tree(tree))


def _write_node(record: Record, node: Node, color: Color) -> Properties:
    if node.move is None:
        properties = _write_header(record)
    else:
        properties = {_LETTERS[color]: [_write_move(node.move, record.size)]}
    if node.comment:
        properties["C"] = [node.comment]
    return {
        name: [sgf_grammar.escape_text(value.encode()) for value in values]
        for name, values in properties.items()
    }


def _write_header(record: Record) -> dict[str, list[str]]:
    texts = {"FF": "4", "GM": "4", "CA": "UTF-8", "SZ": str(record.size), "DT": record.date}
    texts["RU"] = record.rule.title() if record.rule else ""
    texts["RE"] = _write_result(record.outcome) if record.outcome else ""
    if record.stones or record.first is Color.WHITE:
        texts["PL"] = _LETTERS[record.first]
    texts |= {f"P{_LETTERS[color]}": name for color, name in record.players.items()}
    header = {name: [text] for name, text in texts.items() if text}
    for point, color in record.stones.items():
        header.setdefault(f"A{_LETTERS[color]}", []).append(_write_move(point, record.size))
    return header


def _write_result(outcome: Outcome) -> str:
    if outcome.winner:
        return f"{_LETTERS[outcome.winner]}+{_RESULT_LETTERS.get(outcome.reason, '')}"
    return "Void" if outcome.reason is Reason.ABORTED else "0"


def _write_move(move: Move, size: int) -> str:
    if not isinstance(move, Point):
        return ""
    return ascii_lowercase[move.x] + ascii_lowercase[size - 1 - move.y]
