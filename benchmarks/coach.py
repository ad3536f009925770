"""Whether the coach's warnings are true, how many it misses, and how long a check takes.

Levels 2 to 4 play the level above, in every rule. Each of their moves is checked twice: as the
site checks it, and with searches ten times as long.
"""

import random
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import median

from wuzi import Board, Color, Engine, Rule
from wuzi.coach.blunder_check import find_blunder
from wuzi.engine.levels import choose_move

GAMES_OF_A_KIND = 10
ENGINE, JUDGE = Engine(table_bytes=1 << 20), Engine(table_bytes=8 << 20)
RESCUE_NODES = 500_000


def longer_search(board, limits, lines=1):
    return JUDGE.search(board, replace(limits, nodes=10 * limits.nodes, seconds=None), lines)


def is_refuted(board, rescue):
    after = board.copy()
    after.play(rescue)
    return not after.outcome and (JUDGE.analyse(after, nodes=RESCUE_NODES).win_in or 0) > 0


def main():
    rng, counts, seconds = random.Random(1), Counter(), []
    for rule, level, color, _ in product(Rule, (2, 3, 4), Color, range(GAMES_OF_A_KIND)):
        board, was_warned = Board(rule=rule), False
        while not board.outcome:
            is_player = board.turn is color
            move = choose_move(board, level if is_player else level + 1, ENGINE.search, rng)
            if is_player:
                ENGINE.forget()
                started = time.process_time()
                blunder = find_blunder(board, move, ENGINE.search)
                seconds.append(time.process_time() - started)
                if blunder:
                    was_warned = True
                    counts["warnings"] += 1
                    counts["in games that a longer search proves lost anyway"] += is_refuted(
                        board, blunder.rescue
                    )
                else:
                    counts["missed"] += bool(find_blunder(board, move, longer_search))
            board.play(move)
        if board.outcome.winner is color.other:
            counts["lost games"] += 1
            counts["lost games with a warning"] += was_warned
    print(
        f"{len(seconds)} moves: median {median(seconds):.3f} s, worst {max(seconds):.3f} s of CPU"
    )
    for name, count in counts.items():
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
