import pytest
from sgfmill import sgf as independent
from sgfmill import sgf_grammar

from tests.positions import texts
from wuzi import Record, RecordError, Rule, read_records, write_records
from wuzi.records.tree import MAX_COMMENT


def root_of(text):
    [record] = read_records(text)
    return record.root


def rewritten(text):
    return write_records(read_records(text), "sgf").decode()


def stones(record):
    return {str(point): color for point, color in record.stones.items()}


def test_the_root_carries_what_wuzi_does_not_interpret():
    root = root_of(r"(;FF[4]GM[4]CA[UTF-8]SZ[9]PB[Ann]RU[Renju]GN[a\]b]WZ[level:6][side:w]KO[])")
    assert root.properties == {"GN": ["a]b"], "WZ": ["level:6", "side:w"], "KO": [""]}


def test_a_node_without_properties_has_none():
    assert root_of("(;SZ[15]LB[hh:a];B[hh])").properties is None


def test_marks_stay_on_their_node():
    [move] = root_of("(;SZ[15];TR[aa][bb]B[hh]N[name]LB[cc:x][ii:y];W[ii])").children
    assert move.properties == {"TR": ["aa", "bb"], "N": ["name"], "LB": ["cc:x"]}
    assert move.children[0].label == "y"


def test_a_move_in_the_first_node_leaves_the_games_facts_to_the_root():
    root = root_of("(;B[hh]GN[name]TR[hh])")
    assert root.properties == {"GN": ["name"]}
    assert root.children[0].properties == {"TR": ["hh"]}


def test_a_game_in_one_node_keeps_each_comment_in_its_place():
    root = root_of("(;C[game]B[hh]C[one]W[ii]B[jj]C[three])")
    assert [node.comment for node, _, _ in root.walk()] == ["game", "one", "", "three"]


def test_games_that_share_a_tree_keep_their_players():
    assert "(;W[jj]PB[Bob])" in rewritten("(;SZ[15];B[hh](;W[ii]PB[Ann])(;W[jj]PB[Bob]))")


@pytest.mark.parametrize(
    "value", [r"LB[aa:1\:2]", r"AP[my\:app:1.0]", r"AP[app:12\:30]", r"FG[1:a\:b]", r"GC[a\:b:c]"]
)
def test_another_program_divides_a_pair_at_the_same_colon(value):
    text, name = f"(;SZ[15]{value})", value[:2]
    before, after = (independent.Sgf_game.from_string(each) for each in (text, rewritten(text)))
    assert after.get_root().get(name) == before.get_root().get(name)


def test_an_unknown_pair_keeps_its_escaped_colons():
    [values] = sgf_grammar.parse_sgf_game(rewritten(r"(;XY[a\:b:c\:d])").encode()).sequence
    assert values["XY"] == [rb"a\:b:c\:d"]


@pytest.mark.parametrize("rule", ["Soosyrv-8", "Caro", "4"])
def test_the_rules_own_name_is_written_back(rule):
    assert f"RU[{rule}]" in rewritten(f"(;RU[{rule}];B[hh])")


@pytest.mark.parametrize("rule", ["Soosyrv-8", "Caro"])
def test_a_changed_rule_replaces_the_carried_name(rule):
    [record] = read_records(f"(;RU[{rule}];B[hh])")
    record.rule = Rule.STANDARD
    assert rule not in write_records([record], "sgf").decode()


def test_a_variation_keeps_the_comment_that_opens_it():
    root = root_of("(;B[hh]C[main](;W[ii])(;C[Why not here?]N[idea];W[cc]C[Too far.]))")
    assert [node.comment for node, _, _ in root.walk()][1:] == [
        "main",
        "",
        "Why not here?\nToo far.",
    ]
    assert root.children[0].children[1].properties == {"N": ["idea"]}


def test_a_variation_keeps_the_label_that_opens_it():
    assert root_of("(;B[hh](;W[ii])(;LB[cc:a];W[cc]))").children[0].children[1].label == "a"


def test_a_variation_without_moves_leaves_its_comment_to_the_branch():
    root = root_of("(;B[hh](;C[note])(;W[ii]))")
    assert [node.comment for node, _, _ in root.walk()] == ["", "note", ""]


def test_sibling_problems_are_separate_records():
    first, second = read_records(
        "(;SZ[9]GN[book]C[Win.]AB[aa](;C[one]AW[bb];B[cc])(;AE[aa]AW[dd]PL[W]C[two]))"
    )
    assert stones(first) == {"a9": "black", "b8": "white"}
    assert texts(first.main_line()) == ["c7"]
    assert first.root.comment == "Win.\none"
    assert stones(second) == {"d6": "white"}
    assert second.first == "white"
    assert second.root.comment == "Win.\ntwo"
    assert second.root.properties == {"GN": ["book"]}


def test_problems_may_be_grouped_and_may_follow_a_game():
    records = read_records("(;SZ[15](;B[hh])(;AB[aa](;AW[bb])(;AW[cc]))(;AB[dd]))")
    assert [list(stones(each)) for each in records] == [[], ["a15", "b14"], ["a15", "c13"], ["d12"]]


def test_sibling_games_keep_their_own_players():
    records = read_records("(;SZ[15](;PB[Ann];B[hh])(;PB[Bob];B[ii]))")
    assert [each.players["black"] for each in records] == ["Ann", "Bob"]


def test_repeating_whose_turn_it_is_divides_nothing():
    assert len(root_of("(;AB[aa](;PL[W];W[hh])(;PL[W];W[ii]))").children) == 2


@pytest.mark.parametrize(
    "text",
    [
        "(;GaMe[4]SiZe[9];Black[aa];White[bb])",
        "(;Size[9];BLACK[aa];white[bb])",
        "(;Sz[9]Winner[black];B[aa];W[bb])",
        "(;5A[cc]SZ[9];B[aa];W[bb];)",
        "(GM[4]SZ[9];B[aa](;W[bb])(;W[cc]))",
        "(;SZ[9]PB[Ann [3d]]C[see [1] too];B[aa];W[bb])",
    ],
)
def test_dialects(text):
    assert [texts(record.main_line()) for record in read_records(text)] == [["a9", "b8"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;SZ[15];B1[hh];W2[ii])", "broken"),
        ("(;SZ[15];B[hh];[ii])", "broken"),
        ("(;B[hh]));W[ii])(;B[hh])", "broken"),
        (";B[hh](;W[ii])(;W[jj]))", "broken"),
        ("(;B[hh];SZ[19])", "size changes"),
        ("(;SZ[15]\r;B[hh]\r;W[zz])", "Line 3"),
    ],
)
def test_what_would_lose_a_move_is_refused(text, message):
    with pytest.raises(RecordError, match=message):
        read_records(text)


@pytest.mark.parametrize("start", ["DT[", "RE[", "PB[", "RU[", "GC[", "XY[", "C[", "LB[hh:"])
def test_every_text_has_one_limit(start):
    rewritten(f"(;{start}{'x' * MAX_COMMENT}];B[hh])")
    with pytest.raises(RecordError, match="longer than 20000 characters"):
        read_records(f"(;{start}{'x' * (MAX_COMMENT + 1)}];B[hh])")


def test_a_text_too_long_to_read_back_is_not_written():
    with pytest.raises(RecordError, match="longer than 20000 characters"):
        write_records([Record(date="x" * (MAX_COMMENT + 1))], "sgf")
