"""Small files that ask for much work. Each must meet a limit, and say which."""

import pytest

from wuzi import RecordError, read_records


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("h8 i9 j9\n" + "pass\n" * 200_000, "more than 20000 games"),
        ("h8\n" * 200_000, "longer than 1000 moves"),
        ("word\n" * 200_001, "more than 200000 lines without moves"),
        ("(" * 1_000_000, "longer than 20000 characters"),
        ("Piskvorky 15x15\n" + "1,1\n" * 200_000, "Line 1002: A game or variation is longer"),
        ("(;SZ[22]" + ";AB[aa:vv]" * 3_000 + ")", "more than 1000000 properties"),
        ("(;" + "N[]" * 9_000 + "(;AB[aa])" * 200 + ")", "more than 1000000 properties"),
        ("(;" + "N[]" * 10_001 + ")", "A node holds more than 10000 properties"),
        (f"(;C[{'x' * 19_000}]" + "(;AB[aa]C[y])" * 2_000 + ")", "copy more than 20 MB"),
        ("(;SZ[15]" + "(;AB[aa])" * 20_001 + ")", "more than 20000 games"),
        ("(;B[hh]" + ";C[a]" * 20_000 + ")", "A comment is longer"),
    ],
    ids=lambda value: value[:20],
)
def test_a_limit_stops_the_work(text, message):
    with pytest.raises(RecordError, match=message):
        read_records(text)
