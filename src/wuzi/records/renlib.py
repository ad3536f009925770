"""RenLib's `.lib`: a tree on 15 x 15 in preorder. Each node is two bytes, then its texts."""

import re

from wuzi.i18n import N_, UserError
from wuzi.records.encoding import shared_encoding
from wuzi.records.tree import Budget, Node, Record, RecordError, at_byte, checked_text
from wuzi.rules import PASS, Move, Point, Rule

SIGNATURE = b"\xffRenLib\xff"
_HEADER_BYTES = 20
_SIZE = 15
_MOVES: dict[int, Move] = {0: PASS} | {
    16 * row + x + 1: Point(x, _SIZE - 1 - row) for x in range(_SIZE) for row in range(_SIZE)
}

_HAS_SIBLING, _IS_LEAF, _OLD_COMMENT, _COMMENT, _NOT_A_MOVE, _EXTENDED = 0x80, 0x40, 0x20, 8, 2, 1
_BOARD_TEXT = 1
_TITLE_END = b"\x08"
_HIGH_BIT = re.compile(rb"[\x80-\xff]")
_WITHOUT_HIGH_BIT = bytes(range(0x80)) * 2


def read_lib(data: bytes) -> list[Record]:
    reader = _Reader(data, _HEADER_BYTES if data.startswith(SIGNATURE) else 0)
    try:
        return [reader.read()]
    except UserError as cause:
        raise at_byte(reader.place, cause) from None


class _Reader:
    def __init__(self, data: bytes, start: int) -> None:
        self.place = start
        self._data = data
        self._texts: list[tuple[Node, bool, bytes, int]] = []

    def read(self) -> Record:
        record, budget, start = Record(_SIZE, Rule.RENJU), Budget(), self.place
        pending = [(record.root, 0)]
        while pending:
            parent, plies = pending.pop()
            first = self.place == start
            position, flags = self._take_pair()
            if flags & _HAS_SIBLING:
                pending.append((parent, plies))
            node = parent
            if not (flags & _NOT_A_MOVE or (first and not position)):
                if position not in _MOVES:
                    raise RecordError(N_("{point} is off the board."), point=f"0x{position:02x}")
                node, plies = parent.add(_MOVES[position]), plies + 1
            budget.count_node(plies)
            if flags & (_EXTENDED | _COMMENT | _OLD_COMMENT):
                self._take_texts(node, flags)
            # Some programs do not mark the file's last node as a leaf.
            if not flags & _IS_LEAF and self.place + 1 < len(self._data):
                pending.append((node, plies))
        self._decode_texts()
        return record

    def _take_pair(self) -> bytes:
        pair = self._data[self.place : self.place + 2]
        if len(pair) < 2:
            raise RecordError(N_("The file is cut short."))
        self.place += 2
        return pair

    def _take_texts(self, node: Node, flags: int) -> None:
        place = self.place
        has_label = flags & _EXTENDED and self._take_pair()[1] & _BOARD_TEXT
        if flags & _COMMENT:
            self._texts.append((node, False, self._take_text(), place))
        elif flags & _OLD_COMMENT:
            self._texts.append((node, False, self._take_old_text(), place))
        if has_label:
            self._texts.append((node, True, self._take_text(), place))

    def _take_text(self) -> bytes:
        """A text ends in a zero byte, and is padded to an even length."""
        start, end = self.place, self._data.find(0, self.place)
        if end < 0:
            raise RecordError(N_("The file is cut short."))
        self.place += (end - start + 2) & ~1
        return self._data[start:end]

    def _take_old_text(self) -> bytes:
        """An old-style text ends with the first pair of bytes in which a high bit is set."""
        start = self.place
        if not (last := _HIGH_BIT.search(self._data, start)):
            raise RecordError(N_("The file is cut short."))
        self.place += (last.start() - start) & ~1
        self._take_pair()
        return self._data[start : self.place].translate(_WITHOUT_HIGH_BIT).strip(b"\0\x7f")

    def _decode_texts(self) -> None:
        """Decode all texts together, since one comment is too short to reveal the encoding."""
        encoding = shared_encoding(raw for _, _, raw, _ in self._texts)
        for node, is_label, raw, place in self._texts:
            self.place = place
            text = raw.replace(_TITLE_END, b"\n").decode(encoding, "replace")
            text = text.replace("\0", "").replace("\r\n", "\n").strip()
            if not text.strip("\ufffd \n"):  # nothing of it is legible
                continue
            if is_label:
                node.label = checked_text(text)
            else:
                node.annotate(text)
