"""Text from files and other programs, made safe to show in a terminal."""

import re

# Every control character but tabs and line ends. A lone CR could hide what came before it.
_CONTROLS = re.compile(r"(?!\t|\r?\n)[\x00-\x1f\x7f-\x9f]")


def escape_controls(text: str) -> str:
    """Write each control character as an escape such as `\\x1b`, so that it cannot act."""
    return _CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
