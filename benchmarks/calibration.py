"""Compare `win_rate`, in ten bands, with the real results of games from `wuzi selfplay FILE`."""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from wuzi.lab.training.selfplay import read_games


def forecasts(game):
    """Each unproven win rate, with the score that its mover went on to make."""
    first = len(game["moves"].split()) - len(game["win_rates"])
    for ply, win_rate in enumerate(game["win_rates"], first):
        mover = ("black", "white")[ply % 2]
        if 0 < win_rate < 1:
            yield win_rate, game["winner"] == mover if game["winner"] else 0.5


def main():
    tenths, games = defaultdict(list), list(read_games(Path(sys.argv[1])))
    for game in games:
        for win_rate, score in forecasts(game):
            tenths[int(10 * win_rate)].append((win_rate, score))
    errors = []
    for _, pairs in sorted(tenths.items()):
        said, scored = map(fmean, zip(*pairs, strict=True))
        errors.append(abs(said - scored))
        print(f"said {said:5.1%}, scored {scored:5.1%}, in {len(pairs):,} positions")
    print(f"{len(games):,} games; the worst tenth is off by {100 * max(errors):.1f} points")


if __name__ == "__main__":
    main()
