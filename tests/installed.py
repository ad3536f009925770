"""Check that an installed `wuzi` serves its pages and plays. Give the command, and a level."""

import sys
import tempfile
from pathlib import Path

from tests.running import RunningSite

command, level = sys.argv[1:]
with (
    tempfile.TemporaryDirectory() as folder,
    RunningSite(Path(folder, "data"), command=[command]) as site,
):
    player = site.guest()
    assert "开始对局" in player.get("/", headers={"accept-language": "zh"}).text
    assert player.get("/static/js/board/board.js").status_code == 200
    for rule in ("freestyle", "standard", "renju"):
        game = player.play(player.create("computer", level=int(level), rule=rule), "h8")
        player.await_game(game, lambda seen: len(seen["moves"]) == 2, seconds=180)
print(f"{command} plays.")
