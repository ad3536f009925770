import pytest

from tests.positions import shared, texts
from tests.records.test_reading import LIB
from wuzi import read_records


def game(name, encoding, declared="", before=""):
    text = f"(;GM[4]{declared and f'CA[{declared}]'}SZ[15]{before}PB[{name}];B[hh];W[ig])"
    [record] = read_records(text.encode(encoding))
    return record


def library(*comments):
    """One line of play along the top row, with a comment on each move."""
    nodes = (
        bytes([column, 8]) + comment + b"\0" * (2 - len(comment) % 2)
        for column, comment in enumerate(comments, 1)
    )
    [record] = read_records(LIB + b"".join(nodes))
    return [node.comment for node, depth, _ in record.root.walk() if depth]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.parametrize(
    "name", ["小明", "张三", "李四", "王伟", "黑胜", "好棋", "第一局，黑方先行"]
)
def test_one_short_chinese_text_is_legible(name, encoding):
    assert game(name, encoding).players["black"] == name


@pytest.mark.parametrize("declares", [False, True])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoé", "iso-8859-1"),
        ("René Müller", "iso-8859-1"),
        ("Štěpán Dvořák", "windows-1250"),
        ("Иван Петров", "windows-1251"),
        ("這一手也是好棋", "big5"),
        ("山田太郎の発表", "shift_jis"),
        ("흑이 이겼습니다", "euc-kr"),
    ],
)
def test_other_code_pages_are_legible(name, encoding, declares):
    record = game(name, encoding, encoding if declares else "")
    assert record.players["black"] == name
    assert texts(record.main_line()) == ["h8", "i9"]


@pytest.mark.parametrize(
    ("encoding", "declared"), [("gbk", "UTF-8"), ("gbk", "ISO-8859-1"), ("utf-8", "gb2312")]
)
def test_a_false_declaration_is_overruled(encoding, declared):
    assert game("中国棋院", encoding, declared).players["black"] == "中国棋院"


def test_a_declaration_decides_a_name_too_short_to_tell():
    assert game("黑勝", "big5", "Big5").players["black"] == "黑勝"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "big5"])
def test_the_only_name_may_come_late_in_a_large_file(encoding):
    record = game("林小華", encoding, before=f"GC[{'plain words ' * 1000}]" * 50)
    assert record.players["black"] == "林小華"


def test_a_text_of_only_two_chinese_words_is_read():
    text = " ".join(f"黑a{row} 白c{row + 1}" for row in range(1, 14, 2))
    assert len(read_records(text.encode("gbk"))[0].main_line()) == 14


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_librarys_comment_has_a_title(encoding):
    assert library("花月\x08黑方必胜".encode(encoding)) == ["花月\n黑方必胜"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_broken_comment_garbles_no_other(encoding):
    whole = ["黑棋下在天元", "白棋防守要点"]
    cut = "这是斜指开局的变化".encode(encoding)[:-1]
    comments = library(*(each.encode(encoding) for each in whole), cut, b"\xe4 \xc4 ")
    assert comments == [*whole, "这是斜指开局的变\ufffd", ""]


def test_a_real_library_with_a_broken_comment():
    [record] = read_records(shared("collections/all-renju-openings.lib"))
    assert any("欢迎使用" in node.comment for node, _, _ in record.root.walk())
