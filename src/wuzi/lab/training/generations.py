"""Rounds of self-play, training and a match. Each step writes a file, so a round can resume."""

import json
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from wuzi.lab.matches.elo import Estimate

# Older games were played by much weaker weights, and would do the training more harm than good.
_GENERATIONS_LEARNED_FROM = 4


@dataclass(frozen=True)
class Generation:
    home: Path
    number: int

    @property
    def games(self) -> Path:
        return self.home / f"games-{self.number}.jsonl"

    @property
    def candidate(self) -> Path:
        return self.home / f"weights-{self.number}.npz"

    @property
    def _verdict(self) -> Path:
        return self.home / f"match-{self.number}.json"

    @property
    def _earlier(self) -> list["Generation"]:
        return [Generation(self.home, number) for number in range(1, self.number)]

    @property
    def champion(self) -> Path | None:
        """The weights last promoted before this generation; None for the shipped ones."""
        promoted = [each for each in self._earlier if json.loads(each._verdict.read_text())["won"]]
        return promoted[-1].candidate if promoted else None

    @property
    def training_files(self) -> list[Path]:
        return [each.games for each in [*self._earlier, self][-_GENERATIONS_LEARNED_FROM:]]

    def conclude(self, rating: Estimate) -> bool:
        """Promote the candidate only if the whole interval says that it is stronger."""
        won = rating.low > 0
        unfinished = self._verdict.with_suffix(".part")
        unfinished.write_text(json.dumps({"won": won, "elo": f"{rating.elo:+.0f}"}))
        unfinished.replace(self._verdict)
        return won


def next_generation(home: Path) -> Generation:
    home.mkdir(parents=True, exist_ok=True)
    generations = (Generation(home, number) for number in count(1))
    return next(each for each in generations if not each._verdict.exists())
