import http.client
import os
import socket
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect as open_socket

from holdtheline.client import Refused, connect
from holdtheline.server.lobby import LOBBY
from tests.duel import duel
from tests.server.raw import raw


def get(bridge, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", bridge.port)) as web:
        web.request("GET", path, headers=headers)
        return web.getresponse()


def test_nothing_is_done_or_told_without_a_key(shared_bridge):
    with raw(shared_bridge) as stranger:
        assert stranger.reason("join", key="guess") == "key.invalid"
        assert {stranger.reason(method) for method in ("state", "shoot", *LOBBY)} == {"join.first"}
        assert "result" in stranger.call("join", key=shared_bridge.key)


def test_a_players_key_opens_one_table_and_no_lobby(shared_bridge):
    with connect(shared_bridge.link) as gm, raw(shared_bridge) as player:
        other, own = (gm.open(scenario=duel())["table"] for _ in range(2))
        key = gm.invite(side="blue")["key"]
        assert player.reason("join", key=key, table=other) == "key.invalid"
        assert player.reason("join", key=key.replace(own, other)) == "key.invalid"
        assert player.call("join", key=key)["result"]["table"] == own
        assert player.reason("state", table=other) == "seat.gm_only"
        assert {player.reason(method) for method in LOBBY} == {"seat.gm_only"}


def test_a_withdrawn_invite_ends_its_connections_and_opens_nothing(shared_bridge):
    with connect(shared_bridge.link) as gm:
        gm.open(scenario=duel())
        invite = gm.invite(side="blue")
        with connect(shared_bridge.link_for(invite["key"])) as player:
            gm.withdraw(invite=invite["invite"])
            with pytest.raises(ConnectionClosed, match=r"key\.invalid"):
                player.next_update(5)
        with pytest.raises(Refused, match="withdrawn"), connect(shared_bridge.link_for(invite["key"])):
            pass


def test_an_invites_key_is_stored_nowhere_and_the_gms_for_its_owner_alone(bridge):
    with connect(bridge.link) as gm:
        gm.open(scenario=duel())
        secret = gm.invite(side="blue", command_id="kept")["key"].partition(".")[2]
        assert not [file for file in bridge.data.glob("games/*") if secret.encode() in file.read_bytes()]
    assert len(secret) >= 32
    assert os.name == "nt" or (bridge.data / "gm.key").stat().st_mode & 0o077 == 0


def test_a_foreign_page_needs_pairing_by_the_gm_once(shared_bridge):
    with raw(shared_bridge, origin="https://world.example") as page:
        assert page.reason("join", key=shared_bridge.key) == "origin.unknown"
        assert page.reason("join", key="guess", pair=True) == "key.invalid"
        assert "result" in page.call("join", key=shared_bridge.key, pair=True)
    with raw(shared_bridge, origin="https://world.example") as page:
        assert "result" in page.call("join", key=shared_bridge.key)


def test_a_strangers_host_name_gets_neither_page_nor_socket(shared_bridge):
    assert get(shared_bridge, "/health", Host="rebound.example").status == 403
    assert get(shared_bridge, "/health", Host="localhost").status == 200
    with socket.create_connection(("127.0.0.1", shared_bridge.port)) as ours, pytest.raises(InvalidStatus):
        open_socket("ws://rebound.example/ws", sock=ours).__enter__()


@pytest.mark.parametrize("path", ["/plugin/table/../../README.md", "/macros/..%2F..%2FREADME.md", "/lang/...json"])
def test_pages_serve_nothing_outside_their_folders(shared_bridge, path):
    assert get(shared_bridge, path).status == 404


def test_pages_may_load_nothing_from_elsewhere(shared_bridge):
    assert "default-src 'self'" in get(shared_bridge, "/").headers["Content-Security-Policy"]
