"""How often a review finds the turning point, whether its rescues hold, and how long it takes."""

import argparse
import itertools
import json
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

from tests.coach.claims import check_review, game_between_levels, scaled, start_at, then
from tests.running import RunningSite, receive
from wuzi import Board, Engine
from wuzi.coach.review import run_review
from wuzi.rules import Reason
from wuzi.rules.position import Position

GAME_LENGTH, TIMED_GAMES = 60, 10
# Ten times the longest search of a review.
REFUTING_NODES = 12_000_000


def games_won_by_five(first_seed, levels=range(1, 8)):
    engine = Engine(table_bytes=1 << 20)
    games = (game_between_levels(seed, engine, levels) for seed in itertools.count(first_seed))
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


def time_on_site(site, board):
    """The seconds until the page has the win rates of all moves, and until it has the review."""
    with site.guest().socket("/analysis/live") as socket:
        while receive(socket, "engine")["compiled"] < 1:
            pass
        started, graph = time.perf_counter(), None
        socket.send(json.dumps({"id": 1, "ask": "review", "position": asdict(Position.of(board))}))
        while (message := receive(socket))["type"] != "review":
            if not graph and None not in message.get("win_rates", [None]):
                graph = time.perf_counter() - started
        whole = time.perf_counter() - started
        return graph or whole, whole


def measure_speed(first_seed):
    games = games_won_by_five(first_seed, levels=(6, 7))  # weaker play is quickly proven lost
    long_games = (game for game in games if len(game.moves) >= GAME_LENGTH)
    with tempfile.TemporaryDirectory() as folder, RunningSite(Path(folder, "site")) as site:
        for game in itertools.islice(long_games, TIMED_GAMES):
            # The last moves are kept, since a proven ending takes longest to review.
            start = start_at(game, len(game.moves) - GAME_LENGTH)
            stones = {color: start.stones(color) for color in ("black", "white")}
            board = Board(game.size, game.rule, turn=start.turn, **stones)
            board = then(board, *game.moves[-GAME_LENGTH:])
            started = time.perf_counter()
            run_review(board, Engine().search)
            alone, (graph, whole) = time.perf_counter() - started, time_on_site(site, board)
            print(
                f"{GAME_LENGTH} moves: {alone:.1f} s in one process; on the site, the graph after"
                f" {graph:.1f} s and the review after {whole:.1f} s",
                flush=True,
            )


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
