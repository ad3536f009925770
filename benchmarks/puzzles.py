"""Whether the puzzles' ratings put them in order: how often the levels find the stored first move.

Only puzzles with one best first move are counted, which leaves out the wins in two.
"""

from collections import defaultdict
from statistics import mean

from wuzi import Engine
from wuzi.coach.puzzles import starter_puzzles

LEVELS = (2, 3, 4, 5, 6)
BAND = 400


def main():
    engine, bands = Engine(table_bytes=1 << 20), defaultdict(list)
    for puzzle in sorted(starter_puzzles().values(), key=lambda puzzle: puzzle.position.rule):
        if puzzle.threat or puzzle.grade != 2:
            board = puzzle.position.board()
            found = [str(engine.best_move(board, level)) == puzzle.solution[0] for level in LEVELS]
            bands[puzzle.rating // BAND * BAND].append(found)
    for low, rows in sorted(bands.items()):
        shares = (f"level {n} {mean(row[i] for row in rows):.0%}" for i, n in enumerate(LEVELS))
        print(f"{low} to {low + BAND - 1}: {len(rows)} puzzles;", ", ".join(shares))


if __name__ == "__main__":
    main()
