"""Writing a record as SGF."""

from collections.abc import Iterable, Iterator

from wuzi.i18n import N_
from wuzi.records.sgf.properties import (
    HEADER,
    LETTERS,
    NEVER_CARRIED,
    labelled_point,
    standard_name,
    write_move,
    write_text,
)
from wuzi.records.text import rule_named
from wuzi.records.tree import Node, Record, RecordError, checked_text
from wuzi.rules import PASS, Color


def write_sgf(record: Record) -> str:
    """One game, to be saved as UTF-8. Games joined end to end make a collection."""
    return "".join(_pieces(record))


def _pieces(record: Record) -> Iterator[str]:
    colors = (LETTERS[record.first.other], LETTERS[record.first])
    open_depths: list[int] = []
    for node, depth, has_sibling in record.root.walk():
        follows_sibling = False
        while open_depths and open_depths[-1] >= depth:
            follows_sibling = open_depths.pop() == depth
            yield ")"
        if has_sibling or follows_sibling or not depth:
            open_depths.append(depth)
            yield "\n(" if depth else "("
        carried = _carried(node) if node.properties else {}
        if depth:
            yield f";{colors[depth % 2]}[{write_move(node.move, record.size)}]"
        else:
            yield ";" + _header(record, carried.get("RU", []))
            carried = {name: values for name, values in carried.items() if name not in HEADER}
        if labels := _labels(node, carried.pop("LB", []), record.size):
            yield _property("LB", labels)
        for name, values in carried.items():
            yield _property(name, values)
        if node.comment:
            yield _property("C", [node.comment])
    yield ")" * len(open_depths) + "\n"


def _carried(node: Node) -> dict[str, list[str]]:
    """The node's preserved properties. They are validated, since callers can put anything there."""
    carried = {}
    for name, values in (node.properties or {}).items():
        is_name = isinstance(name, str) and name.isascii() and standard_name(name) == name
        is_texts = isinstance(values, list) and all(isinstance(each, str) for each in values)
        if not (is_name and is_texts):
            raise RecordError(N_("“{text}” is not an SGF property."), text=str(name)[:20])
        if name not in NEVER_CARRIED:
            carried[name] = values
    return carried


def _labels(node: Node, carried: list[str], size: int) -> list[str]:
    """The labels of the next moves, and then those on other points."""
    labels: dict[str, str] = {}
    for child in node.children:
        if child.label and child.move is not PASS:
            point = write_move(child.move, size)
            labels.setdefault(point, f"{point}:{child.label}")
    for label in carried:
        labels.setdefault(labelled_point(label), label)
    return list(labels.values())


def _property(name: str, values: Iterable[str]) -> str:
    text = "".join(f"[{write_text(name, value)}]" for value in values)
    return text and name + text


def _header(record: Record, carried_rule: list[str]) -> str:
    """Keeps the file's own RU text, which is more specific, unless the rule has been changed."""
    rule = record.rule.title() if record.rule else ""
    if carried_rule and rule_named(checked_text(carried_rule[0]).strip()) == record.rule:
        rule = carried_rule[0]
    values = {"RU": [rule], "DT": [record.date], "RE": [record.result]}
    for color, letter in LETTERS.items():
        values[f"P{letter}"] = [record.players.get(color, "")]
        values[f"A{letter}"] = [write_move(each, record.size) for each in record.stones_of(color)]
    if record.stones or record.first is Color.WHITE:
        values["PL"] = [LETTERS[record.first]]
    parts = (_property(name, filter(None, each)) for name, each in values.items())
    return f"FF[4]GM[4]CA[UTF-8]SZ[{record.size}]{''.join(parts)}\n"
