import contextlib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.positions import shared, shared_rows, texts
from wuzi import RecordError, read_records
from wuzi.records.tree import MAX_BYTES

SGF = "(;GM[4]SZ[15]RU[Renju]PB[小明]C[第一局，黑方先行]\n;B[hh]\n;W[ig]\n;B[aa])"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,20\n1,1,5\na.zip\nb.zip\n-1\n1,Renju\n"
REC = "Ann\nBob\n7,12,0\n8,11,20\n0,5,5\n"
TYPED = "1. h8 i9\n2. a15\n"
LIB = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
MOVES = ["h8", "i9", "a15"]


def main_lines(source, **options):
    return [texts(record.main_line()) for record in read_records(source, **options)]


def test_the_shared_files_read_as_expected():
    for expected in shared_rows("records/expected.jsonl"):
        path = shared(f"records/{expected['file']}")
        if not expected["games"]:
            with pytest.raises(RecordError):
                read_records(path)
            continue
        records = read_records(path)
        nodes = [node for node, _, _ in records[0].root.walk()]
        found = {
            "games": len(records),
            "size": records[0].size,
            "first_game_moves": " ".join(texts(records[0].main_line())),
            "main_line_lengths": [len(record.main_line()) for record in records],
            "nodes": len(nodes) - 1,
            "leaves": sum(not node.children for node in nodes),
            "comments": sum(bool(node.comment) for node in nodes),
        }
        assert expected | {key: found[key] for key in found.keys() & expected} == expected
        assert main_lines(path.read_bytes()) == main_lines(path), "the name is only a help"


@pytest.mark.parametrize("clean", [SGF, PSQ, REC, TYPED], ids=["sgf", "psq", "rec", "typed"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"五子棋对局记录\n{text}".encode("gb18030"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"Club night (round 2)\n\n{text}\n\n".encode(),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(clean, save):
    assert main_lines(save(clean), name="game.rec" if clean == REC else "") == [MOVES]


@pytest.mark.parametrize("separator", [";", "\t", ", "])
def test_a_spreadsheets_separators_change_nothing(separator):
    [record] = read_records(PSQ.replace(",", separator))
    assert (texts(record.main_line()), record.rule) == (MOVES, "renju")


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_chinese_is_legible(encoding):
    [record] = read_records(SGF.encode(encoding))
    assert (record.players, record.root.comment) == ({"black": "小明"}, "第一局，黑方先行")
    comment = "花月\x08黑方必胜".encode(encoding).ljust(20, b"!") + b"\0\0"
    [library] = read_records(LIB + b"\x78\x48" + comment)
    assert library.root.children[0].comment.startswith("花月\n黑方必胜")


def test_renlibs_board_text_and_old_comments():
    [record] = read_records(LIB + b"\x78\x20ol\xe4\x00" + b"\x69\x41\x00\x01A1\x00\x00")
    first = record.root.children[0]
    assert (first.comment, first.children[0].label) == ("old", "A1")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("ｈ８，ｉ９　ａ１５", [MOVES]),
        ("Moves: h8i9a15", [MOVES]),
        ("h8 i9 a15\nb2 b3\n1-0", [[*MOVES, "b2", "b3"]]),
        ("h8 i9 a15\nh8 g7", [MOVES, ["h8", "g7"]]),
    ],
)
def test_typed_moves(text, games):
    assert main_lines(text) == games


def test_typed_moves_get_a_board_that_holds_them():
    assert [read_records(text)[0].size for text in ("o15", "p1", "t20")] == [15, 19, 20]
    assert read_records("a1", size=9)[0].size == 9


def test_pos_is_binary_or_typed():
    assert main_lines(b"\x03\x70\x62\x00") == main_lines(b"h8i9a15\n", name="x.pos") == [MOVES]


def test_set_up_stones_and_passes():
    [record] = read_records("(;AB[aa:ba]AW[oo];W[hh];B[];W[tt];W[ii])")
    stones = {str(point): color for point, color in record.stones.items()}
    assert stones == {"a15": "black", "b15": "black", "o1": "white"}
    assert texts(record.main_line()) == ["h8", "pass", "pass", "pass", "i7"]


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"", "", "no moves"),
        (b"hello", "x.sgf", "not an SGF file"),
        (b"(;SZ[15]\n;B[hh]\n;W[i", "", "Line 3: The SGF is broken or cut short"),
        (b"(;SZ[15];B[hh])\n(;B[hh]", "", "Line 2"),
        (b"(;B[hh]))\n;W[ii])", "", "Line 2"),
        (b"(;SZ[15]\n;B[zz])", "", r"Line 2: \[zz\] is not a point"),
        (b"(;SZ[40])", "", "from 5 to 22"),
        (b"(;SZ[15:19])", "", "must be square"),
        (b"(;B[hh];AW[aa])", "", "set up after move 1"),
        (b"Piskvorky 15x15\n8,8,0\n16,1,0", "", "Line 3: 16,1 is off the board"),
        (b"Piskvorky 15x15\n8,8,0\n9,x\n1,1,0", "", "Line 3: “9,x” is not a move"),
        (b"h8 i9\nj10 oops", "", "Line 2: “oops” is not a point"),
        (b"h8 i9 oops\nj10", "", "Line 1"),
        (b"h8 z9", "", "z9 is off the board"),
        (LIB + b"\x78\xc0", "", "Byte 22: The file is cut short"),
        (LIB + b"\x78\x00\x10\x40", "", "off the board"),
        (b"\x05\x70\x00", "x.pos", "count of moves"),
        (b"\x89PNG\r\n\x1a\n\xff\xff\xff", "", "neither a record"),
        (b"(;B[hh]" * 100_000, "", "longer than 1000 moves"),
        (b"(;" + b"(" * 100_000, "", "longer than 1000 moves"),
        (b"h8 " * 100_000, "", "longer than 1000 moves"),
        (b"(;B[hh])" * 20_001, "", "more than 20000 games"),
        (b" " * (MAX_BYTES + 1), "", "larger than 20 MB"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_broken_file_is_refused_with_the_place_and_the_cause(data, name, message):
    with pytest.raises(RecordError, match=message):
        read_records(data, name=name)


SEEDS = [text.encode() for text in (SGF, PSQ, REC, TYPED)]
SEEDS += [LIB + b"\x00\x00\x78\x88hi\0\0\x69\x41\x00\x01A\x00\x77\x40", b"\x03\x70\x62\x00"]


@st.composite
def damaged_files(draw):
    data = bytearray(draw(st.sampled_from(SEEDS)))
    pieces = st.binary(max_size=3) | st.sampled_from([*SEEDS, b"(", b")", b"[", b"]", b"\\", b":"])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data[start : start + draw(st.integers(0, 6))] = draw(pieces)
    return bytes(data)


@settings(max_examples=1000)
@given(damaged_files(), st.sampled_from(["", "x.sgf", "x.psq", "x.rec", "x.lib", "x.pos"]))
@example(b"\x00", "x.pos")
def test_a_damaged_file_gives_games_or_a_clear_refusal(data, name):
    with contextlib.suppress(RecordError):
        for record in read_records(data, name=name):
            moves = [node.move for node, depth, _ in record.root.walk() if depth]
            points = [move for move in moves if str(move) != "pass"] + list(record.stones)
            assert all(0 <= min(point) <= max(point) < record.size for point in points)
