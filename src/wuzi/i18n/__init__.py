"""Translatable text. Code writes each message in English, and it is translated when shown."""

from collections.abc import Callable


def N_(message: str) -> str:  # noqa: N802 - the name that Babel extracts
    """Mark a message for the catalogues without translating it yet."""
    return message


class UserError(ValueError):
    """Bad input, with a message that can be shown in any language. `str()` gives English."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self._message = message
        self._values = values

    def __str__(self) -> str:
        return self.translate(N_)

    def translate(self, gettext: Callable[[str], str]) -> str:
        values = {
            name: value.translate(gettext) if isinstance(value, UserError) else value
            for name, value in self._values.items()
        }
        return gettext(self._message).format(**values)
