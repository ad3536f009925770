"""On a small file system of its own, which only root can mount."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.faults.crowd import AWAY, Crowd
from tests.running import eventually
from tests.services import SERVERS

CLOCK_SECONDS = 6


@contextmanager
def small_disk():
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "wuzi", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("cannot mount a file system to fill")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    with tempfile.TemporaryFile(dir=disk, buffering=0) as filler:
        try:
            while True:
                filler.write(bytes(1 << 20))
        except OSError:
            assert os.statvfs(disk).f_bavail == 0
        yield


@pytest.mark.parametrize("kind", ["sqlite", "postgresql", "mariadb"])
def test_a_full_disk_is_refused_clearly_and_costs_no_move_and_no_time(started, own_site, kind):
    disk = started(small_disk())
    server = SERVERS[kind] and started(SERVERS[kind](inside=disk))
    site = own_site(database=server.new_database() if server else f"sqlite:///{disk}/site")
    with Crowd([site], clock=CLOCK_SECONDS) as crowd:
        with filled(disk):
            eventually(lambda: crowd.refusals, 60)
            time.sleep(CLOCK_SECONDS + 1)
        crowd.play_on()
    assert crowd.refusals == {AWAY}
    assert "The database is unavailable" in site.log()
