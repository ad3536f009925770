"""`pbrain-wuzi` as a manager sees it: time to start, time to stop, and memory under a limit."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

STOPS = 30
SETTINGS = f"INFO max_memory {350 << 20}\nINFO timeout_turn 60000\nINFO thread_num 2\nSTART 20"
POSITION = "BOARD\n2,2,2\n4,3,1\n3,5,2\nDONE"


def main():
    started = time.perf_counter()
    command = [Path(sys.executable).with_name("pbrain-wuzi")]
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as brain:

        def ask(lines):
            print(lines, file=brain.stdin, flush=True)
            while brain.stdout.readline().startswith("MESSAGE"):
                pass

        ask(SETTINGS)
        print(f"START answered after {time.perf_counter() - started:.1f} s")
        delays = []
        for _ in range(STOPS):
            print(f"YXHASHCLEAR\n{POSITION}", file=brain.stdin, flush=True)
            time.sleep(0.2)
            asked = time.perf_counter()
            ask("YXSTOP")
            delays.append(1000 * (time.perf_counter() - asked))
        print(f"stop to move: median {statistics.median(delays):.1f} ms, most {max(delays):.1f} ms")
        print(f"resident: {brain.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
