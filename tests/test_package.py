import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src" / "wuzi"


def loaded_by(statement):
    code = f"{statement}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_the_light_parts_stay_light():
    plain_play = "import wuzi, wuzi.cli; wuzi.Engine().best_move(wuzi.Board.from_moves('h8'), 4)"
    assert not loaded_by(plain_play) & {"numba", "numpy", "fastapi", "sqlalchemy"}
    assert "numba" not in loaded_by("import wuzi.server.app")


def test_every_message_has_chinese_with_the_same_placeholders():
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    found = extract_from_dir(SOURCE, methods, {"**.html": {"silent": "false"}})
    used = {(context, message) for _, _, message, _, context in found}
    with (SOURCE / "i18n" / "zh.po").open("rb") as file:
        catalogue = [message for message in read_po(file) if message.id]
    assert used == {(message.context, message.id) for message in catalogue}
    for message in catalogue:
        english, chinese = (
            set(re.findall(r"\{\w+\}", str(text))) for text in (message.id, message.string)
        )
        assert message.string, message.id
        assert english == chinese, message.id


@pytest.mark.parametrize("page", ["docs/python.md"])
def test_the_examples_in_the_docs_run(page):
    text = (ROOT / page).read_text("utf-8").replace("```", "\n")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert results.attempted
    assert not results.failed
