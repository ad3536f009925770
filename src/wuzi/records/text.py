"""What the text formats share."""

import re

import charset_normalizer

from wuzi.i18n import N_
from wuzi.records.tree import Record, RecordError
from wuzi.rules import Color, Rule

_RULES = {
    Rule.FREESTYLE: re.compile(r"^0$|free|无禁"),
    Rule.RENJU: re.compile(r"^[24]$|renju|rif|soosyrv|yamaguchi|tara|sakata|连珠|有禁"),
    Rule.STANDARD: re.compile(r"^1$|standard|exact|标准"),
}


def decode(data: bytes) -> str | None:
    """What a file says of its own encoding is often wrong, so the bytes decide."""
    encodings = ["utf_8", "gb18030", "utf_16"]
    # A record looks like noise to the detector, so noise must not rule an encoding out.
    found = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=100).best()
    return None if found is None else str(found)


def rule_named(text: str) -> Rule | None:
    """From free text, or from a protocol number."""
    return next((rule for rule, names in _RULES.items() if names.search(text.lower())), None)


def check_plain(record: Record) -> None:
    if record.stones or record.first is not Color.BLACK:
        raise RecordError(N_("This format cannot hold a set-up position. Use SGF."))
