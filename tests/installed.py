"""Check that the installed `wuzi` command, given as the argument, serves its pages and plays."""

import sys
import tempfile
from pathlib import Path

from tests.running import RunningSite

with (
    tempfile.TemporaryDirectory() as folder,
    RunningSite(Path(folder, "data"), command=sys.argv[1:]) as site,
):
    player = site.guest()
    assert "开始对局" in player.get("/", headers={"accept-language": "zh"}).text
    assert player.get("/static/js/board/board.js").status_code == 200
    for rule in ("freestyle", "standard", "renju"):
        game = player.play(player.create("computer", level=6, rule=rule), "h8")
        player.await_game(game, lambda seen: len(seen["moves"]) == 2, seconds=180)
print(f"{sys.argv[1]} plays.")
