import json
import socket

import pytest
from websockets import ConnectionClosed

from tests.faults.crowd import Crowd
from tests.running import eventually, receive


def test_a_socket_that_never_reads_is_dropped_alone(own_site):
    site = own_site()
    me = site.guest()
    # Set-up stones are in every message, and make each large.
    stones = [f"{column}{row}" for column in "acegikmoqsu" for row in range(2, 23, 2)]
    start = {"opponent": "local", "position": {"size": 22, "black": stones}}
    game = me.look(me.ok("POST", "/games/from-position", start))
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", site.port))
    with deaf, me.live(game) as mine:
        deaf.sendall(
            f"GET /api/games/{game['id']}/live HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nCookie: wuzi_login={me.cookies['wuzi_login']}\r\n"
            "\r\n".encode()
        )
        eventually(lambda: site.metric("wuzi_sockets") == 2)
        seq = receive(mine)["seq"]
        while site.metric("wuzi_sockets") == 2:
            for command in [{"type": "move", "point": "b1"}, {"type": "undo"}] * 100:
                mine.send(json.dumps(command | {"seq": seq}))
                seq = receive(mine)["seq"]
        mine.send(json.dumps({"type": "move", "point": "b1", "seq": seq}))
        assert receive(mine)["moves"] == ["b1"]


@pytest.mark.parametrize("message", ["nonsense", '{"type": "move", "point": "h8", "seq": 0}'])
def test_a_socket_that_floods_is_dropped_alone(own_site, message):
    site = own_site()
    pest = site.guest()
    with Crowd([site], tables=1), pest.live(pest.create(), max_queue=None) as flood:

        def pour():
            for _ in range(2000):
                flood.send(message)
            receive(flood, "anything else")

        with pytest.raises(ConnectionClosed):
            pour()
    assert site.metric('wuzi_dropped_sockets_total{cause="flood"}') == 1
