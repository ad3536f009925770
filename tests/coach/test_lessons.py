"""The course, checked against the engine and the referee. Neither is asked through lesson code."""

import re
from functools import cache

import pytest

from wuzi import Engine
from wuzi.coach.lessons.course import LESSONS
from wuzi.coach.lessons.goals import Defend, FindFoul, MakeOpenThree, Shape, Win
from wuzi.coach.lessons.steps import play
from wuzi.coach.lessons.swap2_goals import KeepEven, PickColor, PlaceStones
from wuzi.coach.lessons.verdicts import Done, Right, Wrong
from wuzi.coach.survey import after
from wuzi.coach.threats import FOURS, Threat, threat_points
from wuzi.engine.analysis import Limits
from wuzi.i18n.catalogues import translations
from wuzi.rules import Color, Foul
from wuzi.rules.board import grid_of, play_all
from wuzi.rules.grid import DIRECTIONS, shifted
from wuzi.rules.threats import foul_at, threats_at

STEPS = {f"{each.name}/{step.name}": step for each in LESSONS.values() for step in each.steps}
LIMITS = Limits(nodes=5_000)


def steps(*goals):
    names = [name for name, step in STEPS.items() if isinstance(step.goal, goals)]
    return pytest.mark.parametrize("step", [STEPS[name] for name in names], ids=names)


def made(board, point):
    return threats_at(grid_of(board), point, board.turn, board.rule)


def points_of(board, color, *kinds):
    return {point for point, kind in threat_points(board, color).items() if kind in kinds}


@cache
def every_answer(step):
    """Each point of each position that right answers lead to: its board, itself and its verdict."""
    found, boards = [], [step.position.board()]
    for board in boards:
        for point in grid_of(board).points(None):
            verdict = step.goal.judge(board, point)
            found.append((board, point, verdict))
            if isinstance(verdict.remark, Right):
                boards.append(after(board, *verdict.moves))
    return found


@pytest.fixture(scope="module")
def search():
    engine = Engine(table_bytes=1 << 20)

    def run(board, limits=LIMITS):
        engine.forget()
        return engine.search(board, limits)

    return run


@steps(Win)
def test_the_engine_proves_each_accepted_move_and_no_refused_threat(search, step):
    for board, point, verdict in every_answer(step):
        if isinstance(verdict.remark, Right):
            assert (search(after(board, point)).win_in or 0) < 0, (board, point)
        elif verdict.remark is Wrong.TOO_SLOW:
            plies = search(after(board, *verdict.moves)).win_in or 0
            assert not 0 < plies < 2 * (step.goal.left(board).moves - 1), (board, point)


@steps(Defend)
def test_the_engine_agrees_on_which_moves_defend(search, step):
    for board, point, verdict in every_answer(step):
        plies = search(after(board, point)).win_in or 0
        assert (plies > 0) == isinstance(verdict.remark, Wrong), (board, point)


@steps(Defend)
def test_a_defender_has_no_four_to_put_off_the_defence_with(step):
    assert not any(made(board, point).fours for board, point, _ in every_answer(step))


@steps(MakeOpenThree)
def test_the_engine_wins_with_each_accepted_three_if_it_is_ignored(search, step):
    for board, point, verdict in every_answer(step):
        wins_in_two = search(after(board, point, "pass"), Limits(nodes=500)).win_in == 3
        assert wins_in_two == (verdict.remark is Done.OPEN_THREE), point


@steps(FindFoul)
def test_the_fouls_to_find_are_those_that_the_engine_never_plays(search, step):
    board = step.position.board()
    accepted = {point for _, point, verdict in every_answer(step) if verdict.remark in list(Done)}
    assert accepted == set(board.forbidden())
    assert search(board).best not in accepted


def ahead(search, board):
    rate = search(board, Limits(nodes=30_000)).win_rate
    return board.turn if rate > 0.75 else board.turn.other if rate < 0.25 else None, rate


@steps(PickColor)
def test_the_engine_finds_the_same_colour_well_ahead(search, step):
    assert ahead(search, step.position.board())[0] is step.goal.better


@steps(KeepEven)
def test_the_engine_agrees_on_which_stone_keeps_the_game_even(search, step):
    board, goal = step.position.board(), step.goal
    assert ahead(search, after(board, goal.good_for_black))[0] is Color.BLACK
    assert ahead(search, after(board, goal.good_for_white))[0] is Color.WHITE
    assert 0.35 < ahead(search, after(board, goal.even))[1] < 0.65


@steps(Win)
def test_every_move_that_makes_what_is_asked_for_is_accepted(step):
    asked = {
        Shape.OPEN_FOUR: Threat.OPEN_FOUR,
        Shape.DOUBLE_THREE: Threat.DOUBLE_THREE,
        Shape.FOUR_THREE: Threat.FOUR_THREE,
    }.get(step.goal.first)
    threats = cache(lambda board: threat_points(board, board.turn))
    for board, point, verdict in every_answer(step):
        wanted = {Threat.FIVE}
        if Threat.FIVE not in threats(board).values():
            wanted = {Threat.OPEN_FOUR, None if board.moves else asked} - {None}
        if threats(board).get(point) in wanted:
            assert not isinstance(verdict.remark, Wrong), (board, point)


def wins_with_fours(board):
    """Plainly, from the referee alone: every four, and the block that it forces."""
    attacker, threats = board.turn, threat_points(board, board.turn)
    if Threat.FIVE in threats.values():
        return True
    for point in (point for point, kind in threats.items() if kind in FOURS):
        four = after(board, point)
        blocked = after(four, min(points_of(four, attacker, Threat.FIVE)))
        if not points_of(four, attacker.other, Threat.FIVE) and (
            blocked.outcome or wins_with_fours(blocked)
        ):
            return True
    return False


def row_length(board, point):
    own = {point, *board.stones(board.turn)}

    def reach(direction, sign):
        return next(n for n in range(1, 30) if shifted(point, direction, sign * n) not in own) - 1

    return max(1 + reach(way, 1) + reach(way, -1) for way in DIRECTIONS)


def is_true(board, point, verdict):
    """Whether the remark holds on the board, and the stones shown bear it out."""
    me, move, end = board.turn, made(board, point), after(board, *verdict.moves)
    lost = bool(end.outcome and end.outcome.line and end.outcome.winner is me.other)
    remark, reply = verdict.remark, verdict.moves[1] if len(verdict.moves) > 1 else None

    def fives(position, color=me):
        return points_of(position, color, Threat.FIVE)

    if remark.name in Foul.__members__:
        return board.forbidden().get(point) is Foul[remark.name] and len(verdict.rings) >= 5
    return {
        Right.FIVE_LEFT: lambda: reply in fives(after(board, point)) and fives(end),
        Right.BLOCK_IS_FOUL: lambda: (
            fives(end) and all(foul_at(grid_of(end), p) for p in fives(end))
        ),
        Right.THREE_LEFT: lambda: (
            points_of(end, me, Threat.OPEN_FOUR)
            and threat_points(after(board, point), me).get(reply) in {Threat.FIVE, *FOURS}
        ),
        Right.NEXT_FOUR: lambda: fives(after(board, point)) == {reply} and wins_with_fours(end),
        Right.NEXT_THREAT: lambda: move.fours or move.threes,
        Right.ANOTHER_FOUR: lambda: len(fives(end, me.other)) == 1,
        Done.FIVE: lambda: end.outcome.winner is me,
        Done.OPEN_THREE: lambda: points_of(end, me, Threat.OPEN_FOUR) and len(verdict.rings) >= 3,
        Done.STOPPED: lambda: (
            set(threat_points(end, me.other).values()) <= {Threat.FOUR, Threat.THREE}
        ),
        Wrong.ALLOWS_FIVE: lambda: lost and len(verdict.moves) == 2,
        Wrong.ALLOWS_OPEN_FOUR: lambda: lost and made(after(board, point), reply).straight_four,
        Wrong.ALLOWS_WIN: lambda: lost,
        Wrong.SHORT_ROW: lambda: len(verdict.rings) == row_length(board, point) < 5,
        Wrong.NEEDLESS_BLOCK: lambda: fives(board) and point in fives(board, me.other),
        Wrong.NO_THREAT: lambda: not any(move),
        Wrong.CLOSED_THREE: lambda: not any(move) and len(verdict.rings) == 3,
        Wrong.NO_FOUR: lambda: move.threes and not move.fours,
        Wrong.THREE_BLOCKED: lambda: move.threes and not points_of(end, me, Threat.OPEN_FOUR),
        Wrong.FOUR_BLOCKED: lambda: move.fours and not end.outcome and not fives(end),
        Wrong.FOURS_RUN_OUT: lambda: (
            fives(after(board, point)) == {reply} and not wins_with_fours(end)
        ),
        Wrong.TOO_SLOW: lambda: (move.fours or move.threes) and not end.outcome,
        Wrong.NO_FOUL: lambda: point not in board.forbidden(),
    }[remark]()


@steps(Win, Defend, MakeOpenThree, FindFoul)
def test_every_remark_is_true_on_its_board(step):
    for board, point, verdict in every_answer(step):
        assert is_true(board, point, verdict), (board, point, verdict)


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_what_a_step_says_of_white_is_on_its_board(step):
    threats = set(threat_points(step.position.board(), Color.WHITE).values())
    for words, threat in {
        "White has a four|White's four": Threat.FIVE,
        "(White has|both have) an open three|White's open three": Threat.OPEN_FOUR,
        "White is about to make a double three": Threat.DOUBLE_THREE,
        "White is about to make a four-three": Threat.FOUR_THREE,
    }.items():
        assert threat in threats or not re.search(words, step.text), words


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_the_hints_lead_to_the_end(step):
    board, answers = step.position.board(), ()
    while True:
        answers += (str(step.goal.hint(board).answer),)
        verdict = play(step, answers).verdict
        if not isinstance(verdict.remark, Right):
            break
        play_all(board, verdict.moves)
    assert isinstance(verdict.remark, Done)


@steps(PlaceStones)
def test_opening_stones_may_go_anywhere(step):
    corners = ("a1", "o15", "a15")[: step.goal.count]
    assert play(step, corners).verdict.remark is Done.PLACED


def test_each_step_is_one_or_two_sentences_and_has_a_name_of_its_own():
    assert len(STEPS) == sum(len(lesson.steps) for lesson in LESSONS.values())
    for name, step in STEPS.items():
        for text in (step.text, translations("zh").gettext(step.text)):
            assert len(re.findall("[.!?。！？]", text)) in (1, 2), name


def test_each_position_could_come_from_a_game():
    for name, step in STEPS.items():
        board = step.position.board()
        extra = len(board.stones("black")) - len(board.stones("white"))
        assert extra == (board.turn is Color.WHITE), name
        assert not board.outcome, name
