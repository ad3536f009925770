"""Opening a library of a million moves: in Python, and on the analysis board in Chromium."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.running import WUZI, RunningSite

# Ten moves to choose from at each of six plies.
BRANCHES, PLIES = 10, 6
READ = """
import resource, sys, time, pathlib, wuzi
started = time.perf_counter()
[record] = wuzi.read_records(pathlib.Path(sys.argv[1]))
seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(f"{sum(1 for _ in record.root.walk()) - 1:,} moves in {seconds:.1f} s, {peak / 1000:.0f} MB")
"""


def as_lib(ply=0):
    below = as_lib(ply + 1) if ply + 1 < PLIES else b""
    return b"".join(
        bytes([32 * ply + x + 1, 0x80 * (x + 1 < BRANCHES) | 0x40 * (not below)]) + below
        for x in range(BRANCHES)
    )


def as_sgf(ply=0):
    below = as_sgf(ply + 1) if ply + 1 < PLIES else ""
    points = (chr(97 + x) + chr(97 + 2 * ply) for x in range(BRANCHES))
    return "".join(f"(;{'BW'[ply % 2]}[{point}]{below})" for point in points)


def time_the_page(page, path):
    page.goto("/analysis")
    expect(page.locator("#lines li").first).to_be_visible(timeout=120_000)
    started = time.perf_counter()
    page.set_input_files("#open", path)
    expect(page.locator("#variations button")).to_have_count(BRANCHES, timeout=60_000)
    opened = time.perf_counter() - started
    slowest = page.evaluate("""() => Math.max(...["next", "next", "last", "first"].map((step) => {
        const started = performance.now();
        document.querySelector(`#to-${step}`).click();
        document.body.offsetHeight;
        return performance.now() - started;
    }))""")
    print(f"  on the page in {opened:.1f} s; the slowest step through it takes {slowest:.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = {
            Path(folder, "big.lib"): b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + as_lib(),
            Path(folder, "big.sgf"): f"(;SZ[15]{as_sgf()})".encode(),
        }
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with RunningSite(Path(folder, "data"), command=WUZI) as site:
            for path, data in files.items():
                path.write_bytes(data)
                read = subprocess.check_output([sys.executable, "-c", READ, path], text=True)
                print(f"{path.name}: {read.strip()}")
                time_the_page(browser.new_page(base_url=site.url), path)


if __name__ == "__main__":
    main()
