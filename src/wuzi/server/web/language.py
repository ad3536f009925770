"""Which language a visitor reads."""

import re

from fastapi.requests import HTTPConnection

from wuzi.i18n import UserError
from wuzi.i18n.catalogues import LANGUAGES, SOURCE_LANGUAGE, translations

_PREFERENCE = re.compile(r"(?:^|,)\s*([a-z]+)[^,;]*(?:;\s*q=([01](?:\.[0-9]+)?))?")


def language_of(connection: HTTPConnection) -> str:
    """The language chosen on the site or, failing that, the one that the browser prefers."""
    if (chosen := connection.cookies.get("lang")) in LANGUAGES:
        return str(chosen)
    preferences = _PREFERENCE.findall(connection.headers.get("accept-language", "").lower())
    preferences.sort(key=lambda preference: -float(preference[1] or 1))
    return next((code for code, _ in preferences if code in LANGUAGES), SOURCE_LANGUAGE)


def explain(connection: HTTPConnection, error: UserError) -> str:
    message = error.translate(translations(language_of(connection)).gettext)
    return message.encode(errors="replace").decode()  # it may quote half a surrogate pair
