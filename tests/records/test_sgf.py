import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf as independent

from tests.positions import boards, shared, shared_rows, texts
from wuzi import Board, Color
from wuzi.i18n import UserError
from wuzi.records.sgf import MAX_BYTES, read_sgf, write_sgf
from wuzi.records.tree import record_of

CLEAN = "(;GM[4]SZ[15]RU[Renju]PB[小明]C[第一局，黑方先行]\n;B[hh]\n;W[ig]\n;B[aa])"


def test_the_shared_files_read_as_expected():
    for row in shared_rows("records/expected.jsonl"):
        data = shared(f"records/{row['file']}").read_bytes()
        if row["file"].endswith(".sgf") and row["games"]:
            records = read_sgf(data)
            assert [len(record.main_line()) for record in records] == row["main_line_lengths"]
            assert texts(records[0].main_line()) == row["first_game_moves"].split()
        elif row["file"].endswith(".sgf"):
            with pytest.raises(UserError, match="not an SGF file"):
                read_sgf(data)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("gb18030"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        f"Club night (round 2)\n\n{CLEAN}\n\n".encode(),
        CLEAN.replace("[hh]", "[HH]").replace("Renju", "RENJU").encode(),
        CLEAN.replace("\n;", "").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    [record] = read_sgf(data)
    assert texts(record.main_line()) == ["h8", "i9", "a15"]
    assert (record.rule, record.players) == ("renju", {"black": "小明"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not an SGF file"),
        (b"(;SZ[15]\n;B[hh]\n;W[i", "cut short, near line 3"),
        (b"(;SZ[15];B[hh])\n(;B[hh]", "near line 2"),
        (b"(;SZ[15];B[zz])", r"\[zz\] is not a point"),
        (b"(;SZ[40])", "from 5 to 22"),
        (b"(;SZ[15:19])", "must be square"),
        (b"(;b[hh])", "capitals"),
        (b"(;B[hh];AW[aa])", "set up after move 1"),
        (b" " * (MAX_BYTES + 1), "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_refused_with_the_cause(data, message):
    with pytest.raises(UserError, match=message):
        read_sgf(data)


def test_set_up_stones_and_passes():
    [record] = read_sgf(b"(;AB[aa:ba]AW[oo];W[hh];B[];W[tt];W[ii])")
    assert {str(point): color for point, color in record.stones.items()} == {
        "a15": "black",
        "b15": "black",
        "o1": "white",
    }
    assert (record.first, texts(record.main_line())) == (
        "white",
        ["h8", "pass", "pass", "pass", "i7"],
    )


def test_deep_nesting_needs_no_recursion():
    [record] = read_sgf(b"(;B[hh]" * 20_000 + b")" * 20_000)
    assert len(record.main_line()) == 39_999


@given(boards(), st.text("ab 五子棋[]\\:;()", min_size=1).map(str.strip).filter(bool))
def test_what_is_written_reads_back(board, name):
    written = record_of(board)
    written.players = {Color.BLACK: name}
    [read] = read_sgf(write_sgf(written))
    assert (read.size, read.rule, read.main_line()) == (board.size, board.rule, board.moves)
    assert read.players == written.players


def test_another_program_reads_the_same_points():
    data = write_sgf(record_of(Board.from_moves("a15 o1 b3")))
    moves = [node.get_move() for node in independent.Sgf_game.from_bytes(data).get_main_sequence()]
    assert moves[1:] == [("b", (14, 0)), ("w", (0, 14)), ("b", (2, 1))]


PIECES = [
    "(",
    ")",
    ";",
    "B",
    "W",
    "AB",
    "SZ",
    "PL",
    "C",
    "[",
    "]",
    "[hh]",
    "[aa:cc]",
    "[9]",
    "\\",
    "五",
]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES)).map(lambda pieces: f"(;{''.join(pieces)})".encode())
    | st.binary()
)
def test_any_bytes_give_games_or_a_clear_refusal(data):
    with contextlib.suppress(UserError):
        assert all(5 <= record.size <= 22 for record in read_sgf(data))
