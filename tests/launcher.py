"""The `wuzi` command as most tests run it.

It is the real one, with cheap password hashes and a clock that the test can move. On Linux it has
also done its slow loading in advance, and a site forks its workers.
"""

import asyncio
import gc
import importlib
import os
import pkgutil
import sys
from functools import partial
from pathlib import Path

from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from tests import skipping_clock
from wuzi import Rule, cli, server
from wuzi.cli import brain
from wuzi.engine.engine import load_kernels
from wuzi.i18n.catalogues import LANGUAGES
from wuzi.server import launch

# Hashes keep their costs, so the real command can check these, and the other way round.
PasswordHash.recommended = lambda: PasswordHash([Argon2Hasher(1, 8, 1)])

BRAIN = "pbrain-wuzi"
"""As the first argument, this runs that command instead."""

# What libraries import only when it is first needed.
_LATE_IMPORTS = """
alembic.command alembic.config anyio._backends._asyncio psycopg pymysql rich.progress
sqlalchemy.dialects.mysql sqlalchemy.dialects.postgresql sqlalchemy.dialects.sqlite
uvicorn.lifespan.on uvicorn.protocols.http.h11_impl
uvicorn.protocols.websockets.websockets_sansio_impl
"""


def load_everything():
    gc.disable()
    _import_modules()
    _fill_caches()
    asyncio.create_subprocess_exec = importlib.import_module("tests.forked_workers").start_process
    gc.freeze()  # or a fork's first collection would copy every page
    gc.enable()


def _import_modules():
    modules = [each.name for each in pkgutil.walk_packages(server.__path__, "wuzi.server.")]
    for name in [*modules, *_LATE_IMPORTS.split()]:
        if "windows" not in name:
            importlib.import_module(name)


def _fill_caches():
    from wuzi.engine.core.patterns import patterns_for
    from wuzi.server.web.rendering import _environment

    load_kernels(lambda _: None)
    for rule in Rule:
        patterns_for(rule)
    for templates in map(_environment, LANGUAGES):
        for name in templates.list_templates():
            templates.get_template(name)


def main():
    if sys.argv[1:2] == [BRAIN]:
        del sys.argv[0]
        return brain.main()
    if path := os.environ.get(skipping_clock.VARIABLE):
        launch.serve = partial(launch.serve, clock=skipping_clock.SkippingClock(Path(path)))
    sys.argv[0] = "wuzi"
    return cli.main()


if __name__ == "__main__":
    main()
