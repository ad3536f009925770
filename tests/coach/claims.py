"""Checking every sentence of a review, with a referee that knows only how to play a move."""

import random
import re
from dataclasses import replace

from wuzi import Board, Engine, IllegalMove, Point
from wuzi.coach.remarks import SENTENCES, percent
from wuzi.engine.analysis import Limits
from wuzi.engine.levels import choose_move
from wuzi.rules.points import parse_move

RULES = ("freestyle", "standard", "renju")
_PROOF = Limits(nodes=2_000)
AXES = ((1, 0), (0, 1), (1, 1), (1, -1))


def game_between_levels(seed, engine, levels=range(1, 8), size=15):
    """Two levels at most two apart, from a random start of three stones."""
    rng = random.Random(seed)
    first = rng.choice(levels)
    pair = first, rng.choice([level for level in levels if abs(level - first) <= 2])
    board = Board(size, RULES[seed % 3])
    middle = range(size // 2 - 3, size // 2 + 4)
    for x, y in rng.sample([(x, y) for x in middle for y in middle], 3):
        board.play(Point(x, y))
    engine.forget()
    while not board.outcome:
        board.play(choose_move(board, pair[len(board.moves) % 2], scaled(engine, 1), rng))
    return board


def scaled(engine: Engine, share):
    """A search with a share of the nodes that are asked for, and no clock, so that it repeats."""

    def search(board, limits, lines=1):
        nodes = max(round(limits.nodes * share), 100)
        return engine.search(
            board, replace(limits, nodes=nodes, seconds=None, target_seconds=None), lines
        )

    return search


def then(board, *moves):
    board = board.copy()
    for move in moves:
        board.play(move)
    return board


def with_turn(board, color):
    return board if board.turn is color else then(board, "pass")


def tried(board, color, point):
    """The board after `color` plays there, or None if the point is taken or off the board."""
    try:
        return then(with_turn(board, color), point)
    except IllegalMove:
        return None


def along(point, axis):
    near = [(point.x + step * axis[0], point.y + step * axis[1]) for step in range(-4, 5) if step]
    return [Point(x, y) for x, y in near if min(x, y) >= 0]


def fives_along(board, color, point, axis):
    """The rows of five through `point` that one more stone would make, by that stone's point."""
    ends = {near: tried(board, color, near) for near in along(point, axis)}
    return {
        near: set(end.outcome.line)
        for near, end in ends.items()
        if end and end.outcome and end.outcome.winner is color and point in end.outcome.line
    }


def is_open_four(fives):
    rows = [*fives.values()]
    return any(len(one & other) >= 4 for one in rows for other in rows if one is not other)


def is_open_three(board, color, point, axis):
    extended = (tried(board, color, near) for near in along(point, axis))
    fours = (each for each in extended if each and not each.outcome)
    return any(is_open_four(fives_along(four, color, point, axis)) for four in fours)


def threat_made(board, color, point):
    point = parse_move(point)
    made = tried(board, color, point)
    if made.outcome:
        return "five" if made.outcome.winner is color else None
    fives = {axis: fives_along(made, color, point, axis) for axis in AXES}
    if any(map(is_open_four, fives.values())):
        return "open_four"
    if (fours := sum(map(len, fives.values()))) >= 2:
        return "double_four"
    threes = sum(is_open_three(made, color, point, axis) for axis in AXES if not fives[axis])
    if fours:
        return "four_three" if threes else "four"
    return (None, "three", "double_three")[min(threes, 2)]


def check_win(board, line, engine):
    """The line makes five, and the engine finds no defence to its first move."""
    end = then(board, *line)
    assert end.outcome.winner is board.turn
    if len(line) > 1:  # from the end, as a long proof rests on the short ones
        for plies in reversed(range(1, len(line), 2)):
            defence = scaled(engine, 1)(then(board, *line[:plies]), _PROOF)
        assert defence.win_in is None or defence.win_in < 0


def check_row(board, color, row, threat, point):
    """`row` names the two ends of the stones that `point` turns into `threat`."""
    first, last = map(parse_move, row.split("–"))
    assert {first, last} <= {*board.stones(color)}
    point = parse_move(point)
    assert any({first, last} <= {*along(point, axis)} for axis in AXES)
    assert threat_made(board, color, point) == threat


def check_move(board, move, engine):
    mover, other, now = board.turn, board.turn.other, then(board, move.point)
    then(now, *move.line)
    assert bool(move.remarks) == bool(move.label)
    for remark in move.remarks:
        kind, point = remark.kind, remark.facts.get("point")
        assert remark.mover is mover
        if kind.startswith("missed_"):
            assert point == move.best == move.missed_line[0] != move.point
            check_attack(board, move.missed_line, remark, engine)
        elif kind.startswith("allows_"):
            assert point == move.line[0]
            check_attack(now, move.line, remark, engine)
        elif kind.startswith("ignored_"):
            threat = "five" if kind == "ignored_four" else "open_four"
            check_row(now, other, remark.facts["row"], threat, move.line[0])
            assert threat_made(board, other, move.line[0]) in (threat, None)
            check_win(now, move.line, engine)
        elif kind == "foul":
            assert (point, now.outcome.reason) == (move.point, "foul")
        elif kind == "forced_foul":
            assert then(now, *move.line[:-2], point).outcome.reason == "foul"
            assert point == move.line[-1]
        elif kind == "gives_threat":
            assert threat_made(now, other, point) == remark.threat
        elif kind in ("loses_ground", "left_with"):
            assert move.best_win_rate > move.win_rate
            assert remark.facts == {
                "was": percent(move.best_win_rate),
                "now": percent(move.win_rate),
            }
        elif kind.startswith("better"):
            check_better_move(board, move, remark)
        elif kind == "late_block":
            check_block(board, point, move.line[0])
        elif kind == "already_lost":
            assert move.already_lost
            assert (scaled(engine, 1)(board, _PROOF).win_in or -1) < 0
            assert move.win_in < 0
        else:
            assert (kind, move.already_lost) == ("no_rescue", True)


def check_attack(board, line, remark, engine):
    check_win(board, line, engine)
    if remark.kind.endswith("_five"):
        assert len(line) == 1
    elif remark.kind.endswith("_threat"):
        assert threat_made(board, board.turn, line[0]) == remark.threat
    elif remark.kind.endswith("_fours"):
        for ply in range(0, len(line) - 1, 2):
            assert "four" in threat_made(then(board, *line[:ply]), board.turn, line[ply])


def check_better_move(board, move, remark):
    mover, point = board.turn, remark.facts["point"]
    assert point == move.best != move.point
    assert move.best_win_rate > move.win_rate
    instead = then(board, point)
    assert not (instead.outcome and instead.outcome.winner is mover.other)
    if remark.kind == "better_attack":
        assert threat_made(board, mover, point) == remark.threat
    elif remark.kind == "better_defence":
        assert threat_made(board, mover.other, point) == remark.threat
    elif remark.kind == "better_block":
        check_block(board, point, move.line[0])


def check_block(board, point, threatened):
    if point != threatened:
        left = threat_made(then(board, point), board.turn.other, threatened)
        assert left not in ("five", "open_four")


def check_summary(end, review):
    moves, decisive = review.moves, review.turning_point
    assert 2 <= len(review.summary) <= 3
    for remark in review.summary:
        kind, mover, facts = remark.kind, remark.mover, remark.facts
        named = moves[int(facts["number"]) - 1] if "number" in facts else None
        if "since" in facts:
            ignoring = moves[int(facts["since"]) - 1]
            assert ignoring.color is mover.other
            assert kind.replace("won_by", "ignored") in [each.kind for each in ignoring.remarks]
        if kind == "won" or kind.startswith("won_by_"):
            assert (end.outcome.winner, named) == (mover, moves[-1])
            assert (end.outcome.reason == "foul") == (kind == "won_by_foul")
        elif kind == "drawn":
            assert end.outcome.reason == "full"
        elif kind in ("winning", "ahead"):
            share = moves[-1].win_rate if moves[-1].color is mover else 1 - moves[-1].win_rate
            assert not end.outcome
            assert share == 1 if kind == "winning" else facts["now"] == percent(share)
        elif kind == "won_from_start":
            assert all(move.win_rate == (move.color is mover) for move in moves)
        elif kind == "flawless":
            assert not any(move.label for move in moves)
        elif named:
            assert (named.color, named.point, bool(named.label)) == (mover, facts["point"], True)
            assert (named is moves[decisive or 0]) == kind.startswith(
                "decided"
            ) or kind == "costliest"
            if kind == "decided_by_force":
                assert all(move.win_rate == (move.color is not mover) for move in moves[decisive:])
                assert then(start_at(end, decisive + 1), *named.line).outcome.winner is mover.other
            if kind == "behind_earlier":
                last = moves[decisive]
                assert (facts["rescue"], facts["was"]) == (last.best, percent(last.best_win_rate))
                assert named.best_win_rate - named.win_rate > last.best_win_rate - last.win_rate
            assert kind != "lost_earlier" or moves[decisive].already_lost
        elif kind == "lost_before":
            assert moves[decisive].already_lost
        else:
            assert (facts["point"], moves[decisive].already_lost) == (moves[decisive].best, False)
            assert bool(moves[decisive].missed_line) == (kind == "could_win")


def start_at(end, plies):
    board = end.copy()
    for _ in end.moves[plies:]:
        board.undo()
    return board


def check_review(end, review, engine):
    """Return the kinds of sentence that were checked."""
    for ply, move in reversed([*enumerate(review.moves)]):
        if move.label:
            check_move(start_at(end, ply), move, engine)
    check_summary(end, review)
    remarks = [*review.summary, *(each for move in review.moves for each in move.remarks)]
    for remark in remarks:
        named = set(re.findall(r"{(\w+)}", SENTENCES[remark.kind])) - {"mover", "other", "threat"}
        assert named <= set(remark.facts)
    return [remark.kind for remark in remarks]
