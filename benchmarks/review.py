"""Review's speed on a 60-move game, and how often it notices a win that was thrown away.

The argument is a file as for `wuzi bench --tactics`, in which a position marked `complete` lists
every `winning` move. In each of those a near miss is played: the best move that is not listed.
"""

import json
import sys
import time
from pathlib import Path

from wuzi import Board, Engine
from wuzi.coach.review import run_review

GAME_LENGTH = 60


def review(board):
    engine = Engine()
    return run_review(board, lambda asked: engine.search(asked.board, asked.limits).lines[0])


def long_game():
    while True:
        board, engine = Board.from_moves("c3 e4 d6"), Engine()
        while not board.outcome and len(board.moves) < GAME_LENGTH:
            board.play(engine.best_move(board, level=6))
        if len(board.moves) == GAME_LENGTH:
            return board


def main():
    rows = map(json.loads, Path(sys.argv[1]).read_text("utf-8").splitlines())
    labels = []
    for row in (row for row in rows if row["complete"]):
        board = Board.from_moves(row["moves"], row["size"], row["rule"])
        lines = Engine().analyse(board, nodes=5_000, lines=len(row["winning"]) + 1).lines
        near_misses = [line.moves[0] for line in lines if str(line.moves[0]) not in row["winning"]]
        anything = (Engine().best_move(board, level=1) for _ in range(20))
        board.play(next(m for m in (*near_misses, *anything) if str(m) not in row["winning"]))
        labels.append(review(board)[-1].label)
    print(f"missed wins reported: {labels.count('missed_win')} of {len(labels)}")
    board, started = long_game(), time.perf_counter()
    review(board)
    print(f"a game of {GAME_LENGTH} moves: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
