"""The SGF property in which wuzi keeps its own settings, as `name:value` pairs."""

from wuzi.records.tree import Record

PROPERTY = "WZ"
_WHITE_FIRST = "white_first:true"


def own_values(record: Record) -> list[str]:
    return (record.root.properties or {}).get(PROPERTY, [])


def is_white_first(record: Record) -> bool:
    return _WHITE_FIRST in own_values(record)


def mark_white_first(record: Record) -> None:
    if not is_white_first(record):
        values = [*own_values(record), _WHITE_FIRST]
        record.root.properties = (record.root.properties or {}) | {PROPERTY: values}
