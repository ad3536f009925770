"""Latency and CPU cost of 1,000 moves a second in 500 timed games, compared with a bare relay."""

import argparse
import asyncio
import gc
import json
import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks.tables import MOVES, add_peer_option, programs, relay, seat_guests
from tests.running import RunningSite
from tests.services import SERVERS, Redis
from wuzi.server.runtime.listening import allow_many_sockets

GAMES = 500


def cpu_seconds(pids):
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


async def play(sockets, seq, moments):
    """Delays count from when each move was due, so a slow server cannot hide its backlog."""
    delays = []
    for point, due in zip(MOVES, moments, strict=True):
        await asyncio.sleep(due - time.perf_counter())
        await sockets[0].send(json.dumps({"type": "move", "point": point, "seq": seq}))
        wanted = seq + 1
        for each in sockets:
            seq = json.loads(await each.recv())["seq"]
        assert seq == wanted, "the site detected an outage and added a clock event"
        delays.append(time.perf_counter() - due)
        sockets.reverse()
    return delays


async def measure(name, pids, tables, rate, others=()):
    seated = [await table.connect() for table in tables]
    seqs = [max([json.loads(await each.recv())["seq"] for each in pair]) for pair in seated]
    gc.collect()
    gc.freeze()
    rng, interval, start = random.Random(0), len(tables) / rate, time.perf_counter() + 0.5
    firsts = [start + rng.uniform(0, interval) for _ in tables]
    schedules = [[first + ply * interval for ply in range(len(MOVES))] for first in firsts]
    cpu, other_cpu = -cpu_seconds(pids), -cpu_seconds(others)
    games = await asyncio.wait_for(asyncio.gather(*map(play, seated, seqs, schedules)), 300)
    cpu, other_cpu = cpu + cpu_seconds(pids), other_cpu + cpu_seconds(others)
    seconds, delays = time.perf_counter() - start, [1000 * d for game in games for d in game]
    await asyncio.gather(*(each.close() for pair in seated for each in pair))
    print(
        f"{name}: {len(delays) / seconds:.0f} moves/s, median {statistics.median(delays):.1f} ms,"
        f" p99 {statistics.quantiles(delays, n=100)[-1]:.1f} ms,"
        f" {1e6 * cpu / len(delays):.0f} µs of CPU a move"
        + (f", and {1e6 * other_cpu / len(delays):.0f} µs in its services" if others else "")
    )
    return cpu


def measure_site(name, command, wanted):
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()), "data")
        services, database, flags = [], None, ()
        if server := SERVERS[wanted.database]:
            services.append(running.enter_context(server()))
            database = services[-1].new_database()
        if wanted.nodes > 1:
            services.append(running.enter_context(Redis()))
            flags = ("--redis-url", services[-1].url)
        nodes = [
            running.enter_context(
                RunningSite(
                    folder, *flags, database=database, command=command, WUZI_RATE_LIMITS="true"
                )
            )
            for _ in range(wanted.nodes)
        ]
        tables = seat_guests(nodes, GAMES, rule=wanted.rule, clock={"initial": 600})
        pids = [node.process.pid for node in nodes]
        others = [process.pid for service in services for process in service.family()]
        own = asyncio.run(measure(name, pids, tables, wanted.rate, others))
        moved = nodes[0].sql("SELECT count(*) FROM events WHERE kind = 'Moved'")
        assert moved == [(GAMES * len(MOVES),)]
    return own


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=SERVERS, default="sqlite")
    parser.add_argument("--nodes", type=int, choices=(1, 2), default=1, help="2 also starts Redis")
    parser.add_argument("--rule", default="freestyle")
    parser.add_argument("--rate", type=int, default=1000)
    add_peer_option(parser)
    wanted = parser.parse_args()
    allow_many_sockets()
    cpu = {name: measure_site(name, command, wanted) for name, command in programs(wanted).items()}
    with relay(GAMES) as (pid, tables):
        bare = asyncio.run(measure("relay", [pid], tables, wanted.rate))
    for name, own in cpu.items():
        print(f"{name}: {own / bare:.2f} times the relay's CPU")


if __name__ == "__main__":
    main()
