"""Positions for tests: drawn as text, generated, or read from the shared data."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import strategies as st

from wuzi.rules import Board, Point, Rule
from wuzi.rules.board import grid_of

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"the optional data file {name} is absent")
    return SHARED / name


def shared_rows(name):
    return [json.loads(line) for line in shared(name).read_text("utf-8").splitlines()]


def texts(moves):
    return [str(move) for move in moves]


def reflect(point, symmetry, size=15):
    """One of the eight images of a point."""
    x, y = (point.y, point.x) if symmetry & 4 else point
    return Point(size - 1 - x if symmetry & 1 else x, size - 1 - y if symmetry & 2 else y)


def drawn(picture, symmetry=0, **options):
    """A board with Black's `X` and White's `O` from the picture, and the point marked `?`."""
    marks = {"X": [], "O": [], "?": [], ".": []}
    for y, row in enumerate(picture.split()):
        for x, mark in enumerate(row):
            marks[mark].append(reflect(Point(x + 2, y + 2), symmetry))
    return Board(black=marks["X"], white=marks["O"], **options), marks["?"][0]


def scatter(board, count, rng):
    """Play up to `count` random moves near the centre, none of which ends the game."""
    middle = Point(board.size // 2, board.size // 2)
    spread = rng.choice([2, 4, 40])
    points = grid_of(board).points(None)
    points.sort(key=lambda point: point.distance(middle) + spread * rng.random())
    for point in points[:count]:
        board.play(point)
        if board.outcome:
            board.undo()
    return board


@st.composite
def boards(draw, rules=tuple(Rule)):
    """Unfinished positions after careless play, from empty to nearly full."""
    size = draw(st.integers(5, 22))
    count = draw(st.integers(0, 70) | st.integers(size * size - 6, size * size))
    rng = random.Random(draw(st.integers(0, 2**32)))
    return scatter(Board(size, draw(st.sampled_from(rules))), count, rng)


def only_fouls_left():
    """Renju on 7 x 7, Black to move, and the one empty point makes an overline."""
    points = [Point(x, y) for x in range(7) for y in range(7) if (x, y) != (3, 0)]
    black = [(x, y) for x, y in points if (y == 0 and x < 6) or (y and (x // 2 + y) % 2 == 0)]
    black = [Point(*point) for point in black]
    return Board(7, "renju", black=black, white=set(points) - set(black))
