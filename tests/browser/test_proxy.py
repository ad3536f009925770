"""The documented nginx file, in front of two nodes that take requests in turn."""

import re
from pathlib import Path
from types import SimpleNamespace

from tests.services import Redis, Service

CONFIGURATION = Path(__file__).parents[2] / "deploy" / "nginx.conf"


class Nginx(Service):
    def __init__(self, nodes):
        super().__init__()
        self._nodes = nodes

    def install(self):
        key, certificate = self.folder / "privkey.pem", self.folder / "fullchain.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
        self.launch("openssl", *request.split(), "-keyout", key, "-out", certificate).wait()
        servers = "".join(f"server 127.0.0.1:{node.port};" for node in self._nodes)
        site = CONFIGURATION.read_text().replace("server 127.0.0.1:8555;", servers)
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = re.sub(r"/etc/letsencrypt/live/[^/]+", str(self.folder), site)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        whole = f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
        (self.folder / "nginx.conf").write_text(whole)

    def command(self):
        return "nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"


def test_a_game_over_tls_outlasts_a_node(visit, own_site, started):
    redis = started(Redis())
    nodes = [own_site("--redis-url", redis.url) for _ in range(2)]
    public = SimpleNamespace(url=f"https://localhost:{started(Nginx(nodes)).port}")
    host = visit(public, ignore_https_errors=True).start(opponent="friend")
    link = host.page.get_by_label("Invitation link").input_value()
    guest = visit(public, link, phone=True, ignore_https_errors=True)
    guest.press("Join the game")
    host.play("h8 a1", guest)
    max(nodes, key=lambda node: node.metric("wuzi_sockets")).kill()
    host.play("i8 a2 j8 a3 k8 a4 l8", guest)
    guest.sees("You lost", "#result")
    assert link.startswith(public.url)
    assert [cookie["secure"] for cookie in host.page.context.cookies()] == [True]
