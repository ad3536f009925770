"""The languages of the site. Catalogues are compiled as they load, so nothing needs building."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# Maps the language code in the cookie to the tag for HTML `lang` attributes.
LANGUAGES = {"en": "en", "zh": "zh-Hans"}
SOURCE_LANGUAGE = "en"


@cache
def translations(language: str) -> NullTranslations:
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    compiled = BytesIO()
    with Path(__file__).with_name(f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
