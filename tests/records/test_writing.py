from io import BytesIO
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from sgfmill import sgf as independent

from tests.positions import boards
from tests.running import wuzi
from wuzi import PASS, Board, Color, Point, Record, RecordError, Rule, read_records, write_records
from wuzi.records.tree import record_of
from wuzi.server.study import documents

WORDS = st.text("ab 五子棋[]\\:;()\n").map(str.strip)


@st.composite
def records(draw):
    size = draw(st.integers(5, 22))
    points = st.builds(Point, st.integers(0, size - 1), st.integers(0, size - 1))
    colors = st.sampled_from(Color)
    record = Record(size, draw(st.sampled_from(Rule)), first=draw(colors), date=draw(WORDS))
    record.stones = draw(st.dictionaries(points, colors, max_size=4))
    record.players = draw(st.dictionaries(colors, WORDS.filter(bool)))
    nodes = [record.root]
    for move in draw(st.lists(points | st.just(PASS), max_size=12, unique=True)):
        nodes.append(draw(st.sampled_from(nodes)).add(move))
        nodes[-1].label = "" if move is PASS else draw(WORDS)
        draw(st.sampled_from(nodes)).comment = draw(WORDS)
    return record


def contents(record):
    nodes = [(node.move, node.comment, node.label, depth) for node, depth, _ in record.root.walk()]
    return vars(record) | {"root": nodes}


@given(st.lists(records(), min_size=1, max_size=3))
def test_sgf_reads_back_whole(written):
    sgf = write_records(written, "sgf")
    assert list(map(contents, read_records(sgf))) == list(map(contents, written))
    as_a_study = documents.to_file("sgf", documents.from_file("", sgf))
    assert list(map(contents, read_records(as_a_study))) == list(map(contents, written))


@pytest.mark.parametrize("to", ["psq", "moves"])
@given(boards().filter(lambda board: board.moves), st.integers(1, 3))
def test_main_lines_read_back(to, board, copies):
    read = read_records(write_records([record_of(board)] * copies, to), size=board.size)
    assert [(each.size, each.main_line()) for each in read] == [(board.size, board.moves)] * copies
    assert to == "moves" or read[0].rule == board.rule


def test_another_program_reads_the_same_points():
    data = write_records(read_records("a15 o1 b3"), "sgf")
    moves = [node.get_move() for node in independent.Sgf_game.from_bytes(data).get_main_sequence()]
    assert moves[1:] == [("b", (14, 0)), ("w", (0, 14)), ("b", (2, 1))]


@pytest.mark.parametrize(
    ("board", "to"), [(Board(black="h8"), "moves"), (Board.from_moves("pass"), "psq")]
)
def test_a_format_refuses_what_it_would_lose(board, to):
    with pytest.raises(RecordError, match="cannot hold"):
        write_records([record_of(board)], to)


def test_diagrams_show_numbered_stones():
    game = read_records("a15 o1 h8")
    drawing = ElementTree.fromstring(write_records(game, "svg"))
    assert len(drawing.findall("{*}circle")) == 3
    assert [text.text for text in drawing.findall("{*}text")][-3:] == ["1", "2", "3"]
    image = Image.open(BytesIO(write_records(game, "png")))
    top_left, bottom_right = (image.getpixel((at, at)) for at in (42, image.width - 42))
    assert max(top_left) < 60 < 230 < min(bottom_right)


def test_convert(tmp_path):
    (tmp_path / "two.sgf").write_text("(;B[hh](;W[ig])(;W[aa]))(;SZ[19];B[aa])")
    assert wuzi("convert", tmp_path / "two.sgf", "--to", "moves").stdout == "h8 i9\na19\n"
    assert "8,8,0\n9,7,0" in wuzi("convert", "-", "--to", "psq", input="H8, I9").stdout
    assert "one game" in wuzi("convert", tmp_path / "two.sgf", "--to", "svg", check=False).stderr
