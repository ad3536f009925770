"""The depth that the analysis board reaches in ten seconds, beside that of `wuzi analyse`."""

import argparse
import json
import statistics
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.tables import add_peer_option, programs
from tests.running import RunningSite, receive, wuzi

SECONDS, LINES = 10, 3
# Quiet openings, in which no win is proven that would end a search early.
# Two searches of one position can differ by three plies, so the mean needs this many.
POSITIONS = (
    "c3 e4 d6",
    "h8 h9 l12 g7",
    "a8 c9 d6 f7",
    "b2 d5 g3 e3 f6",
    "h2 h4 k3 j5",
    "k2 n5 n2",
    "c4 i5 b3",
    "m2 i2 f3",
    "b3 l3 j4",
    "i5 j5 e4 g4",
    "l5 e4 n2",
    "d5 l2 m4",
    "j2 l4 e2 f5",
    "k3 i5 j2 h3",
    "c3 i2 l4 j2",
)


def depth_on_board(site, moves):
    with site.guest().socket("/analysis/live") as socket:
        while receive(socket, "engine")["compiled"] < 1:
            pass
        socket.send(json.dumps({"id": 1, "ask": "analyse", "position": {"moves": moves.split()}}))
        depth, end = 0, time.monotonic() + SECONDS
        with suppress(TimeoutError):
            while (left := end - time.monotonic()) > 0:
                depth = json.loads(socket.recv(left)).get("depth", depth)
        return depth


def depth_in_shell(moves):
    done = wuzi("analyse", *moves.split(), "--seconds", SECONDS, "--lines", LINES, "--json")
    return json.loads(done.stdout)["depth"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_peer_option(parser)
    commands = programs(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        sites = [
            running.enter_context(RunningSite(Path(folder, name), command=command))
            for name, command in commands.items()
        ]
        print("shell", *commands, sep="\t")
        rows = []
        for moves in POSITIONS:
            rows.append([depth_in_shell(moves), *(depth_on_board(site, moves) for site in sites)])
            print(*rows[-1], moves, sep="\t", flush=True)
        print(*(statistics.mean(column) for column in zip(*rows, strict=True)), "mean", sep="\t")


if __name__ == "__main__":
    main()
