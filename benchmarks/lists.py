"""The lobby, a profile, the leaderboard and the game log, with 100,000 games and with a million.

The games are generated rows without moves, which these pages never read. The busiest player is in
2% of them. Requests alternate between the two sites, so a change in machine speed affects both.
"""

import argparse
import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from sqlalchemy import insert

from tests.running import WUZI, RunningSite, url_of
from tests.services import SERVERS, MariaDB
from wuzi import Rule
from wuzi.game.setup import Opponent, Setup
from wuzi.server.accounts.tables import users
from wuzi.server.db.schema import sole_access
from wuzi.server.games.model import new_game_id
from wuzi.server.games.tables import games
from wuzi.server.ratings.tables import rating_changes, ratings

PLAYERS, BUSIEST, AT_ONCE = 20_000, 2, 20_000
TOTALS, ROUNDS, SETTLING_SECONDS = (100_000, 1_000_000), 40, 15
PAGES = (
    "/lobby",
    "/lobby/lists",
    f"/players/member{BUSIEST}",
    "/players/member77",
    "/leaderboard",
    "/admin/games",
    "/admin/games?page=20",
    "/admin/games?status=waiting&rule=renju",
    f"/admin/games?player=member{BUSIEST}",
    "/admin/games?player=member77&opponent=friend&status=over&rule=renju",
)
SETUPS = {(o, r): asdict(Setup(o, r, level=3)) for o in Opponent for r in Rule}


class RoomyMariaDB(MariaDB):
    sizes = ("--innodb-buffer-pool-size=1G", "--innodb-log-file-size=1G")


def add_players(db, rng):
    ids = range(BUSIEST, BUSIEST + PLAYERS)
    names = ({"id": n, "name": f"member{n}", "name_key": f"member{n}"} for n in ids)
    db.execute(insert(users), [name | {"created_at": 0} for name in names])
    settled = {"deviation": 60, "volatility": 0.06, "games": 50, "updated_at": 0}
    keys = ({"user_id": n, "rule": rule} for n in ids for rule in Rule)
    db.execute(insert(ratings), [key | settled | {"rating": rng.gauss(1500, 200)} for key in keys])


def made_up_game(rng, age):
    opponent, rule = rng.choices([*Opponent], (3, 1, 6))[0], rng.choice([*Rule])
    seats = rng.sample(range(BUSIEST + 1, BUSIEST + PLAYERS), 2)
    if rng.random() < 0.02:
        seats[rng.randrange(2)] = BUSIEST
    online, now = opponent is Opponent.FRIEND, time.time()
    unfinished = rng.random() < (0.2 if not online or age < 3_600 else 0)
    status = rng.choice(("waiting", "playing")[not online :]) if unfinished else "over"
    return {
        "id": new_game_id(),
        "setup": SETUPS[opponent, rule],
        "opponent": opponent,
        "rule": rule,
        "listed": online,
        "first_id": seats[0],
        "second_id": seats[1] if online and status != "waiting" else None,
        "created_at": now - age,
        "updated_at": now - age,
        "seq": 0,
        "status": status,
        "plies": 30,
        "winner_seat": None if unfinished else rng.choice(("first", "second")),
        "reason": None if unfinished else "five",
        "computer_to_act": False,
    }


def add_games(db, rng, numbers):
    rows = [made_up_game(rng, age=3 * number) for number in numbers]
    db.execute(insert(games), rows)
    changes = [
        {"game_id": row["id"], "user_id": row[seat], "rule": row["rule"], "at": row["created_at"]}
        | {"before": 1500, "after": rng.gauss(1500, 30)}
        for row in rows[::2]
        if row["second_id"] and row["reason"]
        for seat in ("first_id", "second_id")
    ]
    db.execute(insert(rating_changes), changes)


def milliseconds(client, path):
    started = time.perf_counter()
    assert client.get(path).status_code == 200
    return 1000 * (time.perf_counter() - started)


def stocked_site(running, server, total):
    """Start a site that has `total` games, and return a client logged in as its admin."""
    folder = Path(running.enter_context(tempfile.TemporaryDirectory()), "data")
    site = running.enter_context(
        RunningSite(folder, database=server and server.new_database(), command=WUZI)
    )
    admin, rng = site.admin(), random.Random(0)
    site.stop()
    with sole_access(url_of(site.database)) as db:
        add_players(db, rng)
        if not server:
            db.exec_driver_sql("PRAGMA cache_size = -1000000")
        for start in range(0, total, AT_ONCE):
            add_games(db, rng, range(start, start + AT_ONCE))
    if site.database.startswith("postgresql"):  # autovacuum would do this eventually
        site.sql("VACUUM ANALYZE")
    site.start()
    return admin


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SERVERS, default="sqlite")
    kind = (SERVERS | {"mariadb": RoomyMariaDB})[parser.parse_args().database]
    with ExitStack() as running:
        server = kind and running.enter_context(kind())
        admins = [stocked_site(running, server, total) for total in TOTALS]
        time.sleep(SETTLING_SECONDS)
        print(f"Median and worst of {ROUNDS} after the first, in ms, with {TOTALS} games:")
        for path in PAGES:
            rounds = [[milliseconds(admin, path) for admin in admins] for _ in range(ROUNDS + 1)]
            for times in zip(*rounds[1:], strict=True):
                print(f"{statistics.median(times):7.1f} {max(times):5.1f}", end="")
            print(f"  {path}")


if __name__ == "__main__":
    main()
