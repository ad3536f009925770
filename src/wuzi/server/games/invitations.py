"""The link by which a friend on another device finds a game."""

from typing import NamedTuple

import segno
from fastapi import Request

from wuzi.server.shared.network import is_loopback, is_wildcard, reachable_hosts, site_url
from wuzi.server.shared.settings import Settings


class Invitation(NamedTuple):
    url: str
    reachable: bool
    """False when only this machine can open it."""

    @property
    def qr_code(self) -> str:
        """As an SVG element."""
        return segno.make(self.url, micro=False).svg_inline(omitsize=True, light="#fff", border=3)


def invitation_to(game_id: str, request: Request, settings: Settings) -> Invitation:
    base, visited = str(request.base_url).rstrip("/"), request.url.hostname or ""
    reachable = not (is_loopback(visited) or is_wildcard(visited))
    if not reachable and (hosts := reachable_hosts(settings.host)):
        base, reachable = site_url(hosts[0], settings.port), True
    return Invitation(f"{base}/games/{game_id}", reachable)
