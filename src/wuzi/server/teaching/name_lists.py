"""Reading pupils' names from pasted text, or from a spreadsheet's CSV."""

import csv
import io
import re

from wuzi.i18n import N_, UserError
from wuzi.records.encoding import decode
from wuzi.records.limits import at_line
from wuzi.server.accounts.names import clean_label, name_key, one_line

MAX_PUPILS = 100
_SEPARATORS = "\t;,，；、"
_WHOLE_NAME = re.compile(
    r"(full|pupils?|students?|child)?names?|pupils?|students?|(学生|学员)?(姓名|名字)|学生"
)
_NAME_PARTS = [
    re.compile(rf"(legal|preferred|pupil|student)?({part})")
    for part in ("(first|given|fore)names?|名", "(last|family|sur)names?|姓")
]
# Two words may be one name, with a space after a surname of two characters.
_SPACED_NAMES = re.compile(r"[\u3400-\u9fff]{2,4}( [\u3400-\u9fff]{2,4}){2,}")
_NUMBERING = re.compile(r"^\d+\s*[.)、．]\s*|^\d+\s+")
_TITLE = re.compile(r"名单|名册|年级|(..|[\d一二三四五六七八九十])班$|\bclass\b")
# These are surnames too, as in "Anna List", so they need a second sign of a title.
_KIND_OF_LIST = re.compile(r"\b(list|register|roster)\b")
_OWNER_OF_LIST = re.compile(r"^\w+\W*$|\d|['’]s\b|\b(club|group|name|pupil|student|team)s?\b")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def names_in_file(data: bytes) -> list[str]:
    if data.startswith(_WORKBOOKS):
        raise UserError(N_("This is a workbook. Save it as CSV, or copy its names and paste them."))
    return names_in(decode(data))


def names_in(text: str) -> list[str]:
    """A heading says which columns hold the names. Without one, a line may hold only one name."""
    rows = _rows_in(text)
    if heading := _find_heading(rows):
        start, columns = heading
        found = [(line, _joined(cells, columns)) for line, cells in rows[start + 1 :]]
    elif len(rows) == 1:  # as in "Ann, Ben, Cleo"
        [(line, cells)] = rows
        found = [(line, name) for cell in cells if _has_letter(cell) for name in _split(cell)]
    else:
        found = _one_name_a_line(rows)
    if sum(bool(name) for _, name in found) > MAX_PUPILS:
        raise too_many_pupils()
    return [_cleaned(line, name) for line, name in found if name]


def too_many_pupils() -> UserError:
    return UserError(N_("A class has at most {limit} pupils."), limit=MAX_PUPILS)


def _rows_in(text: str) -> list[Row]:
    text = re.sub(r"\A\ufeff?(sep=.)?", "", text.replace("\0", ""))
    lines = text.splitlines()
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [*map(one_line, cells)]) for cells in reader]
    except csv.Error:
        raise UserError(N_("This is not a list of names.")) from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _find_heading(rows: list[Row]) -> tuple[int, list[int]] | None:
    """A title above the heading may read "Pupils" too, so of two in a row the lower one counts."""
    found = None
    for index, (_, cells) in enumerate(rows):
        keys = [re.sub(r"'s\b|[\W_]", "", name_key(cell)) for cell in cells]
        whole = [column for column, key in enumerate(keys) if _WHOLE_NAME.fullmatch(key)]
        parts = sorted(column for part in _NAME_PARTS for column in _columns_of(part, keys)[:1])
        if whole or parts:
            # "Name" beside "Surname" is the first name.
            found = index, parts if len(parts) > 1 else sorted(parts + whole[:1])
        elif found:
            break
    return found


def _columns_of(part: re.Pattern[str], keys: list[str]) -> list[int]:
    """A school's register may have a legal name and a preferred one, which then comes first."""
    columns = [column for column, key in enumerate(keys) if part.fullmatch(key)]
    return sorted(columns, key=lambda column: not keys[column].startswith("preferred"))


def _joined(cells: list[str], columns: list[int]) -> str:
    parts = [cells[column] for column in columns if column < len(cells) and cells[column]]
    is_chinese = all(re.fullmatch(r"[\u3400-\u9fff]+", part) for part in parts)
    return ("" if is_chinese else " ").join(parts)


def _split(cell: str) -> list[str]:
    return cell.split() if _SPACED_NAMES.fullmatch(cell) else [cell]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _one_name_a_line(rows: list[Row]) -> list[tuple[int, str]]:
    for line, cells in rows:
        if sum(map(_has_letter, cells)) > 1:
            cause = N_(
                "It is unclear which column has the names. "
                "Write “Name” above that column, or put one name on each line."
            )
            raise at_line(line, UserError(cause))
    found = [(line, cell) for line, cells in rows for cell in cells if _has_letter(cell)]
    return found[1:] if found and _is_title(found[0][1]) else found


def _is_title(line: str) -> bool:
    line = _NUMBERING.sub("", line).lower()
    return bool(_TITLE.search(line) or (_KIND_OF_LIST.search(line) and _OWNER_OF_LIST.search(line)))


def _cleaned(line: int, name: str) -> str:
    """Without separators, so that the names can be shown one to a line, and read again."""
    try:
        return clean_label(re.sub(f'[{_SEPARATORS}"]', " ", _NUMBERING.sub("", name)))
    except UserError as error:
        raise at_line(line, error) from None
