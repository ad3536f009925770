"""The `wuzi` and `wuzi serve` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wuzi.i18n import UserError

if TYPE_CHECKING:
    from wuzi.server.shared.settings import Settings

Host = Annotated[
    str | None, typer.Option(help="0.0.0.0 lets other devices in. Default: this machine only.")
]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="Default: 8555.")]
DataDir = Annotated[
    Path | None, typer.Option(file_okay=False, help="Default: your user data folder.")
]


def read_settings(**flags: object) -> "Settings":
    """A flag that was given wins over its `WUZI_*` variable."""
    from pydantic import ValidationError

    from wuzi.server.shared.settings import Settings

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
    require_login: Annotated[
        bool | None, typer.Option(help="Let in only people with an account.")
    ] = None,
    chat: Annotated[bool | None, typer.Option(help="Chat in online games. Default: on.")] = None,
) -> None:
    """Run the site."""
    from wuzi.server import launch

    settings = read_settings(
        host=host, port=port, data_dir=data_dir, require_login=require_login, chat=chat
    )
    launch.serve(settings, open_browser=False)
