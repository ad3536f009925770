"""Reading a record in whichever format it comes, and writing one in the format asked for."""

import contextlib
import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path, PurePath

from wuzi.i18n import N_
from wuzi.records import diagram, piskvork, pos, renlib, sgf, typed
from wuzi.records.encoding import decode
from wuzi.records.text import with_plain_line_ends
from wuzi.records.tree import MAX_BYTES, Record, RecordError, too_large
from wuzi.rules.board import check_size


class Format(StrEnum):
    MOVES = "moves"
    SGF = "sgf"
    PSQ = "psq"
    SVG = "svg"
    PNG = "png"


_TEXT_WRITERS: dict[Format, Callable[[Record], str]] = {
    Format.MOVES: typed.write_typed,
    Format.SGF: sgf.write_sgf,
    Format.PSQ: piskvork.write_psq,
    Format.SVG: diagram.write_svg,
}
# Formats that we refuse by name, because the reader of typed moves would misread them.
_FOREIGN_FORMATS = {
    "PlayOK": re.compile(r'\[GameType "6[0-9],'),
    "RIF XML": re.compile(r"<(?:database|games)[\s>]"),
    "C5": re.compile(r"\{\s*+\[C5\]"),
    "Yixin": re.compile(r"\A\s*+(?:[0-9]{1,3}[ \t]*+\n){3}[0-9]{1,2} [0-9]{1,2}\s"),
}
_BINARY = re.compile(r"[\0-\x08\x0e-\x1a]")


def read_records(
    source: bytes | str | Path, *, name: str = "", size: int | None = None
) -> list[Record]:
    """The games in a file, its bytes, or a text. Raises `RecordError` with the place and cause.

    The format is detected from the content, with the file's `name` as a hint. `size` is for typed
    moves and `.rec` files, which may not state their board size.
    """
    if size is not None:
        check_size(size)
    if isinstance(source, Path):
        with source.open("rb") as file:
            return read_records(file.read(MAX_BYTES + 1), name=name or source.name, size=size)
    if len(source) > MAX_BYTES:
        raise too_large()
    suffix = PurePath(name).suffix.lower()
    if isinstance(source, str):
        return _read_text(source.removeprefix("\ufeff"), suffix, size)
    if source.startswith(renlib.SIGNATURE) or (suffix == ".lib" and source.startswith(b"\x78")):
        return renlib.read_lib(source)
    text = decode(source)
    if suffix in (".pos", "") and _is_binary_pos(source, text, named=bool(suffix)):
        return pos.read_pos(source)
    return _read_text(text, suffix, size)


def _is_binary_pos(data: bytes, text: str, *, named: bool) -> bool:
    """A `.pos` file may hold typed moves, and a text may pass the length check by chance."""
    if not pos.has_pos_length(data):
        return named and bool(_BINARY.search(text))
    if _BINARY.search(text):
        return True
    repeats = len(set(data[1:])) < data[0]  # a text repeats letters, but a game repeats no point
    if repeats or data.isascii():
        with contextlib.suppress(RecordError):
            return not _read_text(text, "", None)
    return named or not repeats


def _read_text(text: str, suffix: str, size: int | None) -> list[Record]:
    text = text.rstrip("\0\x1a")  # padding, or DOS's end of file
    # Binary data, such as an archive's, may look like the start of a record by chance.
    head, *binary = _BINARY.split(text, maxsplit=1)
    if sgf.GAME_START.search(head):
        return sgf.read_sgf(text)
    text = with_plain_line_ends(text)
    if piskvork.PSQ_HEADER.search(with_plain_line_ends(head)):
        return piskvork.read_psq(text)
    if binary:
        raise RecordError(N_("This file is neither a record that wuzi knows, nor readable text."))
    for name, mark in _FOREIGN_FORMATS.items():
        if mark.search(text):
            raise RecordError(N_("wuzi does not read the {name} format."), name=name)
    if suffix == ".psq":
        return piskvork.read_psq(text)
    if suffix == ".sgf":
        return sgf.read_sgf(text)
    if suffix == ".rec" or piskvork.looks_like_rec(text):
        return piskvork.read_rec(text, size)
    return typed.read_typed(text, size)


def write_records(records: Iterable[Record], to: Format | str) -> bytes:
    """Only SGF keeps variations and comments. A diagram shows one game."""
    to, records = Format(to), list(records)
    if to in (Format.SVG, Format.PNG) and len(records) != 1:
        raise RecordError(N_("A diagram can show only one game, not {count}."), count=len(records))
    if to is Format.PNG:
        return diagram.write_png(records[0])
    return "".join(map(_TEXT_WRITERS[to], records)).encode(errors="replace")


def numbered_game(records: list[Record], number: int) -> Record:
    if number > len(records):
        raise RecordError(N_("The file's last game is number {count}."), count=len(records))
    return records[number - 1]
