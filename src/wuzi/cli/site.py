"""The commands that run a site: `wuzi`, `serve`, `worker`, `backup` and `restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wuzi.cli.output import check_folder_of, show
from wuzi.i18n import UserError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from wuzi.server.settings import Settings

Host = Annotated[
    str | None,
    typer.Option(
        help="The address to listen on. 0.0.0.0 lets other devices connect. Default: 127.0.0.1."
    ),
]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="Default: 8555.")]
DataDir = Annotated[
    Path | None,
    typer.Option(
        file_okay=False, help="Where the site keeps its data. Default: your user data folder."
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(help="postgresql://… or mysql://…. Default: SQLite in the data folder."),
]
RedisUrl = Annotated[
    str | None, typer.Option(help="redis://…, shared by all nodes and workers of one site.")
]


def read_settings(**flags: object) -> "Settings":
    """A flag that was given wins over its `WUZI_*` variable."""
    from pydantic import ValidationError

    from wuzi.server.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        variable = f"WUZI_{first['loc'][0]}".upper()
        raise UserError("{variable}: {cause}.", variable=variable, cause=first["msg"]) from None


def play(
    context: typer.Context, host: Host = None, port: Port = None, data_dir: DataDir = None
) -> None:
    """Gomoku and renju. With no command, start the site and open it in the browser."""
    if context.invoked_subcommand is None:
        from wuzi.server import launch

        launch.serve(read_settings(host=host, port=port, data_dir=data_dir), open_browser=True)
    elif (host, port, data_dir) != (None, None, None):
        raise typer.BadParameter("options go after the command")


def serve(
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    redis_url: RedisUrl = None,
    public_url: Annotated[
        str | None,
        typer.Option(help="The site's address in invitation links. Set it behind a proxy."),
    ] = None,
    require_login: Annotated[
        bool | None, typer.Option(help="Require visitors to log in to an account.")
    ] = None,
    chat: Annotated[bool | None, typer.Option(help="Chat in online games. Default: on.")] = None,
) -> None:
    """Run the site."""
    from wuzi.server import launch

    settings = read_settings(
        host=host,
        port=port,
        data_dir=data_dir,
        database_url=database_url,
        redis_url=redis_url,
        public_url=public_url,
        require_login=require_login,
        chat=chat,
    )
    launch.serve(settings, open_browser=False)


def worker(
    redis_url: RedisUrl = None,
    processes: Annotated[
        int | None,
        typer.Option(
            min=1, max=64, help="Engine processes. Default: one fewer than the cores, from 1 to 4."
        ),
    ] = None,
) -> None:
    """Run the engine for a site that uses Redis. A worker does not need the database."""
    from wuzi.server import launch

    launch.work(read_settings(redis_url=redis_url, engine_workers=processes))


def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The backup to write.")],
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite FILE if it exists.")
    ] = False,
) -> None:
    """Copy everything that a site stores into one file. The site can go on running."""
    from wuzi.server.db import backups, connections

    check_folder_of(file)
    if file.exists() and not replace:
        raise UserError("{file} exists. Choose another name, or add --replace.", file=file)
    url = connections.database_url(read_settings(data_dir=data_dir, database_url=database_url))
    backups.back_up(url, file)
    show(f"Backed up {connections.name_of(url)} to {file}")


def restore(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A file written by `wuzi backup`.")
    ],
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    skip_damaged: Annotated[
        bool, typer.Option("--skip-damaged", help="Leave out damaged games and restore the rest.")
    ] = False,
) -> None:
    """Restore a backup into an empty SQLite, PostgreSQL or MySQL database."""
    from wuzi.server.db import backups, connections
    from wuzi.server.games import store

    def check_games(backup: "Connection") -> None:
        damaged = store.damaged_games(backup)
        if damaged and not skip_damaged:
            raise UserError(
                "{file} holds damaged games ({count} in all; the first is {first}). Nothing was"
                " restored. To restore all the rest, add --skip-damaged.",
                file=file,
                count=len(damaged),
                first=damaged[0],
            )
        for game_id in damaged:
            store.delete_game(backup, game_id)
            show(f"Left out the damaged game {game_id}")

    url = connections.database_url(read_settings(data_dir=data_dir, database_url=database_url))
    backups.restore(file, url, check_games)
    show(f"Restored {file} into {connections.name_of(url)}")
