import pytest

from tests.positions import texts
from wuzi import RecordError, read_records

GAME = "h8 i9 j10 g9"


def games(text, **options):
    return [" ".join(texts(record.main_line())) for record in read_records(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "ｈ８，ｉ９　ｊ１０、ｇ９",
        "Moves: h8i9j10g9",
        "Moves h8-i9-j10-g9",
        "h8 -- i9 -- j10 -- g9",
        "h8! i9?! j10 g9??",
        "①h8②i9③j10④g9",
        "#1 h8 #2 i9 #3 j10 #4 g9",
        "1) h8 2) i9\n3) j10 4) g9",
        "1. h8\n1... i9\n2. j10\n2... g9",
        "1. h8    3. j10\n2. i9    4. g9",
        "4. g9\n3. j10\n2. i9\n1. h8",
        "Move 1: h8\nMove 2: i9\nMove 3: j10\nMove 4: g9",
        "Round 1: h8 i9\nRound 2: j10 g9",
        "No,Black,White\n1,h8,i9\n2,j10,g9",
        "seat;point\n1;h8\n2;i9\n1;j10\n2;g9",
        "h8 0:05 i9 1.5s j10 300ms g9 12",
        "h8 i9 j10 swap g9",
        '["h8", "i9", "j10", "g9"]',
        "Club night\n(h8)(i9)(j10)(g9)",
        "Ann,Bob,2024-05-14T10:30,h8 i9 j10 g9,1-0",
        "Ann: h8\nBob: i9\nAnn: j10\nBob: g9",
        "Ann\nBob\n1 0\nh8 i9\nj10 g9",
        "花月h8i9j10g9",
        "h8 i9 j10 g9\n\x1a",
    ],
)
def test_layouts(text):
    assert games(text) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        "1. h8 (centre)\n2. i9\n3. j10\n4. g9",
        "h8 i9 (or j9 (or k9)) j10 [a1 loses] g9 {good}",
        "h8 i9 j10 (j9) g9",
        "h8（天元）i9【斜指】j10 g9",
        "h8 i9 {this runs over\ntwo lines, a1} j10 g9",
        "# a1 b2\nh8 i9 #o3\nj10 g9 // c3",
        "h8 - the centre\ni9\nj10: far\ng9",
        "1. h8 centre\n2. i9 indirect opening\n3. j10\n4. g9",
        "h8 天元开局\ni9 好棋\nj10\ng9",
        "h8 i9\nNow Black attacks.\nj10 g9",
        "h8 i9 j10 g9\nNote: a1 b2 would lose",
        "h8 i9 j10 g9\nI think j10 was too far",
        "h8 i9 j10 g9\nhttps://example.org/g/a1",
    ],
)
def test_remarks_are_not_moves(text):
    assert games(text) == [GAME]


@pytest.mark.parametrize(
    "title",
    [
        "Opening D4",
        "Opening: I1",
        "D4 花月",
        "D4 - Kagetsu",
        "(D4)",
        "A1组 第3轮",
        "U18 final, table B2\nAnn vs Bob",
        "Gomoku v2 15x15",
        "2024-05-14T10:30",
        "Opening: h8 i9 j10",
        "Black: Ann\nWhite: Bob\nResult: 1-0",
        "Black:\nWhite:",
        '[Event "A1"]\n[Black "Li"]',
        "1. Runde",
        "黑方：白杨\n白方：小明",
        "Enter your password",
    ],
)
def test_a_title_is_not_a_move(title):
    assert games(f"{title}\n{GAME}") == [GAME]


@pytest.mark.parametrize("title", ["Opening D4", "Q1 league", "U18 final", "Game A1:"])
def test_a_title_above_a_game_off_the_centre(title):
    assert games(f"{title}\na3 b4") == ["a3 b4"]


@pytest.mark.parametrize(
    "result",
    ["1-0", "½-½", "1/2-1/2", "W+R", "W+Resign", "resigns", "White wins on time", "白胜", "draw"],
)
@pytest.mark.parametrize("gap", [" ", "\n", "\nResult: "])
def test_a_result_is_not_a_move(result, gap):
    assert games(GAME + gap + result) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        "黑1 H8 白2 I9 黑3 J10 白4 G9",
        "第1手 黑方：H8\n第2手 白方：I9\n第3手 黑方：J10\n第4手 白方：G9",
        "黑(H8) 白(I9) 黑(J10) 白(G9)",
        "1. Black h8, White i9\n2. Black j10, White g9",
        "Black plays h8\nWhite plays i9\nBlack plays j10\nWhite plays g9",
        "B h8 W i9 B j10 W g9",
        "B1 h8 W2 i9 B3 j10 W4 g9",
        "●h8 ○i9 ●j10 ○g9",
        "h8,black\ni9,white\nj10,black\ng9,white",
        "Black: h8 j10\nWhite: i9 g9",
        "White (Bob): i9 g9\nBlack (Ann): h8 j10",
        "黑棋：h8、j10 白棋：i9、g9",
        "Black:\nh8\nj10\n\nWhite:\ni9\ng9",
        "黑先：h8 i9 j10 g9",
    ],
)
def test_colours(text):
    assert games(text) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        "17. h8 18. i9 19. j10 20. g9",
        "17 h8 i9 18 j10 g9",
        "1. h8 i9 3. j10 g9",
        "1-2. h8 i9 3-4. j10 g9",
        "5... h8 6. i9 j10 7. g9",
        "h8 i9 j10 4. g9",
        "1. h8 i9 2.\nj10 g9 3.",
        "1\nh8\ni9\n2\nj10\ng9",
        "Black: 1. h8 3. j10\nWhite: 2. i9 4. g9",
        "14.05.2024\n15. h8 16. i9 17. j10 18. g9 1-0",
        "h8 18 i9 5 j10 110 g9 7",
        "h8\n18\ni9\n5\nj10\n9\ng9\n7",
        "h8 i9 1.8 j10 g9",
        "1. h8 18 i9 5 2. j10 3 g9 7",
        "1. h8 3 i9 9 2. j10 4 g9 7",
        "h8 57 i9 51 j10\n1 g9 8",
        "1,h8,18,i9,5\n2,j10,3,g9,7",
        "24,h8\n35,i9\n56,j10\n1,g9",
    ],
)
def test_move_numbers_and_times(text):
    assert games(text) == [GAME]


@pytest.mark.parametrize(
    ("text", "line", "number"),
    [
        ("1. h8 2. i9 4. k11 5. g7", 1, 4),
        ("1. h8 2. i9 3. ? 4. k11 5. g7", 1, 4),
        ("1. ? 2. i9 3. j10", 1, 2),
        ("1. h8 i9\n2. j10\n3. g7 g8", 3, 3),
        ("1. h8\n2. j10 g9\n3. g7 g8", 3, 3),
        ("1. h8 2. i9 3. j10 3. j11 4. k11", 1, 3),
        ("①h8 ②i9 ④k11", 1, 4),
        ("黑1 h8 白2 i9 黑5 k11", 1, 5),
        ("1,h8,20,i9,5\n2,j10,7,,\n3,g7,4,g8,9", 3, 3),
        ("1 h8 i9 2 18 k11 3 g7 g8", 1, 3),
        ("1.\nh8\n2.\ni9\n4.\nk11", 5, 4),
    ],
)
def test_move_numbers_must_agree_with_the_moves(text, line, number):
    with pytest.raises(RecordError, match=f"Line {line}: Move number {number} is out of sequence"):
        read_records(text)


@pytest.mark.parametrize(
    "header",
    [
        "No,White,Black",
        "#,White,Black",
        "No  White  Black",
        "| # | White | Black |\n|---|---|---|",
        '"No";"White move";"Time";"Black move"',
        "回合\t白方\t黑方",
        "W B",
    ],
)
def test_a_table_with_whites_column_first_is_refused(header):
    with pytest.raises(RecordError, match="Line 1: White's column comes before Black's"):
        read_records(f"{header}\n1,i9,h8\n2,g9,j10")


@pytest.mark.parametrize(
    "text",
    [
        "White: Bob, Black: Ann\nh8 i9\nj10 g9",
        "White,Black,Moves\nBob,Ann,h8 i9 j10 g9",
        "White,Black\n,h8\ni9,j10\ng9,",
        "Black,White,Black,White\n1,h8,i9\n2,j10,g9",
        "Average,#DIV/0!\nh8 i9 j10 g9",
    ],
)
def test_tables_that_leave_no_doubt(text):
    assert games(text) == [GAME]


def test_white_may_begin():
    assert read_records("White h8, Black i9")[0].first == "white"


@pytest.mark.parametrize("text", ["h8 i9 -- g9", "1. h8\n2. i9\n3. --\n4. g9", "h8i9passg9"])
def test_passes(text):
    assert games(text) == ["h8 i9 pass g9"]


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("h8 i9 j10 g9\nh8 g7 a1", "h8 g7 a1"),
        ("1. h8 i9 j10 g9\n2. h8 g7 a1", "h8 g7 a1"),
        ("h8 i9 j10\ng9\n\nh8 g7\na1", "h8 g7 a1"),
        ("h8\ni9\nj10\ng9\n\nh8\ng7\na1", "h8 g7 a1"),
        ("Black: h8 j10\nWhite: i9 g9\nBlack: h8 a1\nWhite: g7", "h8 g7 a1"),
        ("h8 i9 j10 g9\nThe next had D4 in it\nh8 g7 a1", "h8 g7 a1"),
        ("1. h8 i9\n2. j10 g9\n1. a1 b2", "a1 b2"),
        ("h8 i9 j10 g9 0-1\na1 b2", "a1 b2"),
        ("Game 1: h8 i9 j10 g9\nGame 2: a1 b2", "a1 b2"),
        ("第一局\nh8 i9\nj10 g9\n第二局\na1 b2", "a1 b2"),
    ],
)
def test_two_games(text, second):
    assert games(text) == [GAME, second]


def test_a_line_after_a_five_is_another_game():
    assert len(games("a1 a2 b1 b2 c1 c2 d1 d2 e1\nh8 i9 j10")) == 2


def test_a_game_gets_a_board_that_holds_it():
    assert [read_records(text)[0].size for text in ("o15", "p1", "t20")] == [15, 19, 20]


@pytest.mark.parametrize(("header", "size"), [("19x19", 19), ("Size: 9", 9), ("5x5 club", 15)])
def test_a_header_may_give_the_size(header, size):
    assert read_records(f"{header}\nh8")[0].size == size


def test_a_given_size_outranks_the_header():
    assert read_records("19x19\na1", size=9)[0].size == 9


@pytest.mark.parametrize("end", [" 1-0\n", "\n", "\n\n"])
def test_each_game_has_the_rule_above_it(end):
    records = read_records(f"Rule: renju\nh8 i9{end}Rule: freestyle\nh8 h9 0-1\nh8 g7")
    assert [record.rule for record in records] == ["renju", "freestyle", "freestyle"]


@pytest.mark.parametrize("end", [" 1-0\n", "\n"])
@pytest.mark.parametrize("header", ["Size: 15", "15x15", "Game 2, 15x15"])
def test_each_game_has_the_size_above_it(end, header):
    records = read_records(f"Size: 19\nh8 s19{end}{header}\nh8 h9")
    assert [record.size for record in records] == [19, 15]


def test_a_remark_that_names_a_size_ends_no_game():
    assert games("h8 i9\nThis would win on 19x19\nj10 g9") == [GAME]


def test_a_header_may_give_the_rule():
    assert read_records("Rule: Renju\nh8")[0].rule == "renju"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nhello\nworld", "Line 2: “hello” is not a point"),
        ("h8 i9\nj10 oops", "Line 2: “oops” is not a point"),
        ("h8 i9 oops\nj10", "Line 1: “oops”"),
        ("h8 i9 oops j10\nh8 i9 j10", "Line 1: “oops”"),
        ("Start at h8\ni9 j10", "Line 1: “at”"),
        ("h8 i9\nthe game went on with j10", "Line 2"),
        ("h8 i9\nthen: j10 g9", "Line 2: “then”"),
        ("hh8 i9 j10", "“hh8”"),
        ("hh8\ni9\nj10", "Line 1: “hh8”"),
        ("h8\ni9\njl0", "Line 3: “jl0”"),
        ("h8\n\u04355\nj10", "Line 2"),
        ("1. centre\n2. i9", "Line 1: “centre”"),
        ("h8 i9 1-0 h8 g7", "“1-0”"),
        ("h8\ni9\n10j\nk11\ng7", "Line 3: “10j”"),
        ("h8\ni9\nj 10\nk11", "Line 3: “j 10”"),
        ("h8 i9 18 k11 g7", "“18” is not a point"),
        ("h8 i9 110 k11 g7", "“110” is not a point"),
        ("h8\ni9\n18\nk11\ng7", "Line 3: “18”"),
        ("h8 18\nj10 g9", "Line 1: “18”"),
        ("1. h8 i9 2. 18 k11", "“18” is not a point"),
        ("h8 i9 ? k11", r"“\?” is not a point"),
        ("1. ?\n2. i9", r"Line 1: “\?”"),
        ("h8,i9\n#DIV/0!,j10,g9", "Line 2: “#DIV/0!”"),
        ("h8\n#REF!\nj10", "Line 2: “#REF!”"),
        ("h8,#N/A\nj10,g9", "Line 1: “#N/A”"),
        ("h8 z9", "z9 is off the board"),
        ("h8 a0", "a0 is off the board"),
        ("h8 (i9) j10 (g9)", "may be moves or a remark"),
        ("[h8 i9 j10] g9 h10", "may be moves or a remark"),
        ("Black h8\nBlack i9", "Line 2: The colours do not alternate"),
        ("Black: h8 j10 h10\nWhite: i9", "do not form one game"),
        ("white h8 i9 j10 g9", "do not form one game"),
        ("1. h8 i9 2. j10 black 3. g9 h10", "do not form one game"),
        ("Ann: h8 j10\nBob: i9 g9", "one player's moves"),
    ],
)
def test_what_might_lose_or_invent_a_move_is_refused(text, message):
    with pytest.raises(RecordError, match=message):
        read_records(text)
