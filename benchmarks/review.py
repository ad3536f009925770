"""How often a review finds the turning point, whether its rescues hold, and how long it takes."""

import argparse
import itertools
import time

from tests.coach.claims import check_review, game_between_levels, scaled, start_at, then
from wuzi import Board, Engine
from wuzi.coach.review import run_review
from wuzi.rules import Reason

GAME_LENGTH, TIMED_GAMES = 60, 5
# Ten times the longest search of a review.
REFUTING_NODES = 12_000_000


def games_won_by_five(first_seed):
    engine = Engine(table_bytes=1 << 20)
    games = (game_between_levels(seed, engine) for seed in itertools.count(first_seed))
    return (game for game in games if game.outcome.reason is Reason.FIVE)


def measure_quality(count, first_seed):
    """Searches are limited by nodes alone, so the machine's speed does not matter."""
    found = offered = held = sentences = 0
    for number, game in enumerate(itertools.islice(games_won_by_five(first_seed), count), 1):
        review = run_review(game, scaled(Engine(), 1))
        sentences += len(check_review(game, review, Engine()))
        if (ply := review.turning_point) is not None:
            move = review.moves[ply]
            end = then(start_at(game, ply + 1), *move.line)
            found += bool(move.label and end.outcome and end.outcome.winner is game.outcome.winner)
            if not move.already_lost:
                rescued = then(start_at(game, ply), move.best)
                reply = rescued.outcome or Engine().analyse(rescued, nodes=REFUTING_NODES)
                offered += 1
                held += bool(rescued.outcome) or (reply.win_in or 0) <= 0
        print(
            f"{number} games: {found} with a turning point and its line,"
            f" {held} of {offered} rescues held, {sentences} true sentences",
            flush=True,
        )


def measure_speed(first_seed):
    long_games = (game for game in games_won_by_five(first_seed) if len(game.moves) >= GAME_LENGTH)
    for game in itertools.islice(long_games, TIMED_GAMES):
        # The last moves are kept, since a proven ending takes longest to review.
        start = start_at(game, len(game.moves) - GAME_LENGTH)
        stones = {color: start.stones(color) for color in ("black", "white")}
        board = then(
            Board(game.size, game.rule, turn=start.turn, **stones), *game.moves[-GAME_LENGTH:]
        )
        started = time.perf_counter()
        run_review(board, Engine().search)
        print(f"a game of {GAME_LENGTH} moves: {time.perf_counter() - started:.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("quality", "speed"))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    wanted = parser.parse_args()
    if wanted.measure == "quality":
        measure_quality(wanted.games, wanted.seed)
    else:
        measure_speed(wanted.seed)


if __name__ == "__main__":
    main()
