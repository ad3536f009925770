"""The `wuzi` command as most tests run it: the real one, with cheap password hashes.

On Linux it has also loaded the search already, and a site forks its searchers.
"""

import asyncio
import gc
import importlib
import pkgutil
import sys

from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

# Hashes keep their costs, so the real command can check these, and the other way round.
PasswordHash.recommended = lambda: PasswordHash([Argon2Hasher(1, 8, 1)])

# What libraries import only when it is first needed.
_LATE_IMPORTS = """
alembic.command alembic.config anyio._backends._asyncio psycopg pymysql rich.progress
sqlalchemy.dialects.mysql sqlalchemy.dialects.postgresql sqlalchemy.dialects.sqlite
uvicorn.lifespan.on uvicorn.protocols.http.h11_impl
uvicorn.protocols.websockets.websockets_sansio_impl
"""


def import_everything():
    import wuzi.cli
    import wuzi.server
    from tests import forked_searcher
    from wuzi.engine.engine import load_kernels

    gc.disable()
    load_kernels(lambda _: None)
    asyncio.create_subprocess_exec = forked_searcher.start_process
    modules = [each.name for each in pkgutil.walk_packages(wuzi.server.__path__, "wuzi.server.")]
    for name in [*modules, *_LATE_IMPORTS.split()]:
        if "windows" not in name:
            importlib.import_module(name)
    gc.freeze()  # or a fork's first collection would copy every page
    gc.enable()


def main():
    import wuzi.cli

    sys.argv[0] = "wuzi"
    wuzi.cli.main()


if __name__ == "__main__":
    main()
