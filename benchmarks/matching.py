"""Whether "Match me" fits its player, and whether its strength rises smoothly.

`settling` lets each of levels 2 to 6 stand in for a new player. `ladder` plays each strength
against the one a step below. Games start from the empty board, as they do on the site.
"""

import argparse
import random
from dataclasses import replace
from statistics import fmean

from wuzi import Board, Color, Engine, Rule
from wuzi.engine.levels.between import choose_move_at
from wuzi.engine.levels.matching import Fit

SETTLING_GAMES, SCORED_GAMES = 10, 100
# Node limits stand in for all time limits, so that a run repeats. This one is level 8's.
MOST_NODES = 500_000
ENGINE = Engine(table_bytes=1 << 20)


def search(board, limits, lines=1):
    ENGINE.forget()
    nodes = limits.nodes or MOST_NODES
    return ENGINE.search(
        board, replace(limits, seconds=None, target_seconds=None, nodes=nodes), lines
    )


def play(options, own, other, color, rng):
    """The score of the strength `own`, which plays `color`."""
    board = Board(options.size, options.rule)
    while not board.outcome:
        board.play(choose_move_at(board, own if board.turn is color else other, search, rng))
    return float(board.outcome.winner is color) if board.outcome.winner else 0.5


def settling(options):
    for level in options.levels:
        for seed in range(options.seed, options.seed + options.players):
            rng, fit, scores, strengths = random.Random(f"{level} {seed}"), Fit(), [], []
            for number in range(SETTLING_GAMES + SCORED_GAMES):
                color = options.color or [*Color][number % 2]
                strengths.append(fit.strength)
                scores.append(score := play(options, level, fit.strength, color, rng))
                fit = fit if score == 0.5 else fit.after(won=score == 1)
            scores, strengths = scores[SETTLING_GAMES:], strengths[SETTLING_GAMES:]
            print(
                f"level {level}, seed {seed}: scores {fmean(scores):.1%}, with"
                f" {scores.count(0.5)} draws; strength {strengths[0]} after {SETTLING_GAMES} games,"
                f" then {min(strengths)} to {max(strengths)}, mean {fmean(strengths):.1f}",
                flush=True,
            )


def ladder(options):
    for level in options.levels:
        for rung in range(options.steps):
            lower, upper = (level + each / options.steps for each in (rung, rung + 1))
            rng = random.Random(f"{lower} {options.seed}")
            colors = [*Color] * (options.games // 2)
            score = fmean(play(options, upper, lower, color, rng) for color in colors)
            print(f"{upper:.2f} against {lower:.2f}: {score:.1%}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for measure, levels in ((settling, range(2, 7)), (ladder, range(1, 8))):
        command = commands.add_parser(measure.__name__)
        command.set_defaults(measure=measure)
        command.add_argument("--levels", type=int, nargs="+", default=levels)
        command.add_argument("--rule", type=Rule, default=Rule.FREESTYLE)
        command.add_argument("--size", type=int, default=15)
        command.add_argument("--seed", type=int, default=1)
        if measure is settling:
            command.add_argument("--players", type=int, default=1, help="for each level")
            command.add_argument("--color", type=Color, help="the player's; else they alternate")
        else:
            command.add_argument("--steps", type=int, default=4, help="from a level to the next")
            command.add_argument("--games", type=int, default=100, help="for each step")
    options = parser.parse_args()
    options.measure(options)


if __name__ == "__main__":
    main()
