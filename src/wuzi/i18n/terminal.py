"""Text from files and other programs, made safe to show in a terminal."""

import re

# Every control character except tabs and line ends. A lone CR could overwrite earlier text.
_CONTROLS = re.compile(r"(?!\t|\r?\n)[\x00-\x1f\x7f-\x9f]")


def escape_controls(text: str) -> str:
    """Replace each control character with an escape such as `\\x1b`, which terminals only print."""
    return _CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
