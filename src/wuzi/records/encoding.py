"""Decoding a record's bytes. We give chardet a sample of the text, and weigh its guesses."""

import re
from collections import Counter
from collections.abc import Iterable
from heapq import nlargest
from itertools import islice

import chardet

# Each code page, its prior weight, and a pattern for its names in SGF's CA. A short text is often
# valid in several. Simplified Chinese then wins, since most records that are not UTF-8 use it.
_CODE_PAGES = {
    "gb18030": (4, rb"gb|936"),
    "big5hkscs": (1, rb"big|950"),
    "cp932": (1, rb"jis|932"),
    "cp949": (1, rb"kr|ks|949"),
    "cp1251": (0.3, rb"1251"),
    "cp1252": (1, rb"8859.15?$|latin.?1|1252"),
    "cp1250": (0.3, rb"1250"),
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_UNICODE_WEIGHT = 2
_DECLARED = re.compile(rb"CA\[([\w -]{1,20})\]")
_DECLARED_WEIGHT = 30  # CA is often wrong, so it is only a weight, not the final word

# A word with a byte beyond ASCII. The second byte of a character may look like ASCII...
_WORD = re.compile(
    rb"(?:(?<![A-Za-z])[A-Za-z]++)?(?:[\x80-\xff][\x30-\xff]?+(?:[A-Za-z]{2,}+)?+)++"
)
# ...but a bracket that ends an SGF value is never one.
_VALUE_END = re.compile(rb"\](?<=[\x80-\xff]\])(?=[\s();]*+(?:[A-Z]{1,2}\[|\Z))")
_WIDE = re.compile(rb"\xff\xfe|\xfe\xff|.?\0", re.DOTALL)
_MAX_WORDS = 5_000
_MAX_VOTERS = 50


def decode(data: bytes) -> str:
    """A damaged character becomes U+FFFD."""
    return data.decode(_encoding_of(data), "replace")


def shared_encoding(texts: Iterable[bytes]) -> str:
    """One encoding for a file's texts. The longest ones vote, so one damaged text is outvoted."""
    votes: Counter[str] = Counter()
    for text in nlargest(_MAX_VOTERS, (text for text in texts if not text.isascii()), key=len):
        votes[_encoding_of(text)] += 1
    return max(votes, key=lambda name: (votes[name], _weight(name, b"")), default="utf-8")


def _sample(data: bytes) -> bytes:
    """Only the non-ASCII words, because the many ASCII moves would mislead chardet."""
    if _WIDE.match(data):  # UTF-16 cannot be cut into words byte by byte
        return data
    if data.isascii():
        return b""
    words = islice(_WORD.finditer(_VALUE_END.sub(b" ", data)), _MAX_WORDS)
    return b" ".join(dict.fromkeys(word[0] for word in words)) + b" "


def _encoding_of(data: bytes) -> str:
    declared = found[1].lower() if (found := _DECLARED.search(data)) else b""
    guesses = chardet.detect_all(
        _sample(data),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[*_UNICODE, *_CODE_PAGES],
    )
    best = max(guesses, key=lambda each: each["confidence"] * _weight(each["encoding"], declared))
    return best["encoding"] or "utf-8"


def _weight(encoding: str | None, declared: bytes) -> float:
    if encoding not in _CODE_PAGES:
        return _UNICODE_WEIGHT
    weight, names = _CODE_PAGES[encoding]
    return _DECLARED_WEIGHT if re.search(names, declared) else weight
